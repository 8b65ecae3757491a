//! From a file on disk to a program in the core language.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use statproof_core::{InputError, Program, Span};
use statproof_report::{FileError, FileReport, Source};

use crate::front_ends;

pub const BYTE_ORDER_MARK: char = '\u{feff}';

/// The most code that one file may hold.
const MAX_CODE_BYTES: usize = 8 << 20;

/// Notebooks also hold their pictures.
const MAX_NOTEBOOK_BYTES: usize = 128 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Python,
    Notebook,
    R,
    RMarkdown,
    OCaml,
    WhyML,
}

const EXTENSIONS: [(&str, Kind); 7] = [
    ("py", Kind::Python),
    ("ipynb", Kind::Notebook),
    ("R", Kind::R),
    ("Rmd", Kind::RMarkdown),
    ("qmd", Kind::RMarkdown),
    ("ml", Kind::OCaml),
    ("mlw", Kind::WhyML),
];

impl Kind {
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        EXTENSIONS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)).map(|(_, kind)| *kind)
    }

    /// By an editor's name for the language, for text that has no file yet.
    pub fn of_language(identifier: &str) -> Option<Self> {
        let known = [("python", Self::Python), ("r", Self::R), ("rmd", Self::RMarkdown), ("ocaml", Self::OCaml)];
        known.into_iter().find(|(name, _)| *name == identifier).map(|(_, kind)| kind)
    }

    fn max_bytes(self) -> usize {
        if self == Self::Notebook { MAX_NOTEBOOK_BYTES } else { MAX_CODE_BYTES }
    }
}

/// A file's contents, exactly as stored.
pub struct Input {
    pub path: String,
    pub kind: Kind,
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
        let (kind, size) = (Kind::of(file).ok_or_else(|| refuse(unknown_kind(&path)))?, about.len());
        let limit = kind.max_bytes();
        if size > limit as u64 {
            return Err(refuse(too_large(&path, limit)));
        }
        let mut bytes = Vec::with_capacity(size as usize);
        File::open(file).and_then(|opened| opened.take(limit as u64).read_to_end(&mut bytes)).map_err(unreadable)?;
        // R runs a file whatever the encoding of its comments and strings.
        if matches!(kind, Kind::R | Kind::RMarkdown) && !bytes.contains(&0) {
            return Ok(Self { path, kind, contents: String::from_utf8_lossy(&bytes).into_owned() });
        }
        match String::from_utf8(bytes) {
            Ok(contents) => Ok(Self { path, kind, contents }),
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
        if self.contents.len() > self.kind.max_bytes() {
            return Err(refusal(Source::new(&self.path, ""), [too_large(&self.path, self.kind.max_bytes())]));
        }
        let mut source = Source::new(&self.path, self.text());
        match front_ends::lower(self.kind, &mut source) {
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
    let known = EXTENSIONS.map(|(extension, _)| format!(".{extension}")).join(", ");
    FileError::new(format!("cannot tell the language of {path}")).with_help(format!("statproof reads {known}"))
}

fn too_large(path: &str, limit: usize) -> FileError {
    FileError::new(format!("{path} is over the limit of {} MiB", limit >> 20))
        .with_help("move the data out of the file, or list it under `exclude` in the settings")
}
