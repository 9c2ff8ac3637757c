//! `subtend lsp`: a language server that gives diagnostics, types and definitions.

mod diagnostics;
mod documents;

use std::collections::BTreeMap;
use std::fmt::Display;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidCloseTextDocument, DidOpenTextDocument, DidSaveTextDocument, Exit, Notification as _,
    PublishDiagnostics,
};
use lsp_types::request::{GotoDefinition, HoverRequest, Request as _};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams, DidSaveTextDocumentParams,
    Hover, HoverContents, MarkupContent, MarkupKind, OneOf, PublishDiagnosticsParams, ServerCapabilities,
    TextDocumentSyncKind, Uri,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use subtend::Mention;

use crate::arguments::Lsp;
use crate::includes::absolute;
use crate::position::{range_of, strict_uri};
use crate::{Failure, render, shadertoy};
use documents::Documents;

pub fn run(mut arguments: Lsp) -> Result<(), Failure> {
    // So that an included file has the name that the editor gives it.
    let preludes = arguments.context.preludes.iter_mut().filter(|prelude| !shadertoy::is_named_by(prelude));
    arguments.context.folders.iter_mut().chain(preludes).for_each(|path| *path = absolute(path));
    let (connection, threads) = Connection::stdio();
    let capabilities = ServerCapabilities {
        text_document_sync: Some(TextDocumentSyncKind::FULL.into()),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        ..ServerCapabilities::default()
    };
    connection.initialize(json!(capabilities)).map_err(broken)?;
    let documents = Documents::new(&arguments.context);
    let was_shut_down = Server { arguments: &arguments, connection, documents, published: BTreeMap::new() }.serve()?;
    threads.join()?;
    if was_shut_down { Ok(()) } else { Err(Failure::Invalid) }
}

fn broken(error: impl Display) -> Failure {
    Failure::Usage(format!("the connection to the editor failed: {error}"))
}

struct Server<'s> {
    arguments: &'s Lsp,
    connection: Connection,
    documents: Documents<'s>,
    /// What the editor shows for each file.
    published: BTreeMap<String, Vec<lsp_types::Diagnostic>>,
}

impl Server<'_> {
    /// Returns whether the editor asked it to shut down before leaving. If not, the protocol wants the status 1.
    fn serve(mut self) -> Result<bool, Failure> {
        while let Ok(message) = self.connection.receiver.recv() {
            match message {
                Message::Request(request) if self.connection.handle_shutdown(&request).map_err(broken)? => {
                    return Ok(true);
                }
                Message::Request(request) => self.send(self.answer(request))?,
                Message::Notification(notification) if notification.method == Exit::METHOD => break,
                Message::Notification(notification) => match self.take(notification) {
                    Ok(None) => {}
                    Ok(Some(uri)) => self.publish(&uri)?,
                    Err(error) => render::complain(&format!("a notification is malformed: {error}")),
                },
                Message::Response(_) => {}
            }
        }
        Ok(false)
    }

    fn send(&self, message: impl Into<Message>) -> Result<(), Failure> {
        self.connection.sender.send(message.into()).map_err(broken)
    }

    fn answer(&self, Request { id, method, params }: Request) -> Response {
        let reply: fn(&Documents<'_>, Mention) -> Value = match method.as_str() {
            HoverRequest::METHOD => |_, mention| json!(hover(mention)),
            GotoDefinition::METHOD => {
                |documents, mention| json!(mention.declared_at.and_then(|at| documents.locate(&at)))
            }
            _ => {
                return Response::new_err(
                    id,
                    ErrorCode::MethodNotFound as i32,
                    format!("there is no method `{method}`"),
                );
            }
        };
        match parameters(params) {
            Ok(place) => Response::new_ok(id, self.documents.mention_at(&place).map(|it| reply(&self.documents, it))),
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }

    /// Returns the document that the notification is about, if it is of a kind that changes one.
    fn take(&mut self, Notification { method, params }: Notification) -> serde_json::Result<Option<Uri>> {
        Ok(match method.as_str() {
            DidOpenTextDocument::METHOD => {
                let document = parameters::<DidOpenTextDocumentParams>(params)?.text_document;
                self.documents.open(&document);
                Some(document.uri)
            }
            DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document, content_changes } = parameters(params)?;
                content_changes.last().into_iter().for_each(|it| self.documents.change(&text_document.uri, &it.text));
                Some(text_document.uri)
            }
            DidSaveTextDocument::METHOD => Some(parameters::<DidSaveTextDocumentParams>(params)?.text_document.uri),
            DidCloseTextDocument::METHOD => {
                let uri = parameters::<DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.documents.close(&uri);
                Some(uri)
            }
            _ => None,
        })
    }

    /// Sends the diagnostics of `changed`, and those of any other file that are not what they were.
    fn publish(&mut self, changed: &Uri) -> Result<(), Failure> {
        let mut found = diagnostics::of_all(&self.documents, &self.arguments.warnings);
        for uri in self.published.keys().cloned().chain([changed.to_string()]) {
            found.entry(uri).or_default();
        }
        for (uri, diagnostics) in &found {
            let is_news = uri == changed.as_str() || self.published.get(uri) != Some(diagnostics);
            if is_news && let Ok(uri) = uri.parse() {
                let params = PublishDiagnosticsParams::new(uri, diagnostics.clone(), None);
                self.send(Notification::new(PublishDiagnostics::METHOD.to_owned(), params))?;
            }
        }
        found.retain(|_, diagnostics| !diagnostics.is_empty());
        self.published = found;
        Ok(())
    }
}

fn parameters<T: DeserializeOwned>(mut params: Value) -> serde_json::Result<T> {
    if let Some(Value::String(uri)) = params.pointer_mut("/textDocument/uri") {
        *uri = strict_uri(uri);
    }
    serde_json::from_value(params)
}

fn hover(mention: Mention) -> Hover {
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::PlainText, value: mention.description });
    Hover { contents, range: Some(range_of(&mention.at)) }
}
