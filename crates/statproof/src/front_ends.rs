//! Which front end reads which kind of file.

use statproof_core::{InputError, Program, Span};
use statproof_python::Notebook;
use statproof_r::{Document, Engine, Sourced};
use statproof_report::{Cell, Source};

use crate::input::Kind;

type Lowered = Result<Vec<Program>, Vec<InputError>>;

/// A program for each language in the file. A notebook's JSON gives way, in `source`, to the text of its cells.
pub fn lower(kind: Kind, source: &mut Source) -> Lowered {
    let one = |program| vec![program];
    match kind {
        Kind::Python => statproof_python::lower(&source.text).map(one),
        Kind::R => r_code(source, &[Span::new(0, source.text.len())]).map(one),
        Kind::OCaml => statproof_ml::lower_ocaml(&source.text).map(one),
        Kind::WhyML => statproof_ml::lower_whyml(&source.text).map(one),
        Kind::Notebook => notebook(source),
        Kind::RMarkdown => document(source),
    }
}

fn notebook(source: &mut Source) -> Lowered {
    let notebook = Notebook::read(&source.text).map_err(|error| vec![error])?;
    let program = match notebook.language.as_deref().unwrap_or("python") {
        "r" => Some(statproof_r::lower_parts(&notebook.text, &notebook.code(), &[])),
        language if language.contains("python") => Some(notebook.lower()),
        _ => None,
    };
    let early = notebook.first_out_of_order();
    let cell = |cell: &statproof_python::Cell| Cell {
        number: cell.number,
        start: cell.span.start,
        ran_early: Some(*cell) == early,
    };
    source.cells = notebook.cells.iter().map(cell).collect();
    let prose = between(&notebook.code(), &notebook.text);
    source.text = notebook.text;
    program.into_iter().map(|program| Ok(Program { prose: prose.clone(), ..program? })).collect()
}

/// The parts of a text that are not code.
fn between(code: &[Span], text: &str) -> Vec<Span> {
    let starts = std::iter::once(0).chain(code.iter().map(|part| part.end));
    let ends = code.iter().map(|part| part.start).chain([text.len() as u32]);
    starts.zip(ends).filter(|(start, end)| start < end).map(|(start, end)| Span { start, end }).collect()
}

fn r_code(source: &mut Source, parts: &[Span]) -> Result<Program, Vec<InputError>> {
    crate::includes::sourced_by(source, parts);
    let sourced: Vec<_> =
        source.included.iter().map(|file| Sourced { call: file.statement, code: file.span }).collect();
    statproof_r::lower_parts(&source.program_text(), parts, &sourced)
}

fn document(source: &mut Source) -> Lowered {
    let document = Document::read(&source.text);
    let [r, chunks] = [Engine::R, Engine::Python].map(|engine| document.code(engine));
    let prose = between(&document.chunks.iter().map(|chunk| chunk.code).collect::<Vec<_>>(), &source.text);
    let mut programs = vec![r_code(source, &r)?];
    let text = &source.text;
    if !chunks.is_empty() {
        // Blank lines in place of all else keep the spans those of the document.
        let mut python = String::new();
        for chunk in chunks {
            python.extend(std::iter::repeat_n('\n', chunk.start as usize - python.len()));
            python += chunk.text(text);
        }
        let mut program = statproof_python::lower(&python)?;
        if python.contains("#@") {
            program.body.splice(..0, statproof_r::doubts_about_document(text));
        }
        programs.push(program);
    }
    Ok(programs.into_iter().map(|program| Program { prose: prose.clone(), ..program }).collect())
}
