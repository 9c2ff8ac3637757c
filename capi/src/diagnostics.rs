//! The entries of an info log, as data.

use std::ffi::c_char;

use subtend::{Diagnostic, Diagnostics, Location, Severity};

use crate::reflection::Storage;

/// One error or warning.
#[repr(C)]
pub struct SubtendDiagnostic {
    pub is_error: bool,
    /// Its stable name in docs/diagnostics.md, such as "type-mismatch".
    pub code: *const c_char,
    pub message: *const c_char,
    /// Where it starts in its piece of source, from 1; 0 if it is about no text.
    pub line: usize,
    pub column: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct SubtendDiagnostics {
    pub items: *const SubtendDiagnostic,
    pub count: usize,
}

impl SubtendDiagnostics {
    pub(crate) const NONE: SubtendDiagnostics = SubtendDiagnostics { items: std::ptr::null(), count: 0 };
}

impl Storage {
    /// The info log, and its entries.
    pub(crate) fn diagnostics(&mut self, diagnostics: &Diagnostics) -> (*const c_char, SubtendDiagnostics) {
        let (items, count) = self.list(diagnostics, |storage, diagnostic: &Diagnostic| SubtendDiagnostic {
            is_error: diagnostic.severity == Severity::Error,
            code: storage.text(diagnostic.code.name()),
            message: storage.text(&diagnostic.message),
            line: diagnostic.at.as_ref().map_or(0, Location::line),
            column: diagnostic.at.as_ref().map_or(0, Location::column),
        });
        (self.text(&diagnostics.info_log()), SubtendDiagnostics { items, count })
    }
}
