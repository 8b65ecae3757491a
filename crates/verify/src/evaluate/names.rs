//! Variables and their scopes.

use statproof_catalogue::{lookup, member};
use statproof_core::{Name, Scopes, SequenceKind, Span, written_name};
use statproof_logic::term::{Contents, Head, Term};
use statproof_logic::trace::Gap;

use super::state::Cell;
use super::{Evaluator, Frame};

/// Libraries that export nothing that would hide a name with another meaning.
const KNOWN_LIBRARIES: &[&str] = &[
    "scipy",
    "statsmodels",
    "numpy",
    "pandas",
    "polars",
    "math",
    "itertools",
    "statistics",
    "matplotlib",
    "pylab",
    "seaborn",
    "pingouin",
    "typing",
    "statwhy",
    "ml",
    "r",
];

/// Ends the description of a name that nothing binds.
pub(super) const NOT_KNOWN_HERE: &str = "which is not known here";

const CUSTOMARY: [(&str, &str); 13] = [
    ("proportion", "statsmodels.stats.proportion"),
    ("stats", "scipy.stats"),
    ("chi2", "scipy.stats.chi2"),
    ("norm", "scipy.stats.norm"),
    ("scipy", "scipy"),
    ("np", "numpy"),
    ("pd", "pandas"),
    ("pg", "pingouin"),
    ("pingouin", "pingouin"),
    ("sm", "statsmodels.api"),
    ("multitest", "statsmodels.stats.multitest"),
    ("plt", "matplotlib.pyplot"),
    ("sns", "seaborn"),
];

