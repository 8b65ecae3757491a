//! Standard output and standard error.

use std::io::{ErrorKind, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::Context;
use statproof_report::text::Text;
use statproof_report::{FileReport, Status};

/// The text style for standard output, which follows `NO_COLOR` and `CLICOLOR_FORCE`.
pub fn text() -> Text {
    Text { colour: AutoStream::choice(&std::io::stdout()) != ColorChoice::Never }
}

pub fn error_text() -> Text {
    Text { colour: AutoStream::choice(&std::io::stderr()) != ColorChoice::Never }
}

/// A reader that has left, as `head` does, is no error.
pub fn print(text: &str) -> anyhow::Result<()> {
    let mut out = std::io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output"),
    }
}

/// Says why a file was not checked.
pub fn refuse(file: &FileReport) -> Status {
    complain(&error_text().errors(file));
    Status::BadInput
}

pub fn complain(text: &str) {
    // There is nowhere left to report a failure to.
    let _ = std::io::stderr().write_all(text.as_bytes());
}
