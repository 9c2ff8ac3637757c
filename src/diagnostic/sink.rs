use super::{Code, Diagnostic, Diagnostics, Severity};
use crate::config::Limits;
use crate::source::Location;

/// The compile cannot go on. The reason is already in the [`Sink`].
#[derive(Debug)]
pub(crate) struct Halt;

/// Collects diagnostics, up to the limit on their number.
pub(crate) struct Sink<At> {
    diagnostics: Vec<Diagnostic<At>>,
    errors: u32,
    warnings: u32,
    /// The codes that have had a warning.
    warned: Vec<Code>,
    limit: u32,
}

impl<At> Sink<At> {
    pub fn new(limits: &Limits) -> Self {
        Sink {
            diagnostics: Vec::new(),
            errors: 0,
            warnings: 0,
            warned: Vec::new(),
            limit: limits.max_diagnostics.max(1),
        }
    }

    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic<At>) {
        if diagnostic.severity != Severity::Error {
            return self.warn(diagnostic);
        }
        self.errors = self.errors.saturating_add(1);
        if self.errors <= self.limit {
            self.diagnostics.push(diagnostic);
        } else if self.errors - 1 == self.limit {
            let last = Diagnostic::unplaced(Code::TooManyErrors, "too many errors, so checking stops here");
            self.diagnostics.push(last.limit("MaxDiagnostics", self.limit));
        }
    }

    fn warn(&mut self, warning: Diagnostic<At>) {
        if self.takes_warning(warning.code) {
            self.warnings += 1;
            self.warned.extend((!self.warned.contains(&warning.code)).then_some(warning.code));
            self.diagnostics.push(warning);
        }
    }

    #[cold]
    pub fn error(&mut self, code: Code, at: At, message: impl Into<String>) {
        self.report(Diagnostic::error(code, at, message));
    }

    #[cold]
    pub fn fatal(&mut self, diagnostic: Diagnostic<At>) -> Halt {
        self.report(diagnostic);
        Halt
    }

    /// A position for `label_since`.
    pub fn mark(&self) -> usize {
        self.diagnostics.len()
    }

    /// Says how the checker came to what it has reported since `mark`, unless that has many labels already.
    pub fn label_since(&mut self, mark: usize, at: At, text: &str)
    where
        At: Copy,
    {
        const MOST_LABELS: usize = 4;
        for diagnostic in self.diagnostics[mark..].iter_mut().filter(|it| it.labels.len() < MOST_LABELS) {
            diagnostic.labels.push((at, text.to_owned()));
        }
    }

    /// Whether further errors would be dropped, which makes looking for them a waste.
    pub fn is_full(&self) -> bool {
        self.errors > self.limit
    }

    /// Whether a further warning would be kept. The first of a code always is, so that those which a reader ignores
    /// cannot hide it.
    pub fn takes_warning(&self, code: Code) -> bool {
        self.warnings < self.limit || !self.warned.contains(&code)
    }

    /// Halts if there has been an error.
    pub fn check(&self) -> Result<(), Halt> {
        if self.errors == 0 { Ok(()) } else { Err(Halt) }
    }

    /// Adds what was reported to `diagnostics`, which are the warnings so far if `outcome` is a success.
    pub fn conclude<T>(
        self,
        outcome: Result<T, Halt>,
        mut diagnostics: Diagnostics,
        locate: impl Fn(At) -> Location,
    ) -> Result<(T, Diagnostics), Diagnostics> {
        self.resolve_into(&mut diagnostics, locate);
        match outcome {
            Ok(value) => Ok((value, diagnostics)),
            Err(Halt) => Err(diagnostics),
        }
    }

    pub fn resolve_into(self, resolved: &mut Diagnostics, locate: impl Fn(At) -> Location) {
        resolved.0.extend(self.diagnostics.into_iter().map(|diagnostic| diagnostic.resolve(&locate)));
    }
}
