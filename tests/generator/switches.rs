//! `switch`, with fall-through, `default` anywhere or nowhere, and declarations that reach later cases.

use super::Generator;
use super::scope::State;
use super::types::Scalar;

const SELECTOR_VALUES: usize = 4;

impl Generator {
    pub fn switch_statement(&mut self) {
        let scalar = self.random.pick(&[Scalar::Int, Scalar::Int, Scalar::Uint]);
        let selector = self.wrapped(scalar, 1, SELECTOR_VALUES, 1);
        let cases = (0..SELECTOR_VALUES).map(|value| format!("case {}:", scalar.literal(value)));
        let mut labels = self.random.shuffled(cases.chain(["default:".to_owned()]));
        labels.truncate(self.random.between(1, labels.len()));

        self.surroundings.switches += 1;
        self.braced(&format!("switch ({selector}) {{"), "}", |this| {
            for (at, label) in labels.iter().enumerate() {
                this.line(label);
                if at + 1 == labels.len() || this.random.percent(80) {
                    this.case_body();
                }
            }
        });
    }

    fn case_body(&mut self) {
        self.indent += 1;
        // A jump to this label skips the initializers above it.
        for variable in self.scope.current_block() {
            variable.state = State::Undefined;
        }
        if self.random.percent(50) {
            self.define_current_block();
        }
        self.statements(1, 2);
        match self.random.below(10) {
            0..=3 => self.line("break;"),
            4 | 5 => {
                let jump = self.jump();
                self.line(&jump);
            }
            _ => {}
        }
        self.indent -= 1;
    }
}
