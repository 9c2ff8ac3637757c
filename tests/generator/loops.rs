//! Loops. Each has a counter that only its header changes, so it ends within three turns.

use super::Generator;
use super::scope::State;
use super::types::{FLOAT, INT};

impl Generator {
    pub fn loop_statement(&mut self) {
        let (counter, turns) = (self.scope.fresh_name("i"), self.random.between(2, 3));
        self.surroundings.loops.push(turns);
        self.surroundings.switches = 0;
        match self.random.below(if self.essl3 { 8 } else { 2 }) {
            0 => self.counted_loop(&counter, turns),
            1 => {
                let opening = format!("for (float {counter} = {turns}.0; {counter} > 0.0; {counter} -= 1.0) {{");
                self.braced(&opening, "}", |this| {
                    this.scope.declare(&counter, &FLOAT, State::ReadOnly);
                    this.statements(1, 3);
                });
            }
            2 | 3 => {
                let more = self.further_condition();
                let step = self.basic_assignment(1).map(|assignment| format!(", {assignment}")).unwrap_or_default();
                let opening = format!("for (int {counter} = 0; {counter} < {turns}{more}; {counter}++{step}) {{");
                self.braced(&opening, "}", |this| this.counted_body(&counter, turns));
            }
            4 => self.wrapping_loop(&counter, turns),
            _ => self.braced("{", "}", |this| this.loop_with_outer_counter(&counter, turns)),
        }
    }

    fn counted_loop(&mut self, counter: &str, turns: usize) {
        let header = match self.random.below(2) {
            0 => format!("int {counter} = 0; {counter} < {turns}; ++{counter}"),
            _ => format!("int {counter} = {}; {counter} >= 0; {counter}--", turns - 1),
        };
        self.braced(&format!("for ({header}) {{"), "}", |this| this.counted_body(counter, turns));
    }

    /// Its index overflows on the way to the end.
    fn wrapping_loop(&mut self, counter: &str, turns: usize) {
        let (index, last) = (format!("{counter}_wraps"), turns as u32 - 1);
        let (ty, first, test) = match self.random.below(2) {
            0 => ("int", format!("{}", i32::MAX as u32 - last), "> 0".to_owned()),
            _ => ("uint", format!("{}u", u32::MAX), format!("!= {last}u")),
        };
        self.braced(&format!("for ({ty} {index} = {first}; {index} {test}; {index}++) {{"), "}", |this| {
            this.line(&format!("int {counter} = int({index} - {first});"));
            this.counted_body(counter, turns);
        });
    }

    fn loop_with_outer_counter(&mut self, counter: &str, turns: usize) {
        let test = format!("++{counter} < {turns}{}", self.further_condition());
        let tests_last = self.random.percent(35);
        self.line(&format!("int {counter} = {};", if tests_last { 0 } else { -1 }));
        match self.random.below(3) {
            _ if tests_last => {
                self.surroundings.in_do_loop = true;
                self.braced("do {", &format!("}} while ({test});"), |this| this.counted_body(counter, turns));
            }
            0 | 1 => {
                let declared = if self.random.percent(30) { "bool more = " } else { "" };
                self.braced(&format!("while ({declared}{test}) {{"), "}", |this| this.counted_body(counter, turns));
            }
            _ => self.braced("for (;;) {", "}", |this| {
                this.line(&format!("if (!({test})) break;"));
                this.counted_body(counter, turns);
            }),
        }
        self.note(counter, &INT);
    }

    fn further_condition(&mut self) -> String {
        if self.random.percent(60) { format!(" && ({} || {})", self.test(), self.condition(0)) } else { String::new() }
    }

    pub fn counted_body(&mut self, counter: &str, turns: usize) {
        self.scope.declare(counter, &INT, State::Counter(turns));
        self.statements(1, 3);
    }
}
