//! The files that are open in the editor, and the shaders that they are or are part of.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lsp_types::{TextDocumentItem, TextDocumentPositionParams, Uri};
use subtend::report::position::offset_of;
use subtend::{Cursor, Diagnostic, Location, Mention};

use crate::arguments::Context;
use crate::includes::{OpenFiles, absolute};
use crate::position::{file_of, path_of, range_of, uri_of};
use crate::{hlsl, input};

pub struct Document {
    pub uri: Uri,
    text: Arc<str>,
    is_hlsl: bool,
}

pub struct Documents<'c> {
    context: &'c Context,
    by_path: BTreeMap<PathBuf, Document>,
}

/// What checking a document as a shader found.
pub struct Checked {
    pub diagnostics: Vec<Diagnostic>,
    pub included: BTreeSet<PathBuf>,
}

enum Input {
    Glsl(Box<input::Input>),
    Hlsl(Box<hlsl::Input>),
}

/// A document that is no file gets a path all the same.
fn path_for(uri: &Uri) -> PathBuf {
    absolute(&path_of(uri.as_str()).unwrap_or_else(|| uri.as_str().into()))
}

impl<'c> Documents<'c> {
    pub fn new(context: &'c Context) -> Self {
        Documents { context, by_path: BTreeMap::new() }
    }

    pub fn open(&mut self, item: &TextDocumentItem) {
        let path = path_for(&item.uri);
        let is_hlsl = item.language_id == "hlsl" || hlsl::is_hlsl(&path, self.context);
        self.by_path.insert(path, Document { uri: item.uri.clone(), text: Arc::default(), is_hlsl });
        self.change(&item.uri, &item.text);
    }

    pub fn change(&mut self, uri: &Uri, text: &str) {
        if let Some(document) = self.by_path.get_mut(&path_for(uri)) {
            document.text = text.trim_start_matches('\u{feff}').into();
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        self.by_path.remove(&path_for(uri));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&PathBuf, &Document)> {
        self.by_path.iter()
    }

    /// The error says why the document cannot be read as a shader.
    fn input(&self, path: &Path, document: &Document) -> Result<Input, String> {
        let open = OpenFiles::new(self.iter().map(|(path, it)| (path.clone(), Arc::clone(&it.text))).collect());
        let (name, text) = (path.display().to_string(), document.text.to_string());
        Ok(match document.is_hlsl {
            true => Input::Hlsl(hlsl::Input::new(name, text, self.context, open).into()),
            false => Input::Glsl(input::Input::new(name, text, self.context, open)?.into()),
        })
    }

    pub fn check(&self, path: &Path, document: &Document) -> Result<Checked, String> {
        let (diagnostics, files) = match self.input(path, document)? {
            Input::Glsl(input) => (input.check().0, input.files),
            Input::Hlsl(input) => (input.check().map_or_else(|errors| errors, |it| it.warnings).to_vec(), input.files),
        };
        Ok(Checked { diagnostics, included: files.paths_read() })
    }

    /// Asks an open shader that includes the document, which knows what comes before it, or else the document itself.
    pub fn mention_at(&self, place: &TextDocumentPositionParams) -> Option<Mention> {
        let path = path_for(&place.text_document.uri);
        let document = self.by_path.get(&path)?;
        let name = path.display().to_string();
        let offset = offset_of(&document.text, place.position.line as usize, place.position.character as usize)?;
        let cursor = Cursor { source_name: &name, offset };
        let others = self.iter().filter(|&(other, _)| *other != path);
        others.chain([(&path, document)]).find_map(|(path, shader)| match self.input(path, shader).ok()? {
            Input::Glsl(input) => input.compiler.mention_at(input.stage, input.source(), cursor),
            Input::Hlsl(input) => input.checker.mention_at(input.source(), cursor),
        })
    }

    /// An open document keeps the editor's own spelling of its URI.
    pub fn locate(&self, at: &Location) -> Option<lsp_types::Location> {
        let path = absolute(file_of(at)?);
        let uri = self.by_path.get(&path).map(|it| it.uri.clone()).or_else(|| uri_of(&path).parse().ok())?;
        Some(lsp_types::Location::new(uri, range_of(at)))
    }
}
