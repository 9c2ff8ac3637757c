//! A clamp or a zero is left out only where a proof holds: random programs that are aimed at the proofs.
//!
//! The interpreter fails on an index out of range and on a read of what was never written. `SEEDS` picks the programs.

use subtend::{Compiler, Spec, Stage, Target};

use crate::drawing::{assert_all_draw, seeds};
use crate::generator::Random;
use crate::support::invariants::translate;
use crate::support::oracle::{Case, Expectation};

const HEADER: &str = "#version 300 es\n// Aimed at the proofs.\n// uniform inputs = -2147483648 2147483647 -1 5\n\
    precision highp float; precision highp int; uniform int inputs[4]; out vec4 color;\n";

fn case(seed: u64, source: &str) -> Case {
    let name = format!("seed {seed}:\n{source}\n");
    Case { expectation: Expectation::AsParsed, ..Case::of_fragment(&name, &[HEADER, source].concat()) }
}

struct Indices {
    random: Random,
    variables: Vec<String>,
}

impl Indices {
    fn literal(&mut self) -> String {
        let extremes = ["(-2147483647 - 1)", "2147483647", "2147483645", "1073741824", "65536", "31", "30", "29"];
        match self.random.percent(15) {
            true => self.random.pick(&extremes).to_owned(),
            false => format!("({})", self.random.between(0, 11) as i32 - 3),
        }
    }

    fn value(&mut self, depth: u32) -> String {
        if depth == 0 {
            return match self.random.below(8) {
                0 => format!("inputs[{}]", self.random.below(4)),
                1..=3 => self.literal(),
                _ => self.random.pick(&self.variables),
            };
        }
        let (a, b, literal) = (self.value(depth - 1), self.value(0), self.literal());
        let op = self.random.pick(&["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"]);
        match self.random.below(14) {
            0 => format!("min({a}, {b})"),
            1 => format!("max({a}, {b})"),
            2 => format!("clamp({a}, {literal}, max({literal}, {b}))"),
            3 => format!("abs({a})"),
            4 => format!("(-{a})"),
            5 => format!("(inputs[3] > {b} ? {a} : {literal})"),
            6 => format!("int({a} < {b})"),
            7..=8 => format!("int(uint({a}) {op} uint({b}))"),
            9..=10 => format!("({b} {op} {a})"),
            _ => format!("({a} {op} {literal})"),
        }
    }

    /// The same value into arrays of several sizes, so that one of them is near the end of its range.
    fn reads(&mut self) -> String {
        let depth = self.random.below(3) as u32;
        let (value, variable) = (self.value(depth), self.random.pick(&self.variables));
        let kind = self.random.pick(&["int", "int", "uint"]);
        let index = format!("{kind}(({variable}, {value}))");
        format!("sum = sum * 3 + two[{index}] + three[{index}] + four[{index}] + eight[{index}];\n")
    }

    fn statement(&mut self, depth: u32) -> String {
        let (name, outer) = (format!("v{}", self.variables.len()), self.variables.len());
        let value_depth = self.random.below(2) as u32;
        let (value, variable) = (self.value(value_depth), self.random.pick(&self.variables));
        let opening = match self.random.below(if depth == 0 { 3 } else { 12 }) {
            0 => return format!("{variable} {} {value};\n", self.random.pick(&["=", "=", "+="])),
            1 => {
                return format!(
                    "sum += at({value}) + {};\n",
                    self.random.pick(&["0", "0", &format!("set({variable})")])
                );
            }
            2 => return self.reads(),
            3..=5 => format!("{{ int {name} = {value};"),
            6 => format!("{{ int {name}; if (inputs[3] > {}) {name} = {value};", self.literal()),
            _ => {
                let comparison = self.random.pick(&["<", "<", "<=", ">", ">=", "!="]);
                let step = self.random.pick(&["++", "++", "--", " += 2", " -= 3", " += 2147483647", " -= 2147483647"]);
                let own_read = format!("four[{name}]");
                let (start, literal) = (self.literal(), self.literal());
                let bound = self.random.pick(&[&literal, &literal, &value, &own_read]);
                let header = format!("int {name} = {start}; {name} {comparison} {bound}; {name}{step}");
                format!("{{ int n = 0; for ({header}) {{ if (++n > 9) break;")
            }
        };
        self.variables.extend([name.clone(), name]);
        let body = [self.reads(), self.statement(depth - 1), self.reads()].concat();
        self.variables.truncate(outer);
        format!("{opening}\n{body}{}\n", "}".repeat(opening.matches('{').count()))
    }
}

