//! `subtend lsp`, driven over its standard input as an editor drives it.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use lsp_server::Message;
use serde_json::{Value, json};

struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
    folder: tempfile::TempDir,
    /// The latest diagnostics of each URI.
    shown: Value,
}

impl Editor {
    fn start() -> Editor {
        let mut command = Command::new(env!("CARGO_BIN_EXE_subtend"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Editor { server, output, folder: tempfile::tempdir().unwrap(), shown: json!({}) };
        let reply = editor.request("initialize", json!({"capabilities": {}}));
        assert_eq!(reply["result"]["capabilities"]["hoverProvider"], true);
        editor.notify("initialized", json!({}));
        editor
    }

    fn uri(&self, name: &str) -> String {
        let folder = self.folder.path().to_string_lossy().replace('\\', "/");
        format!("file:///{}/{name}", folder.trim_start_matches('/'))
    }

    fn send(&mut self, message: Value) {
        let text = message.to_string();
        write!(self.server.stdin.as_mut().unwrap(), "Content-Length: {}\r\n\r\n{text}", text.len()).unwrap();
    }

    fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"jsonrpc": "2.0", "method": method, "params": params}));
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        loop {
            match Message::read(&mut self.output).unwrap().unwrap() {
                Message::Notification(it) => {
                    self.shown[it.params["uri"].as_str().unwrap()] = it.params["diagnostics"].clone()
                }
                reply => return json!(reply),
            }
        }
    }

    fn open(&mut self, name: &str, language: &str, text: &str) {
        let document = json!({"uri": self.uri(name), "languageId": language, "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    fn change(&mut self, name: &str, text: &str) {
        let document = json!({"uri": self.uri(name), "version": 2});
        self.notify("textDocument/didChange", json!({"textDocument": document, "contentChanges": [{"text": text}]}));
    }

    fn ask(&mut self, method: &str, name: &str, line: u32, character: u32) -> Value {
        let place =
            json!({"textDocument": {"uri": self.uri(name)}, "position": {"line": line, "character": character}});
        self.request(&format!("textDocument/{method}"), place)["result"].take()
    }

    /// The reply to an unknown request comes after all that was published before it.
    fn diagnostics(&mut self, name: &str) -> Value {
        assert_eq!(self.request("unknown", json!({}))["error"]["code"], -32601);
        self.shown[self.uri(name)].clone()
    }

    fn finish(mut self) {
        self.request("shutdown", Value::Null);
        self.notify("exit", Value::Null);
        assert!(self.server.wait().unwrap().success());
    }
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

/// The clef is four bytes, two UTF-16 code units and one character.
#[test]
fn columns_count_utf16_code_units() {
    let (mut editor, name) = (Editor::start(), "gr%C3%B6%C3%9Fe.vert");
    let text = "/* größe 𝄞 */ uniform float size;\r\n/* 𝄞𝄞 */ void main() { gl_PointSize = sise; }";
    editor.open(name, "glsl", text);
    let error = editor.diagnostics(name)[0].take();
    assert_eq!((&error["code"], &error["range"]), (&json!("undeclared-name"), &range(1, 40, 44)));
    assert_eq!(error["message"], "there is no variable called `sise`\nhelp: did you mean `size`?");

    editor.change(name, &text.replace("sise", "size"));
    assert_eq!(editor.diagnostics(name), json!([]));
    let hover = editor.ask("hover", name, 1, 40);
    assert_eq!((&hover["contents"]["value"], &hover["range"]), (&json!("uniform highp float size"), &range(1, 40, 44)));
    assert_eq!(editor.ask("definition", name, 1, 43), json!({"uri": editor.uri(name), "range": range(0, 29, 33)}));

    for (line, character) in [(1, 4), (0, 9999), (9999, 0)] {
        assert_eq!(editor.ask("hover", name, line, character), Value::Null);
    }
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32602);
    editor.finish();
}

#[test]
fn an_included_file_is_read_as_the_editor_has_it() {
    let mut editor = Editor::start();
    std::fs::write(editor.folder.path().join("lib.glsl"), "float size() { return scale; }").unwrap();
    editor.open("a.vert", "glsl", "float scale = 1.0;\n#include \"lib\"\nvoid main() { gl_PointSize = size(); }");
    assert_eq!(
        editor.ask("definition", "a.vert", 2, 30),
        json!({"uri": editor.uri("lib.glsl"), "range": range(0, 6, 10)})
    );

    editor.open("lib.glsl", "glsl", "float size() { scale; return 1; }");
    assert_eq!(editor.diagnostics("lib.glsl")[0]["range"], range(0, 29, 30));
    assert!(editor.diagnostics("a.vert")[0]["message"].as_str().unwrap().contains("lib.glsl:1:30"));
    assert_eq!(
        editor.ask("definition", "lib.glsl", 0, 16),
        json!({"uri": editor.uri("a.vert"), "range": range(0, 6, 11)})
    );

    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": editor.uri("lib.glsl")}}));
    assert_eq!([editor.diagnostics("a.vert"), editor.diagnostics("lib.glsl")], [json!([]), json!([])]);
    editor.finish();
}

#[test]
fn a_uri_may_have_bare_brackets() {
    let mut editor = Editor::start();
    editor.open("[a].vert", "glsl", "");
    assert_eq!(editor.diagnostics("%5Ba%5D.vert")[0]["code"], "missing-main");
    editor.finish();
}

#[test]
fn hlsl_is_served_too() {
    let mut editor = Editor::start();
    editor.open("a.hlsl", "hlsl", "float2 f(float3 at) { return at; }");
    let warning = editor.diagnostics("a.hlsl")[0].take();
    assert_eq!((&warning["code"], &warning["severity"]), (&json!("truncation"), &json!(2)));
    assert_eq!(editor.ask("hover", "a.hlsl", 0, 29)["contents"]["value"], "float3 at");
    assert_eq!(editor.ask("definition", "a.hlsl", 0, 29)["range"], range(0, 16, 18));
    editor.finish();
}