impl Evaluator<'_> {
    /// Runs `body` in a new scope inside `parent`.
    pub(super) fn in_frame<T>(&mut self, parent: usize, body: impl FnOnce(&mut Self) -> T) -> T {
        self.frames.push(Frame { names: Default::default(), parent: Some(parent) });
        let outer = std::mem::replace(&mut self.frame, self.frames.len() - 1);
        let result = body(self);
        self.frame = outer;
        result
    }

    /// The cells that have this name, from the innermost scope outward.
    fn cells_named(&self, name: &str, from: Option<usize>) -> impl Iterator<Item = Cell> {
        let frames = std::iter::successors(from, |&frame| self.frames[frame].parent);
        frames.filter_map(move |frame| self.frames[frame].names.get(name).copied())
    }

    /// The value of a variable, or else the library function of that name.
    pub(super) fn find(&self, name: &str) -> Option<Term> {
        self.bound_value(name).or_else(|| self.library_name(name))
    }

    pub(super) fn bound_value(&self, name: &str) -> Option<Term> {
        self.cells_named(name, Some(self.frame)).find_map(|cell| self.state.get(cell))
    }

    /// The cell that a variable is read from.
    pub(super) fn bound_cell(&self, name: &str) -> Option<Cell> {
        self.cells_named(name, Some(self.frame)).find(|&cell| self.state.get(cell).is_some())
    }

    fn library_name(&self, name: &str) -> Option<Term> {
        if name == "__name__" {
            return Some(self.t.text("__main__"));
        }
        let is_arrays = || name == "sum" && self.opened.iter().any(|module| module == "ml.ArraySum");
        if let Some(value) =
            (self.program.language.uses_statwhy() && !is_arrays()).then(|| self.statwhy_name(name)).flatten()
        {
            return Some(value);
        }
        let preludes = self.program.language.preludes.iter().copied();
        let mut paths = self.opened.iter().rev().map(Name::as_str).chain(preludes).map(|from| member(from, name));
        paths.find(|path| self.knows(path)).map(|path| self.library(&path))
    }

    pub(super) fn variable(&mut self, name: &str, span: Span) -> Term {
        if let Some(value) = self.find(name) {
            self.note_read(name, span);
            return self.bound(value, span);
        }
        if let Some(value) =
            self.opened.clone().iter().rev().find_map(|from| self.imported(&format!("{from}.{name}"), span))
        {
            return value;
        }
        if let Some(function) = self.defined_further_down(name) {
            return function;
        }
        if let Some(path) = self.customary(name) {
            return self.library(&path);
        }
        // The name is the same unknown thing wherever it is read.
        let value = self.t.opaque(format!("`{}`, {NOT_KNOWN_HERE}", written_name(name)), span, &[]);
        let cell = self.cell_in(0, name);
        self.state.set(cell, Some(value));
        self.labels.insert(value, name.into());
        self.bound(value, span)
    }

    /// What plain Python means by a name that it never imports, as a file that is run after another does.
    fn customary(&self, name: &str) -> Option<String> {
        (self.lenient && self.program.language.uses_scipy()).then_some(())?;
        let module = CUSTOMARY.iter().find(|(alias, _)| *alias == name).map(|(_, path)| (*path).to_owned());
        let is_test =
            |path: &String| lookup(path).iter().any(|entry| !matches!(entry, statproof_catalogue::Entry::Function(_)));
        module.or_else(|| CUSTOMARY.iter().map(|(_, module)| format!("{module}.{name}")).find(is_test))
    }

    pub(super) fn cell_in(&mut self, frame: usize, name: &str) -> Cell {
        if let Some(&cell) = self.frames[frame].names.get(name) {
            return cell;
        }
        // In a Python function a local that is not bound is an error; elsewhere the name keeps its outer meaning.
        let outer =
            (frame == 0 || self.program.language.scopes == Scopes::Environments).then(|| self.find(name)).flatten();
        let cell = self.new_cell(Some(frame));
        self.cells.fallbacks.extend(outer.map(|value| (cell, value)));
        self.frames[frame].names.insert(name.into(), cell);
        cell
    }

    pub(super) fn bind(&mut self, name: &str, value: Term) {
        self.forget_latest_factor();
        self.note_binding(name);
        let cell = self.cell_in(self.frame, name);
        self.write(cell, value);
        let value = Some(self.load(value))
            .filter(|&content| self.is_table(content) || self.is_adjusted(content))
            .unwrap_or(value);
        let is_unnamed = written_name(name) == "_" || self.has_vectors() && name.contains('#');
        let is_named_data = self.frame == 0
            && matches!(self.t.head(value), Head::Construct(_) | Head::Record { .. } | Head::Sequence(_));
        if (self.t.has(value, Contents::VARIABLE) || is_named_data && self.program.language.uses_statwhy())
            && !self.specifying
            && !is_unnamed
        {
            if self.frame == self.unit_frame {
                self.record.labels.entry(value).or_insert_with(|| name.into());
                self.record.bindings.extend(self.t.has(value, Contents::TEST).then(|| (name.into(), value)));
            }
            self.labels.entry(value).or_insert_with(|| name.into());
        }
    }

    /// Whether this is the array that a procedure gives.
    fn is_adjusted(&self, value: Term) -> bool {
        let t = self.t;
        let first = t.args(value).first().filter(|_| *t.head(value) == Head::Sequence(SequenceKind::Array));
        first.is_some_and(|&item| t.has(item, Contents::TEST))
            && t.pieces(value).is_some_and(|all| matches!(t.head(all[0].value), Head::Adjusted(_)))
    }

    /// Gives a variable its first value, whatever it held.
    pub(super) fn initialise(&mut self, name: &str, value: Term) {
        let cell = self.cell_in(self.frame, name);
        self.state.set(cell, Some(value));
    }

    /// The value of a variable of this frame or of one around it, short of the top level.
    pub(super) fn enclosing(&self, name: &str, frame: usize) -> Option<Term> {
        let mut inner = self.cells_named(name, Some(frame)).filter(|&cell| self.cells.owners[cell as usize] != Some(0));
        inner.find_map(|cell| self.state.get(cell))
    }

    pub(super) fn bind_outer(&mut self, name: &str, value: Term) {
        let outer = self.cells_named(name, self.frames[self.frame].parent).next();
        let cell = outer.unwrap_or_else(|| self.cell_in(0, name));
        self.write(cell, value);
    }

    /// `from library import *`
    pub(super) fn open(&mut self, library: &Name, span: Span) {
        if !is_known_library(library) {
            let why = format!("`from {library} import *` may give any name another meaning");
            self.file_gaps.push(Gap { span: self.placed(span), why });
        }
        let only_prints = matches!(library.as_str(), "ml.Printf" | "ml.Format");
        if self.program.language.scopes == Scopes::Lexical
            && !self.program.language.is_logic
            && !only_prints
            && !crate::statwhy::is_familiar_module(library)
        {
            let why = format!("`open {}` may give any name another meaning", library.trim_start_matches("ml."));
            self.file_gaps.push(Gap { span, why });
        }
        let names = self.frames[self.frame].names.keys().map(|name| (name.clone(), format!("{library}.{name}")));
        let hidden: Vec<(Name, String)> =
            names.filter(|(_, path)| lookup(path).iter().any(is_listed_by_name)).collect();
        for (name, path) in hidden {
            self.bind(&name, self.t.make(Head::Library(path.into()), &[]));
        }
        self.opened.push(library.clone());
    }
}

pub(super) fn is_known_library(path: &str) -> bool {
    KNOWN_LIBRARIES.contains(&path.split('.').next().unwrap_or_default())
}

/// Whether an entry names its paths one by one, and does not stand for all of a library.
pub(super) fn is_listed_by_name(entry: &statproof_catalogue::Entry) -> bool {
    !matches!(entry, statproof_catalogue::Entry::Function(row) if row.paths.iter().any(|path| path.ends_with('*')))
}
