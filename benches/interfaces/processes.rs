//! The ways in that run the command.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::json;

use crate::{TARGETS, Table};

fn subtend() -> Command {
    Command::new(env!("CARGO_BIN_EXE_subtend"))
}

/// The command, kept running.
struct Server {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Server {
    fn start(command: &str) -> Server {
        let mut child = subtend().arg(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        Server { child, input, output }
    }

    fn ask(&mut self, request: &str) -> String {
        let mut reply = String::new();
        self.input.write_all(request.as_bytes()).unwrap();
        self.output.read_line(&mut reply).unwrap();
        assert!(reply.starts_with(r#"{"fragment":{"ok":true"#), "{reply}");
        reply
    }

    fn exchange(&mut self, message: &Message) -> Message {
        message.write(&mut self.input).unwrap();
        Message::read(&mut self.output).unwrap().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

pub fn batch(table: &Table) {
    for target in [None].into_iter().chain(TARGETS.map(|(name, _)| Some(name))) {
        table.row("batch", target.unwrap_or("check"), |input| {
            let request = format!("{}\n", json!({"spec": "webgl2", "fragment": input.fragment, "to": target}));
            let mut server = Server::start("batch");
            move || server.ask(&request)
        });
    }
}

pub fn command(table: &Table) {
    let row = |feature, arguments: &[&str], extension| {
        table.row("the command", feature, |input| {
            let mut command = subtend();
            command.args(arguments).arg(input.path.with_extension(extension));
            move || assert!(command.output().unwrap().status.success())
        });
    };
    row("check", &["check"], "frag");
    TARGETS.into_iter().for_each(|(name, _)| row(name, &["translate", "--to", name], "frag"));
    row("check HLSL", &["check", "-T", "ps_5_0"], "hlsl");
}

pub fn language_server(table: &Table) {
    let request = |method: &str, params| Message::from(Request::new(1.into(), method.into(), params));
    let notification = |method: &str, params| Message::from(Notification::new(method.into(), params));
    let document = json!({"uri": "untitled:shader.frag", "version": 1});
    let opened = |text: &str| {
        let mut server = Server::start("lsp");
        server.exchange(&request("initialize", json!({"capabilities": {}})));
        notification("initialized", json!({})).write(&mut server.input).unwrap();
        let item = json!({"uri": document["uri"], "version": 1, "languageId": "glsl", "text": text});
        server.exchange(&notification("textDocument/didOpen", json!({"textDocument": item})));
        server
    };
    table.row("language server", "an edit", |input| {
        let edit = json!({"textDocument": document, "contentChanges": [{"text": input.fragment}]});
        let (mut server, edit) = (opened(&input.fragment), notification("textDocument/didChange", edit));
        move || server.exchange(&edit)
    });
    table.row("language server", "a hover", |input| {
        let place = json!({"textDocument": document, "position": {"line": 1, "character": 20}});
        let (mut server, hover) = (opened(&input.fragment), request("textDocument/hover", place));
        move || server.exchange(&hover)
    });
}
