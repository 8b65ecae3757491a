//! Values that leave the program's sight. Rows that share a unit may come back from there as a new table.

use statproof_catalogue::last_name;
use statproof_core::Word;
use statproof_logic::term::{Contents, Head, Term, Terms};
use statproof_logic::trace::Outlet;

use super::{Evaluated, Evaluator, Given};

impl Evaluator<'_> {
    /// Code that is not followed gets these values, and may find the variables that their texts name, as SQL does.
    pub(super) fn let_out_with_named(&mut self, given: &[Term]) {
        if self.lenient || self.specifying {
            return;
        }
        let t = self.t;
        let mut all: Vec<Term> = given.iter().map(|&value| self.resolve(value)).collect();
        let mut named = Vec::new();
        t.walk(&all, |part| {
            let is_break = |c: char| !c.is_alphanumeric() && c != '_';
            let text = t.as_text(part).unwrap_or_default();
            let words = text.split(is_break).chain(text.split(|c| is_break(c) && c != '.'));
            named.extend(words.filter(|word| !word.is_empty()).filter_map(|word| self.bound_value(word)));
            !matches!(t.head(part), Head::Table(_))
        });
        all.extend(named.into_iter().map(|value| self.resolve(value)));
        self.let_out(&all, true);
    }

    /// A call that shows its arguments may put them in a file.
    pub(super) fn note_written(&mut self, path: &str, arguments: &[Given], parts: &[Term]) {
        let name = last_name(path.strip_prefix("r.").map_or(path, |own| own.split('.').next().unwrap_or(own)));
        let writes =
            ["write", "fwrite", "save", "to_", "dump"].iter().any(|start| name.starts_with(start)) && name != "savefig";
        let has_file = arguments.iter().any(|it| it.name.as_deref() == Some("file"));
        if (writes || has_file || self.record.has_sink) && !self.lenient {
            self.let_out(parts, false);
        }
    }

    fn let_out(&mut self, values: &[Term], is_code: bool) {
        self.trace.let_out.push(Outlet { serial: self.t.serial(), values: self.t.tuple(values), is_code });
    }
}

/// Tells each unit of the files to which the others may write rows that share a `unit`.
pub(super) fn share_written_files(t: &Terms, units: &mut [Evaluated]) {
    let mut written = Vec::new();
    for (at, Evaluated { trace, .. }) in units.iter().enumerate().filter(|it| !it.1.trace.let_out.is_empty()) {
        let facts: Vec<Term> = trace.facts.iter().map(|fact| fact.term).collect();
        for unit in t.find(&facts, Contents::STATEMENT, |head| *head == Head::Statement(Word::Unit)) {
            let (declared, id) = (t.base_table(t.args(unit)[0]), t.args(unit)[1]);
            let outlets = trace.let_out.iter().filter(|it| t.mentions(it.values, declared));
            let given = outlets.flat_map(|it| t.args(it.values)).filter(|&&it| !t.mentions(it, declared));
            let unnamed = given.map(|&it| if let (Head::Construct(_), &[value]) = t.view(it) { value } else { it });
            written.extend(unnamed.map(|file| (at, (file, id))));
        }
    }
    for (at, unit) in units.iter_mut().enumerate() {
        unit.trace.files_with_units = written.iter().filter(|it| it.0 != at).map(|it| it.1).collect();
    }
}
