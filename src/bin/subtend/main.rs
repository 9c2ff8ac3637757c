//! The command line: the only code that touches files.

#![forbid(unsafe_code)]

mod arguments;
mod check;
mod hlsl;
mod includes;
mod input;
mod inspect;
mod json;
mod lsp;
mod output;
mod position;
mod render;
mod shadertoy;
mod translate;

use std::io::{BufReader, ErrorKind};
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;
use subtend::report::escape;

/// Why a command did not succeed.
enum Failure {
    /// A shader is invalid, and its diagnostics have been printed.
    Invalid,
    /// The call or a file was wrong.
    Usage(String),
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Failure {
        // A reader such as `head` has seen enough, which needs no message.
        Failure::Usage(if error.kind() == ErrorKind::BrokenPipe { String::new() } else { error.to_string() })
    }
}

/// A complaint quotes the arguments, which may be the names of files, so it is made from their escaped form.
fn parse_arguments() -> Arguments {
    let arguments = hlsl::flags::respell(std::env::args_os());
    Arguments::try_parse_from(&arguments).unwrap_or_else(|error| {
        let escaped = arguments.iter().map(|argument| escape::line(&argument.to_string_lossy()));
        Arguments::try_parse_from(escaped).err().unwrap_or(error).exit()
    })
}

fn main() -> ExitCode {
    let outcome = match parse_arguments().command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Translate(arguments) => translate::run(&arguments),
        Command::Calls(arguments) => inspect::calls(&arguments),
        Command::Deps(arguments) => inspect::dependencies(&arguments),
        Command::Tree(arguments) => inspect::tree(&arguments),
        Command::Explain(arguments) => inspect::explain(&arguments),
        Command::Lsp(arguments) => lsp::run(arguments),
        Command::Batch => {
            let input = BufReader::with_capacity(1 << 17, std::io::stdin().lock());
            subtend::batch::serve(input, std::io::stdout().lock(), |compiler| compiler).map_err(Failure::from)
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Invalid) => ExitCode::from(1),
        Err(Failure::Usage(message)) => {
            render::complain(&message);
            ExitCode::from(2)
        }
    }
}
