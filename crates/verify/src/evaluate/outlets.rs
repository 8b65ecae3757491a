//! Values that leave the program's sight. Rows that share a unit may come back from there as a new table.

use statproof_catalogue::last_name;
use statproof_logic::term::{Head, Term};

use super::{Evaluator, Given};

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
        self.let_out(&all);
    }

    /// A call that shows its arguments may put them in a file.
    pub(super) fn note_written(&mut self, path: &str, arguments: &[Given], parts: &[Term]) {
        let name = last_name(path.strip_prefix("r.").map_or(path, |own| own.split('.').next().unwrap_or(own)));
        let writes =
            ["write", "fwrite", "save", "to_", "dump"].iter().any(|start| name.starts_with(start)) && name != "savefig";
        let has_file = arguments.iter().any(|it| it.name.as_deref() == Some("file"));
        if (writes || has_file || self.record.has_sink) && !self.lenient {
            self.let_out(parts);
        }
    }

    fn let_out(&mut self, values: &[Term]) {
        self.trace.let_out.push((self.t.serial(), self.t.tuple(values)));
    }
}
