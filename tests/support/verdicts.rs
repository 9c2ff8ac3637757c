//! Reads `fixtures/verdicts`, whose first lines describe the form.

use subtend::{Compiler, Extensions, Spec, Stage};

use super::Sample;

pub struct Case {
    /// `ok`, or the code of the first error.
    pub verdict: String,
    pub stages: Vec<Sample>,
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for path in super::fixtures("verdicts") {
        let (text, mut header) = (super::read(&path), Vec::new());
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !line.starts_with('#')) {
            match line.strip_prefix('[') {
                Some(words) => header = words.trim_end_matches(']').split(' ').collect(),
                None => cases.push(case(&header, line, &format!("{}:{number}", path.file_name().unwrap().display()))),
            }
        }
    }
    cases
}

fn case(header: &[&str], line: &str, name: &str) -> Case {
    let &[spec, stages, version, form] = header else { panic!("{name} has no header") };
    let spec = Spec::ALL.into_iter().find(|it| it.name() == spec).unwrap();
    let (verdict, sources) = line.split_once(' ').unwrap_or((line, ""));
    let stages = [Stage::Vertex, Stage::Fragment].into_iter().filter(|it| stages == "program" || stages == it.name());
    let sample = |(stage, text): (Stage, &str)| {
        let text = text.trim().replace('⏎', "\n");
        let version = if version == "300" { "#version 300 es\n" } else { "" };
        let precision = if stage == Stage::Fragment { "precision highp float;\n" } else { "" };
        let call = if text.contains("use()") { "use();" } else { "" };
        let source = match form {
            "bare" => format!("{version}{text}"),
            "main" => format!("{version}{precision}void main() {{ {text} }}"),
            _ => format!("{version}{precision}{text}\nvoid main() {{ {call} }}"),
        };
        Sample { name: name.to_owned(), compiler: Compiler::new(spec).extensions(Extensions::all()), stage, source }
    };
    Case { verdict: verdict.to_owned(), stages: stages.zip(sources.split('‖')).map(sample).collect() }
}
