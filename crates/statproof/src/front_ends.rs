//! The list of front ends. Only this module and those under it know which languages there are.

mod documents;
mod includes;
mod modules;

use std::path::Path;

pub use modules::attach_modules;
use statproof_core::{InputError, Program, Span};
use statproof_report::Source;

/// A program for each language in a file.
type Lowered = Result<Vec<Program>, Vec<InputError>>;

/// A kind of file, and how it is read.
pub struct FrontEnd {
    pub extensions: &'static [&'static str],
    pub lower: fn(&mut Source) -> Lowered,
    /// Where the lowered script would not run as its own tools run it, with the reason.
    pub obstacle_to_running: fn(&Source) -> Option<(Span, &'static str)>,
    /// What editors call the language, for text that has no file yet.
    editor_name: Option<&'static str>,
    /// Whether it is Jupyter's JSON, which holds cells and their pictures.
    pub is_notebook: bool,
    /// Whether the language runs a file whatever the encoding of its comments and strings.
    pub takes_any_encoding: bool,
    /// Whether its contracts are `#@` comments, which `annotate` can draft.
    pub takes_drafts: bool,
}

pub static FRONT_ENDS: &[FrontEnd] = &[
    FrontEnd {
        editor_name: Some("python"),
        ..reads(&["py"], |source| Ok(vec![statproof_python::lower(&source.text)?]))
    },
    NOTEBOOK,
    FrontEnd {
        editor_name: Some("r"),
        takes_any_encoding: true,
        ..reads(&["R"], |source| Ok(vec![includes::lower(source, &[Span::new(0, source.text.len())])?]))
    },
    FrontEnd {
        editor_name: Some("rmd"),
        obstacle_to_running: documents::obstacle_in_markdown,
        takes_any_encoding: true,
        ..reads(&["Rmd", "qmd"], documents::markdown)
    },
    FrontEnd {
        editor_name: Some("ocaml"),
        takes_drafts: false,
        ..reads(&["ml"], |source| Ok(vec![statproof_ml::lower_ocaml(&source.text)?]))
    },
    FrontEnd { takes_drafts: false, ..reads(&["mlw"], |source| Ok(vec![statproof_ml::lower_whyml(&source.text)?])) },
];

pub const NOTEBOOK: FrontEnd = FrontEnd { is_notebook: true, ..reads(&["ipynb"], documents::notebook) };

const fn reads(extensions: &'static [&'static str], lower: fn(&mut Source) -> Lowered) -> FrontEnd {
    FrontEnd {
        extensions,
        lower,
        obstacle_to_running: |_| None,
        editor_name: None,
        is_notebook: false,
        takes_any_encoding: false,
        takes_drafts: true,
    }
}

impl FrontEnd {
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?;
        FRONT_ENDS.iter().find(|it| it.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known)))
    }

    pub fn of_editor(name: &str) -> Option<&'static Self> {
        FRONT_ENDS.iter().find(|it| it.editor_name == Some(name))
    }
}
