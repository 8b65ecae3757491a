//! Files that hold prose and code: notebooks, R Markdown and Quarto.

use statproof_core::{Program, Span};
use statproof_python::Notebook;
use statproof_r::{Document, Engine};
use statproof_report::{Cell, Source};

use super::{Lowered, includes};

/// The notebook's JSON gives way, in `source`, to the text of its cells.
pub fn notebook(source: &mut Source) -> Lowered {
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

pub fn markdown(source: &mut Source) -> Lowered {
    let document = Document::read(&source.text);
    let children: Vec<_> = document.children.iter().map(|&(place, path)| (place, path.to_owned())).collect();
    let [mut r, chunks] = [Engine::R, Engine::Python].map(|engine| document.code(engine));
    let prose = between(&document.chunks.iter().map(|chunk| chunk.code).collect::<Vec<_>>(), &source.text);
    includes::add_children(source, children, &mut r);
    let mut programs = vec![includes::lower(source, &r)?];
    let text = &source.text;
    if !chunks.is_empty() {
        // Blank lines in place of all else keep the spans those of the document.
        let mut python = String::new();
        for chunk in chunks {
            python.extend(std::iter::repeat_n('\n', chunk.start as usize - python.len()));
            python += chunk.text(text);
        }
        let mut program = statproof_python::lower(&python)?;
        if text.contains("#@") {
            let [of_r, of_python] = statproof_r::doubts_between_languages(text, &program);
            if r.iter().any(|chunk| chunk.text(text).contains("#@")) {
                programs[0].body.splice(..0, of_r);
            }
            if python.contains("#@") {
                program.body.splice(..0, of_python);
            }
        }
        programs.push(program);
    }
    Ok(programs.into_iter().map(|program| Program { prose: prose.clone(), ..program }).collect())
}

/// Where a lowered document would not run as it is rendered, with the reason.
pub fn obstacle_in_markdown(source: &Source) -> Option<(Span, &'static str)> {
    let text = source.program_text();
    let is_whole = |child: Span| {
        let child = Document::read(child.text(&text));
        child.obstacle_to_running(&[]).is_none() && child.code(Engine::Python).is_empty()
    };
    let followed: Vec<Span> =
        source.included.iter().filter(|child| is_whole(child.span)).map(|child| child.statement).collect();
    Document::read(&source.text).obstacle_to_running(&followed)
}