fn index_program(seed: u64) -> String {
    let mut indices = Indices { random: Random::new(seed), variables: vec!["first".to_owned()] };
    let body = [indices.statement(2), indices.statement(2)].concat();
    format!(
        "const int two[] = int[](1, 2), three[] = int[](1, 2, 3), four[] = int[](1, 2, 3, 4);\n\
        const int eight[] = int[](1, 2, 3, 4, 5, 6, 7, 8);\n\
        int at(int k) {{ return four[k]; }} int set(out int k) {{ k = 9; return 0; }}\n\
        void main() {{ int sum = 0, first = 1;\n{body} color = vec4(sum & 1023, sum >> 10 & 1023, sum >> 20, 1); }}"
    )
}

#[test]
fn no_index_leaves_its_array() {
    assert_all_draw(seeds().map(|seed| case(seed, &index_program(seed))));
}

/// Each value indexes arrays of every size, so a range that is one too narrow leaves one of them unclamped.
#[test]
fn both_ends_of_each_range_are_kept() {
    let headers = [
        "int i = 0; i < 5; i++",
        "int i = 1; i <= 5; i += 2",
        "int i = 5; i > -2; i--",
        "int i = 5; i >= -1; i -= 3",
        "int i = 0; i != 6; i++",
        "int i = 0; i < (sum += a3[i], 3); i++",
    ];
    let values = [
        "i",
        "i + 1",
        "4 - i",
        "-i",
        "i * 2",
        "i / 2",
        "i % 3",
        "i & 3",
        "i | 2",
        "i ^ 3",
        "i << 1",
        "i >> 1",
        "abs(i - 4)",
        "min(i, 2)",
        "max(i, 0)",
        "clamp(i, -1, 3)",
        "int(i > 1)",
        "i > 1 ? 3 : -1",
        "uint(i)",
    ];
    let arrays: String = (1..=11).map(|size| format!("int a{size}[{size}]; ")).collect();
    let reads = |value| (1..=11).map(|size| format!("sum += a{size}[{value}]++;\n")).collect::<String>();
    let body = values.map(reads).concat();
    let program =
        |header| format!("void main() {{ {arrays} int sum = 0; for ({header}) {{ {body} }} color.r = float(sum); }}");
    assert_all_draw(headers.into_iter().map(|header| case(0, &program(header))));
}

/// Statements that write and read parts of `vec2 v`, `float x`, `Pair p` and `color`.
fn accesses(random: &mut Random, depth: u32, jumps: &[&str]) -> String {
    let scalars = ["x", "x", "v.x", "v[1]", "v.yx[0]", "v[inputs[3] - 4]", "p.a", "p.b[0]", "p.b[1]", "color.r"];
    let wholes = ["v = vec2(2)", "v.yx = vec2(3)", "p = Pair(1.0, float[](2.0, 3.0))", "color = vec4(4)", "x = 5.0"];
    let statement = |random: &mut Random| {
        let (part, other, whole) = (random.pick(&scalars), random.pick(&scalars), random.pick(&wholes));
        let condition = random.pick(&["gl_FragCoord.x > 1.0", "gl_FragCoord.y > 1.0", "inputs[2] > 0"]);
        let inner = |random: &mut Random, jump| accesses(random, depth - 1, &[jumps, &[jump]].concat());
        match random.below(if depth == 0 { 13 } else { 19 }) {
            0..=3 => format!("{whole};"),
            4..=5 => format!("{part} = 6.0;"),
            6 => format!("{}({part});", random.pick(&["always", "always", "sometimes", "update"])),
            7 => format!("{part} {} {other};", random.pick(&["=", "+="])),
            8 => format!("total += {part};"),
            9 => format!("if ({condition} {} ({part} = 7.0) > 0.0) total++;", random.pick(&["&&", "||", "^^"])),
            10 => format!("total += modf(1.5, {part});"),
            11..=12 => {
                format!("if ({condition}) {{ {} {}; }}", random.pick(&["", &format!("{whole};")]), random.pick(jumps))
            }
            13..=14 => {
                format!("if ({condition}) {{ {} }} else {{ {} }}", inner(random, jumps[0]), inner(random, jumps[0]))
            }
            15 => format!("if ({condition}) {{ {whole}; }} else {{ {} {whole}; }}", inner(random, jumps[0])),
            16 => format!("for (int i = 0; i < int({condition}) * 2; i++) {{ {} }}", inner(random, "continue")),
            17 => format!("switch (int({condition})) {{ case 1: {} default: {whole}; }}", inner(random, "break")),
            _ => format!("do {{ float x; {} total += x; }} while (false);", inner(random, "break")),
        }
    };
    (0..random.between(1, 3)).map(|_| statement(random) + "\n").collect()
}

