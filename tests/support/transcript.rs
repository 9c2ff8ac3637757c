//! A transcript is a command, the files that it reads, and what it prints:
//!
//! ```text
//! $ check a.vert
//! --- a.vert
//! …
//! --- stderr
//! …
//! --- status 1
//! ```
//!
//! The file called `stdin` is its standard input.

use std::fs::File;
use std::path::Path;
use std::process::Command;

/// Runs the command, and returns a diff if it prints anything else.
pub fn check(path: &Path) -> Option<String> {
    let text = super::read(path);
    let outputs = ["\n--- stdout\n", "\n--- stderr\n", "\n--- status "].iter().filter_map(|it| text.find(it)).min();
    let inputs = &text[..outputs.map_or(text.len(), |at| at + 1)];
    let mut sections = inputs.strip_suffix('\n').unwrap().split("\n--- ");
    let arguments = sections.next().unwrap().strip_prefix("$ ").unwrap().split_whitespace();

    let folder = tempfile::tempdir().unwrap();
    for section in ["stdin"].into_iter().chain(sections) {
        let (name, content) = section.split_once('\n').unwrap_or((section, ""));
        let file = folder.path().join(name);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, format!("{content}\n")).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_subtend"));
    command.args(arguments).current_dir(&folder).stdin(File::open(folder.path().join("stdin")).unwrap());
    let output = command.env("NO_COLOR", "1").output().unwrap();

    let mut actual = inputs.to_owned();
    for (name, bytes) in [("stdout", output.stdout), ("stderr", output.stderr)].iter().filter(|(_, it)| !it.is_empty())
    {
        actual += &format!("--- {name}\n{}\n", std::str::from_utf8(bytes).unwrap().trim_end());
    }
    super::compare_with_file(path, &format!("{actual}--- status {}\n", output.status.code().unwrap()))
}
