//! Answers, in the forms of `js/src/results.ts`.

use std::io;

use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};
use serde_json::ser::Formatter;
use serde_json::{Value, json};
use subtend::json::StageBindings;
use subtend::report::position::ends_of;
use subtend::report::{Style, diagnostic_json, render};
use subtend::{Diagnostic, Diagnostics, Location, Target, Translation};

use crate::host;

pub fn send(value: &impl Serialize) {
    let mut text = Vec::with_capacity(1024);
    let mut serializer = serde_json::Serializer::with_formatter(&mut text, CamelCaseKeys { is_in_key: false });
    value.serialize(&mut serializer).expect("a reply has only string keys, and memory takes any write");
    host::send_text(&text);
}

/// Sends `ok`, `log` and `diagnostics`, and beside them the fields of `more`.
pub fn send_verdict(diagnostics: &Diagnostics, color: bool, more: impl Serialize) {
    #[derive(Serialize)]
    struct Verdict<More> {
        ok: bool,
        log: String,
        diagnostics: Vec<Value>,
        #[serde(flatten)]
        more: More,
    }
    let style = if color { Style::Ansi } else { Style::Plain };
    let described = diagnostics.iter().map(|it| diagnostic(it, style)).collect();
    send(&Verdict { ok: !diagnostics.has_errors(), log: diagnostics.info_log(), diagnostics: described, more });
}

fn diagnostic(diagnostic: &Diagnostic, style: Style) -> Value {
    let mut data = diagnostic_json(diagnostic, location);
    data["rendered"] = render(diagnostic, style).into();
    data
}

fn location(at: &Location) -> Value {
    let [start, end] = ends_of(at);
    json!({
        "file": at.source_name(),
        "line": start.line + 1,
        "column": start.column + 1,
        "end_line": end.line + 1,
        "end_column": end.column + 1,
        "start": start.offset,
        "end": end.offset,
        "macro": at.macro_definition().as_ref().map(location),
    })
}

/// A stage's code, which goes as a part of its own, and its bindings.
pub struct Translated<'t> {
    pub translation: &'t Translation,
    pub target: Target,
    pub has_listing: bool,
}

impl Serialize for Translated<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Translated { translation, target, has_listing } = self;
        let mut map = serializer.serialize_map(None)?;
        match target {
            Target::Dxbc => map.serialize_entry("bytecode", &host::send_bytes(translation.bytecode()))?,
            _ => map.serialize_entry("code", &host::send_text(translation.code().as_bytes()))?,
        }
        if has_listing {
            map.serialize_entry("listing", &host::send_text(translation.listing().as_bytes()))?;
        }
        StageBindings { translation, target }.add_to(&mut map)?;
        map.end()
    }
}

/// Writes the library's `array_stride` as JavaScript's `arrayStride`. No key comes from a shader.
struct CamelCaseKeys {
    is_in_key: bool,
}

impl Formatter for CamelCaseKeys {
    fn begin_object_key<W: io::Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        self.is_in_key = true;
        out.write_all(if is_first { b"" } else { b"," })
    }

    fn end_object_key<W: io::Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.is_in_key = false;
        Ok(())
    }

    fn write_string_fragment<W: io::Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        if !self.is_in_key {
            return out.write_all(fragment.as_bytes());
        }
        let mut words = fragment.as_bytes().split(|&byte| byte == b'_');
        out.write_all(words.next().unwrap_or_default())?;
        for (initial, rest) in words.filter_map(<[u8]>::split_first) {
            out.write_all(&[initial.to_ascii_uppercase()])?;
            out.write_all(rest)?;
        }
        Ok(())
    }
}
