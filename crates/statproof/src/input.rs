//! From a file on disk to a program in the core language.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use statproof_core::{InputError, Program, Span};
use statproof_report::{FileError, FileReport, Source};

use crate::front_ends::{FRONT_ENDS, FrontEnd};

pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// The most code that one file may hold.
const MAX_CODE_BYTES: usize = 8 << 20;

/// Notebooks also hold their pictures.
const MAX_NOTEBOOK_BYTES: usize = 128 << 20;

fn max_bytes(front_end: &FrontEnd) -> usize {
    if front_end.is_notebook { MAX_NOTEBOOK_BYTES } else { MAX_CODE_BYTES }
}

/// A file's contents, exactly as stored.
pub struct Input {
    pub path: String,
    pub front_end: &'static FrontEnd,
    pub contents: String,
}

/// A report that holds only errors.
pub type Refusal = Box<FileReport>;

pub fn refusal(source: Source, errors: impl IntoIterator<Item = impl Into<FileError>>) -> Refusal {
    Box::new(FileReport::unreadable(source, errors))
}

impl Input {
    pub fn read(file: &Path) -> Result<Self, Refusal> {
        let path = file.display().to_string();
        let refuse = |error: FileError| refusal(Source::new(&path, ""), [error]);
        let unreadable = |error: std::io::Error| refuse(FileError::new(format!("cannot read {path}: {error}")));
        let about = file.metadata().map_err(unreadable)?;
        if about.is_dir() {
            return Err(refuse(FileError::new(format!("{path} is a folder")).with_help("only `check` takes folders")));
        }
        // Opening a pipe would wait for a writer.
        if !about.is_file() {
            return Err(refuse(FileError::new(format!("{path} is not a regular file"))));
        }
        let (front_end, size) = (FrontEnd::of(file).ok_or_else(|| refuse(unknown_kind(&path)))?, about.len());
        let limit = max_bytes(front_end);
        if size > limit as u64 {
            return Err(refuse(too_large(&path, limit)));
        }
        let mut bytes = Vec::with_capacity(size as usize);
        File::open(file).and_then(|opened| opened.take(limit as u64).read_to_end(&mut bytes)).map_err(unreadable)?;
        if front_end.takes_any_encoding && !bytes.contains(&0) {
            return Ok(Self { path, front_end, contents: String::from_utf8_lossy(&bytes).into_owned() });
        }
        match String::from_utf8(bytes) {
            Ok(contents) => Ok(Self { path, front_end, contents }),
            Err(error) => {
                let at = error.utf8_error().valid_up_to();
                let fault = InputError::new(Span::new(at, at + 1), "the file is not UTF-8 text");
                let source = Source::new(path, String::from_utf8_lossy(error.as_bytes()));
                Err(refusal(source, [fault.with_help("save it with the UTF-8 encoding")]))
            }
        }
    }

    /// Without a byte order mark, and with lines that end in `\n`.
    pub fn text(&self) -> String {
        let text = self.contents.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.contents);
        if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
    }

    /// A program for each language in the file, with the text that spans refer to: no byte order mark, no carriage returns.
    pub fn lower(&self) -> Result<(Source, Vec<Program>), Refusal> {
        let limit = max_bytes(self.front_end);
        if self.contents.len() > limit {
            return Err(refusal(Source::new(&self.path, ""), [too_large(&self.path, limit)]));
        }
        let mut source = Source::new(&self.path, self.text());
        match (self.front_end.lower)(&mut source) {
            Ok(programs) => Ok((source, programs)),
            Err(errors) => {
                let errors: Vec<_> = errors.into_iter().map(|error| name_lookalike(error, &source.text)).collect();
                Err(refusal(source, errors))
            }
        }
    }
}

/// Text that is pasted from a document brings characters that look like those of code.
fn name_lookalike(error: InputError, text: &str) -> InputError {
    let help = |letter| match letter {
        '\u{a0}' | '\u{2009}' | '\u{202f}' | '\u{3000}' => Some("this holds no ordinary space; type it again"),
        '\u{200b}' | BYTE_ORDER_MARK => Some("an invisible character stands here; delete it"),
        '“' | '”' | '‘' | '’' => Some("use straight quotes"),
        '−' | '–' => Some("use the keyboard's minus sign"),
        _ => None,
    };
    let found = text.get(error.span.start as usize..error.span.end as usize).and_then(|it| it.chars().find_map(help));
    match found.filter(|_| error.help.is_none()) {
        Some(help) => error.with_help(help),
        None => error,
    }
}

fn unknown_kind(path: &str) -> FileError {
    let extensions = FRONT_ENDS.iter().flat_map(|front_end| front_end.extensions);
    let known = extensions.map(|extension| format!(".{extension}")).collect::<Vec<_>>().join(", ");
    FileError::new(format!("cannot tell the language of {path}")).with_help(format!("statproof reads {known}"))
}

fn too_large(path: &str, limit: usize) -> FileError {
    FileError::new(format!("{path} is over the limit of {} MiB", limit >> 20))
        .with_help("move the data out of the file, or list it under `exclude` in the settings")
}
