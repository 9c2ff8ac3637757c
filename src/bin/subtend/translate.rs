//! `subtend translate`.

use std::path::Path;

use subtend::{FeedbackMode, LinkOptions, Stage, Translation};

use crate::arguments::Translate;
use crate::input::Input;
use crate::{Failure, output, render};

pub fn run(arguments: &Translate) -> Result<(), Failure> {
    let inputs: Vec<Input> =
        arguments.files.iter().map(|path| Input::read(path, &arguments.context)).collect::<Result<_, _>>()?;
    if matches!(&inputs[..], [a, b] if a.stage == b.stage) {
        return Err(Failure::Usage("two files must be a vertex shader and a fragment shader".into()));
    }
    let compiler_for =
        |input: &Input| arguments.target.apply(&input.compiler).line_directives(arguments.line_directives);
    let stages = [Stage::Vertex, Stage::Fragment].map(|stage| {
        let input = inputs.iter().find(|input| input.stage == stage)?;
        let compiled = compiler_for(input).compile(stage, input.source());
        render::print(&input.explained(compiled.as_ref().map_or_else(|errors| errors, |shader| shader.warnings())));
        Some(compiled)
    });
    let options = LinkOptions::default().capture(&arguments.capture, FeedbackMode::Interleaved);
    let options =
        arguments.bind.iter().fold(options, |options, (name, location)| options.bind_attribute(name, *location));
    let compiler = compiler_for(&inputs[0]);

    let is_printed = arguments.output.as_ref().is_none_or(|path| path == Path::new("-"));
    let contents = |translation: &Translation| match translation.bytecode() {
        bytecode @ [_, ..] if !is_printed => bytecode.to_vec(),
        _ => translation.listing().into_owned().into_bytes(),
    };

    let parts: Vec<output::Part> = match &stages {
        _ if stages.iter().flatten().any(Result::is_err) => return Err(Failure::Invalid),
        _ if arguments.json => {
            let reply = subtend::batch::reply(&compiler, &stages, &options).map_err(render::refuse)?;
            vec![(None, [reply, vec![b'\n']].concat())]
        }
        [Some(Ok(vertex)), Some(Ok(fragment))] => {
            let program = compiler.link(vertex, fragment, &options).map_err(render::refuse)?;
            let named = [
                ("vertex", Some(program.vertex)),
                ("geometry", program.geometry),
                ("fragment", Some(program.fragment)),
            ];
            named.into_iter().filter_map(|(stage, part)| Some((Some(stage), contents(&part?)))).collect()
        }
        [Some(Ok(shader)), _] | [_, Some(Ok(shader))] => {
            vec![(None, contents(&compiler.translate_alone(shader, &options).map_err(render::refuse)?))]
        }
        _ => Vec::new(),
    };
    let included = inputs.iter().flat_map(|input| input.files.paths_read());
    let sources: Vec<_> = arguments.files.iter().cloned().chain(included).collect();
    output::write(&parts, &sources, arguments)
}
