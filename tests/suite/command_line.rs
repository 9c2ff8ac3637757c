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
fn an_included_file_reads_alike_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let text = "// größe\n#ifndef SIZE\n#define SIZE \\\n  2.0\nconst float size = SIZE * float(__LINE__);\n#endif\n";
    let shader = b"#include \"size\"\nvoid main() { gl_PointSize = size + float(__LINE__); }";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts =
        [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace('\n', "\r"), text.trim_end().to_owned()];
    for saved in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let output = run(folder.path(), &[("a.vert", shader), ("size.glsl", &saved)], "translate a.vert --to essl");
        assert!(String::from_utf8_lossy(&output.stdout).contains("gl_PointSize = 12.0;"), "{output:?}");
    }
}

#[test]
fn explain_tells_an_idle_pass_from_an_unknown_one() {
    let folder = tempfile::tempdir().unwrap();
    let explain =
        |pass: &str| run(folder.path(), &[("a.vert", b"void main() {}")], &format!("explain a.vert --pass {pass}"));
    assert_eq!(explain("clamp_indices").stdout, b"clamp_indices does not change this shader\n");
    let unknown = explain("clamp");
    assert_eq!(unknown.status.code(), Some(2));
    assert!(String::from_utf8(unknown.stderr).unwrap().contains("clamp_indices, "));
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

#[cfg(unix)]
#[test]
fn output_goes_through_links_and_never_over_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let (path, source) = (|name: &str| folder.path().join(name), b"void main() {}");
    let status = |arguments: &str| run(folder.path(), &[], &format!("translate {arguments}")).status.code();
    ["a.vert", "a.frag", "old"].iter().for_each(|name| std::fs::write(path(name), source).unwrap());
    for (link, target) in [("to-old", "old"), ("dangling", "new"), ("to-input", "a.vert"), ("p.frag.hlsl", "a.frag")] {
        std::os::unix::fs::symlink(target, path(link)).unwrap();
    }
    std::fs::hard_link(path("a.vert"), path("same")).unwrap();

    for (link, target) in [("to-old", "old"), ("dangling", "new")] {
        assert_eq!(status(&format!("a.vert -o {link}")), Some(0));
        assert!(path(link).is_symlink() && std::fs::read_to_string(path(target)).unwrap().contains("SV_Position"));
    }
    for arguments in
        ["a.vert -o a.vert", "a.vert -o ./a.vert", "a.vert -o to-input", "a.vert -o same", "a.vert a.frag -o p"]
    {
        assert_eq!(status(arguments), Some(2), "{arguments}");
    }
    assert!(!path("p.vert.hlsl").exists());
    assert_eq!(["a.vert", "a.frag"].map(|name| std::fs::read(path(name)).unwrap()), [source; 2]);
}

#[cfg(unix)]
#[test]
fn control_characters_reach_no_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let (name, source) = ("a\u{1b}[2J\n\u{9b}.vert", "void main() { /* \u{9b}2J \u{7} */ oops; }");
    let files = [(name, source.as_bytes()), ("b.hlsl", "#error \u{9b}2J\n".as_bytes()), ("\u{9b}.vert", &b""[..])];
    let calls = [
        "check @",
        "check --json @",
        "translate @",
        "tree @",
        "check @.vert",
        "check --@",
        "check b.hlsl",
        "check \u{9b}.vert",
    ];
    for arguments in calls {
        let output = run(folder.path(), &files, &arguments.replace('@', name));
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.contains("\\u009b") || printed.contains("\\u{9b}"), "{arguments}: {printed}");
        assert!(!printed.contains(|c: char| c.is_control() && c != '\n') && !printed.contains("[2J\n"), "{printed:?}");
    }
}

#[test]
fn every_command_keeps_within_the_output_size() {
    let folder = tempfile::tempdir().unwrap();
    let callers = support::shapes::each(20, "float g@(L x) { return f(x, x); }");
    let source = format!(
        "#version 300 es\n#define L {}\nstruct L {{ float L; }}; uniform B {{ L many[100]; }};
        float f(L a, L b) {{ return a.L; }} {callers} void main() {{}}",
        "long".repeat(100)
    );
    for command in ["tree", "tree --json", "calls", "calls --dot", "deps", "deps --dot", "explain", "translate --json"]
    {
        let with_limit = |bytes: u32| {
            let arguments = format!("{command} a.vert --max-output-size {bytes}");
            run(folder.path(), &[("a.vert", source.as_bytes())], &arguments)
        };
        let (admitted, refused) = (with_limit(2 << 20), with_limit(5000));
        assert!(admitted.status.success() && admitted.stdout.len() > 5000, "{command}");
        assert!(refused.stdout.is_empty() && String::from_utf8(refused.stderr).unwrap().contains("MaxOutputSize"));
    }
}

#[test]
fn a_batch_goes_on_past_a_line_that_is_too_long() {
    use std::io::{BufReader, Read, repeat};
    let long = br#"{"id": "long", "vertex": ""#.chain(repeat(b' ').take(subtend::batch::MAX_REQUEST_SIZE as u64));
    let input = long.chain(&b"\"}\n{\"id\": \"next\", \"spec\": \"webgl1\"}\n"[..]);
    let mut output = Vec::new();
    subtend::batch::serve(BufReader::new(input), &mut output, |compiler| compiler).unwrap();
    let error = "the line is too long; the limit MaxRequestSize is 100663296";
    assert_eq!(
        String::from_utf8(output).unwrap(),
        format!("{{\"error\":\"{error}\",\"id\":\"long\"}}\n{{\"id\":\"next\"}}\n")
    );
}