fn assignment_program(seed: u64) -> String {
    let random = &mut Random::new(seed);
    let [in_function, in_main] = [(); 2].map(|()| accesses(random, 2, &["return"]));
    let call = random.pick(&["f(x, v);", "f(p.a, v);", ""]);
    let (global, local) = random.pick(&[("float x;", ""), ("", "float x;")]);
    format!(
        "struct Pair {{ float a, b[2]; }}; float total; {global} layout(location = 1) out vec4 second;\n\
        void always(out float y) {{ y = 8.0; }} void update(inout float y) {{ y++; }}\n\
        void sometimes(out float y) {{ if (gl_FragCoord.x > 1.0) y = 9.0; }}\n\
        void f(out float x, out vec2 v) {{ Pair p; {in_function} total += p.b[1]; }}\n\
        void main() {{ vec2 v; Pair p; {local} {call}\n{in_main} second = vec4(total, x, v.x + v.y, p.a); }}"
    )
}

#[test]
fn nothing_is_read_before_it_is_written() {
    let located =
        |case: Case| Case { fragment: case.fragment.replacen("out vec4", "layout(location = 0) out vec4", 1), ..case };
    assert_all_draw(seeds().map(|seed| located(case(seed, &assignment_program(seed)))));
}

fn main_of(statements: &str, target: Target) -> String {
    let source = format!("{HEADER} uniform vec4 a[8]; uniform int k; void main() {{ {statements} }}");
    translate(&Compiler::new(Spec::WebGl2), target, Stage::Fragment, &source).unwrap()
}

#[test]
fn an_index_keeps_only_the_bounds_that_it_needs() {
    // The statements, and the index in ESSL and in HLSL.
    let cases = [
        ("for (int i = 0; i < 8; i++) color += a[i];", "[_ui]", "[v_i]"),
        ("for (int i = 3; i >= 0; i--) { int j = 2 * i + 1; color += a[j]; }", "[_uj]", "[v_j]"),
        ("for (int i = 0; i <= 8; i++) color += a[i];", "[min(_ui, 7)]", "[clamp(v_i, zero, 7)]"),
        ("for (int i = 0; i < k; i++) color += a[i];", "[min(_ui, 7)]", "[clamp(v_i, zero, 7)]"),
        ("color = a[k & 7];", "[_uk & 7]", "[clamp(u_k & 7, zero, 7)]"),
        ("color = a[uint(k)];", "[min(uint(_uk), 7u)]", "[clamp(uint(u_k), uint(zero), 7u)]"),
        ("color = a[k % 8];", "[clamp(_uk % 8, 0, 7)]", "[clamp(u_k % 8, zero, 7)]"),
        // At low precision the index may wrap before it gets to the bound.
        ("for (lowp int i = 0; i < 800; i++) color += a[i / 100];", "[clamp(_ui / 100, 0, 7)]", "[v_i / 100]"),
    ];
    for (statements, in_essl, in_hlsl) in cases {
        for (target, index) in [(Target::Essl, in_essl), (Target::Hlsl, in_hlsl)] {
            let code = main_of(statements, target);
            assert!(code.contains(index), "{statements}: {code}");
        }
    }
}

#[test]
fn what_is_written_first_gets_no_zero() {
    let cases = [
        ("vec4 c; c.rgb = a[0].rgb; if (k > 0) c.a = 1.0; else c.a = 2.0; color = c;", 0),
        ("float whole; color = a[0]; color.r = modf(a[1].x, whole); color.g = whole;", 0),
        ("vec4 c; c.rgb = a[0].rgb; color = c;", 1),
        ("if (k > 0) return; color = a[0];", 1),
    ];
    for (statements, zeros) in cases {
        let code = main_of(statements, Target::Essl);
        assert_eq!(code.matches("0.0").count(), zeros, "{statements}: {code}");
    }
}
