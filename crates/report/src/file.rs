//! All that is known about one file, and what it means for the run.

use statproof_core::{InputError, Span};

use crate::{Finding, Severity, Source, Unit, Verdict};

/// Said wherever [`FileReport::published_rules`] holds.
pub const PUBLISHED_RULES: &str =
    "checked with --calculus statwhy: these are the published rules, which do not bound the error rate";

#[derive(Debug)]
pub struct FileReport {
    pub source: Source,
    pub units: Vec<Unit>,
    /// Why the file was not checked.
    pub errors: Vec<FileError>,
    /// Whether the verdicts follow StatWhy's published rules, which every output must then say.
    pub published_rules: bool,
}

#[derive(Clone, Debug)]
pub struct FileError {
    /// `None` where the fault is the whole file's: it is missing, or too large.
    pub span: Option<Span>,
    pub message: String,
    pub help: Option<String>,
}

impl FileError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { span: None, message: message.into(), help: None }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl From<InputError> for FileError {
    fn from(InputError { span, message, help }: InputError) -> Self {
        Self { span: Some(span), message, help }
    }
}

/// The exit status. The worst of several is the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Fine = 0,
    Failed = 1,
    BadInput = 2,
}

impl FileReport {
    pub fn unreadable(source: Source, errors: impl IntoIterator<Item = impl Into<FileError>>) -> Self {
        Self { source, units: Vec::new(), errors: errors.into_iter().map(Into::into).collect(), published_rules: false }
    }

    pub fn calculus(&self) -> &'static str {
        if self.published_rules { "statwhy" } else { "calibrated" }
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.units.iter().flat_map(|unit| &unit.findings)
    }

    pub fn status(&self, strict: bool) -> Status {
        if !self.errors.is_empty() {
            Status::BadInput
        } else if self.units.iter().any(|unit| unit.fails(strict)) {
            Status::Failed
        } else {
            Status::Fine
        }
    }
}

impl Unit {
    fn fails(&self, strict: bool) -> bool {
        let least = if strict { Severity::Warning } else { Severity::Error };
        self.findings.iter().any(|finding| finding.severity >= least)
            || match self.verdict {
                Verdict::Verified => false,
                Verdict::Conditional => strict,
                Verdict::Refuted => true,
                Verdict::Unknown => strict || self.has_contract,
            }
    }
}

impl Verdict {
    pub const ALL: [Self; 4] = [Self::Verified, Self::Conditional, Self::Refuted, Self::Unknown];

    pub fn name(self) -> &'static str {
        match self {
            Self::Verified => "verified",
            Self::Conditional => "conditional",
            Self::Refuted => "refuted",
            Self::Unknown => "unknown",
        }
    }
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl Finding {
    /// The message, notes and fix, for readers that show no source lines.
    pub fn in_full(&self) -> String {
        let notes = self.notes.iter().map(|note| format!("\nnote: {note}"));
        let fix = self.fix.iter().map(|fix| format!("\nfix: {fix}"));
        std::iter::once(self.message.clone()).chain(notes).chain(fix).collect()
    }
}

impl FileError {
    /// The message and help, for readers that show no source lines.
    pub fn in_full(&self) -> String {
        match &self.help {
            Some(help) => format!("{}\nhelp: {help}", self.message),
            None => self.message.clone(),
        }
    }
}
