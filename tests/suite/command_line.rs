//! The command line, as its users call it.

use std::path::Path;
use std::process::{Command, Output};

use crate::support;

#[test]
fn transcripts_are_as_recorded() {
    support::assert_none(support::fixtures("commands").iter().filter_map(|path| support::transcript::check(path)));
}

fn run(folder: &Path, files: &[(&str, &[u8])], arguments: &str) -> Output {
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
    Command::new(env!("CARGO_BIN_EXE_subtend")).args(arguments.split(' ')).current_dir(folder).output().unwrap()
}

#[test]
fn a_file_translates_alike_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let text = "#version 300 es\n// größe\nvoid main() {\n  gl_PointSize = float(__LINE__);\n}\n";
    let translate = |bytes: &[u8]| run(folder.path(), &[("A.VERT", bytes)], "translate A.VERT --to essl").stdout;
    let plain = translate(text.as_bytes());
    assert!(String::from_utf8_lossy(&plain).contains("gl_PointSize = 4.0;"));

    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let others =
        [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace('\n', "\r"), text.trim_end().to_owned()];
    for saved in others.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        assert_eq!(translate(&saved), plain);
    }
}

#[test]
fn output_files_appear_only_if_all_is_valid() {
    let folder = tempfile::tempdir().unwrap();
    let names = || {
        let mut names: Vec<_> = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        names
    };
    let translate = |fragment: &[u8]| {
        run(folder.path(), &[("a.vert", b"void main() {}"), ("a.frag", fragment)], "translate a.vert a.frag -o out")
            .status
            .code()
    };
    assert_eq!(translate(b"varying lowp vec4 tint; void main() { gl_FragColor = tint; }"), Some(1));
    assert_eq!(names(), ["a.frag", "a.vert"]);
    assert_eq!(translate(b"void main() {}"), Some(0));
    assert_eq!(names(), ["a.frag", "a.vert", "out.frag.hlsl", "out.vert.hlsl"]);
}

#[test]
fn many_files_are_reported_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let names: Vec<String> = (0..600).map(|number| format!("{number}.vert")).collect();
    let files: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &b"void main() { oops; }"[..])).collect();
    let stderr = String::from_utf8(run(folder.path(), &files, &format!("check {}", names.join(" "))).stderr).unwrap();
    let reported: Vec<&str> = stderr.lines().filter_map(|line| line.split_once("--> ")?.1.split(':').next()).collect();
    assert_eq!(reported, names);
}
