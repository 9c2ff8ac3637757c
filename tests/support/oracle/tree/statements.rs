//! Control flow. A branch narrows the set of active invocations, and they join again after it.

use std::mem::{replace, take};

use subtend::tree::{Direction, FunctionId, Kind, Node, Scalar, Storage, Ty, VariableId};

use super::value::{self, Value};
use super::{Fault, Machine};
use crate::support::oracle::lanes::{ALL, Mask, lanes};

struct Loop<'n, 'a> {
    tests_first: bool,
    condition: &'n Node<'a>,
    body: &'n Node<'a>,
    step: Option<&'n Node<'a>>,
}

impl<'a> Machine<'_, 'a> {
    pub(super) fn execute(&mut self, node: &Node<'a>) -> Result<(), Fault> {
        if self.active == 0 {
            return Ok(());
        }
        self.count_step(node)?;
        match node.kind() {
            Kind::Empty | Kind::Function(..) => {}
            Kind::Block(statements) => statements.iter().try_for_each(|statement| self.execute(statement))?,
            Kind::Declare(id, initialiser) => self.declare(id, initialiser)?,
            Kind::If(_, [condition, then, otherwise]) => {
                let taken = self.test(condition)?;
                let others = self.active & !taken;
                self.active = taken;
                self.execute(then)?;
                let after_then = replace(&mut self.active, others);
                self.execute(otherwise)?;
                self.active = (self.active | after_then) & !self.stopped;
            }
            Kind::For(_, [first, condition, step, body]) => {
                self.execute(first)?;
                self.repeat(Loop { tests_first: true, condition, body, step: Some(step) })?;
            }
            Kind::While(_, [condition, body]) => {
                self.repeat(Loop { tests_first: true, condition, body, step: None })?
            }
            Kind::DoWhile(_, [body, condition]) => {
                self.repeat(Loop { tests_first: false, condition, body, step: None })?
            }
            Kind::Switch([selector, block]) => self.switch(selector, block.children())?,
            Kind::Break => self.broken |= take(&mut self.active),
            Kind::Continue => self.continued |= take(&mut self.active),
            Kind::Discard => self.discard(),
            Kind::Return(result) => {
                if let Some(result) = result {
                    let result = self.evaluate(result)?;
                    value::copy(&mut self.result, &result, self.active);
                }
                self.active = 0;
            }
            _ => drop(self.evaluate(node)?),
        }
        Ok(())
    }

    /// The active invocations in which the condition holds.
    pub(super) fn test(&mut self, condition: &Node<'a>) -> Result<Mask, Fault> {
        if matches!(condition.kind(), Kind::Empty) {
            return Ok(self.active);
        }
        let truths = self.evaluate(condition)?;
        lanes(self.active).try_fold(0, |mask, lane| {
            Ok(mask | u8::from(self.written(truths[0][lane], condition)? == Scalar::Bool(true)) << lane)
        })
    }

    /// What a variable without an initialiser holds.
    pub(super) fn blank(&self, ty: Ty, is_global: bool) -> Value {
        let rules = self.setup.rules;
        let is_zero = rules.unwritten_is_zero || is_global && rules.is_for_direct3d;
        if is_zero { value::zero(&self.module.types, ty) } else { value::unwritten(&self.module.types, ty) }
    }

    fn declare(&mut self, id: VariableId, initialiser: Option<&Node<'a>>) -> Result<(), Fault> {
        let variable = &self.module[id];
        match initialiser {
            Some(initialiser) => self.evaluate(initialiser).and_then(|value| self.assign_whole(id, &value)),
            None if variable.is_global || variable.value.is_some() => Ok(()),
            None => self.assign_whole(id, &self.blank(variable.ty, false)),
        }
    }

    fn assign_whole(&mut self, id: VariableId, value: &Value) -> Result<(), Fault> {
        let active = self.active;
        self.variable(id).map(|variable| value::copy(variable, value, active))
    }

    fn discard(&mut self) {
        self.discarded |= self.active;
        if self.discarded == ALL && !self.setup.rules.discard_ends_nothing {
            (self.stopped, self.active) = (ALL, 0);
        }
    }

    fn repeat(&mut self, Loop { tests_first, condition, body, step }: Loop<'_, 'a>) -> Result<(), Fault> {
        let outer = (take(&mut self.broken), take(&mut self.continued));
        let mut is_tested = tests_first;
        while self.active != 0 {
            if replace(&mut is_tested, true) {
                let staying = self.test(condition)?;
                self.broken |= replace(&mut self.active, staying) & !staying;
            }
            if self.active & !self.discarded == 0 && !self.setup.rules.discard_ends_nothing {
                self.stopped |= take(&mut self.active);
            }
            self.execute(body)?;
            self.active = (self.active | take(&mut self.continued)) & !self.stopped;
            step.map_or(Ok(()), |step| self.execute(step))?;
        }
        self.active = self.broken & !self.stopped;
        (self.broken, self.continued) = outer;
        Ok(())
    }

    fn switch(&mut self, selector: &Node<'a>, statements: &[Node<'a>]) -> Result<(), Fault> {
        let selectors = self.evaluate(selector)?;
        let label = |wanted| statements.iter().position(|it| matches!(it.kind(), Kind::Case(label) if label == wanted));
        let mut entries = [None; 4];
        for lane in lanes(self.active) {
            entries[lane] = label(Some(self.written(selectors[0][lane], selector)?)).or_else(|| label(None));
        }
        // A jump can pass a declaration, whose variable must not keep the value of an earlier iteration.
        for statement in statements {
            if let Kind::Declare(id, _) = statement.kind() {
                self.declare(id, None)?;
            }
        }
        let (mut waiting, outer_broken) = (take(&mut self.active), take(&mut self.broken));
        for (position, statement) in statements.iter().enumerate() {
            if let Kind::Case(_) = statement.kind() {
                let entering: Mask = lanes(waiting).filter(|&it| entries[it] == Some(position)).map(|it| 1 << it).sum();
                (self.active, waiting) = ((self.active | entering) & !self.stopped, waiting & !entering);
            } else {
                self.execute(statement)?;
            }
        }
        self.active = (self.active | waiting | replace(&mut self.broken, outer_broken)) & !self.stopped;
        Ok(())
    }

    /// Arguments are evaluated from left to right, and copied in and out (ESSL 3.00 §6.1.1).
    pub(super) fn call(&mut self, id: FunctionId, arguments: &[Node<'a>]) -> Result<Value, Fault> {
        let (module, rules) = (self.module, self.setup.rules);
        let (mut copied_in, mut copied_out) = (Vec::new(), Vec::new());
        for (&parameter, argument) in module[id].parameters.iter().zip(arguments) {
            let (access, storage) = (self.access(argument)?, module[parameter].storage);
            let starts_blank =
                storage == Storage::Parameter(Direction::Out) && !(rules.is_for_direct3d && rules.unwritten_is_zero);
            copied_in.push(if starts_blank { self.blank(argument.ty(), false) } else { self.load(&access)? });
            copied_out.extend(storage.is_copied_out().then_some((parameter, access)));
        }
        for (&parameter, value) in module[id].parameters.iter().zip(&copied_in) {
            self.assign_whole(parameter, value)?;
        }

        let body = self.bodies[id.index()].ok_or_else(|| format!("{} has no definition", module.signature(id)))?;
        let no_result = self.blank(module[id].result, false);
        let (callers, outer_result) = (self.active, replace(&mut self.result, no_result));
        self.execute(body)?;
        self.active = callers & !self.stopped;

        for (parameter, access) in copied_out {
            let value = self.variable(parameter)?.clone();
            self.store(&access, &value)?;
        }
        Ok(replace(&mut self.result, outer_result))
    }
}
