//! Columns of the same rows, or values computed from them, that are tested as independent groups.

use statproof_catalogue::Subject;
use statproof_logic::term::{Contents, Head, Tabular, Term, Terms};
use statproof_report::{Finding, Rule, Severity};

use super::mentions::Matter;
use super::phrases::{has, name_words};
use super::provenance::is_call;
use super::samples::column;
use super::{Review, Run, wording};

/// Whether a table was made wide, with a row for each subject.
fn is_pivoted(t: &Terms, table: Term) -> bool {
    let Some(&[_, keys, how, ..]) = t.as_tabular(Tabular::Reshaped, table) else { return false };
    is_call(t, how, "pivot pivot_table pivot_wider")
        && t.args(keys).iter().filter_map(|&key| t.as_text(key)).any(wording::names_subjects)
}

/// Whether each column of a table holds the rows of one group.
fn is_of_separate_groups(t: &Terms, table: Term) -> bool {
    match t.view(table) {
        (Head::Table(Tabular::Reshaped), &[_, _, how, ..]) => {
            is_call(t, how, "pivot") && t.args(how).first() == Some(&Term::NOTHING)
        }
        (Head::Table(Tabular::Listed), &[columns]) => {
            matches!(t.args(columns), &[_, groups] if t.pieces(groups).is_some_and(|all| all.iter().all(|it| t.table_of(it.value).is_some())))
        }
        (_, parts) => {
            is_call(t, table, "DataFrame")
                && parts.first().is_some_and(|&it| t.as_tabular(Tabular::ByLevel, it).is_some())
        }
    }
}

/// The first column from which a sample is computed row by row, if all of them are of one table.
fn computed_from(t: &Terms, sample: Term) -> Option<(Term, Term)> {
    let (values, rows) = t.split_rows(sample);
    let leaves = t.itemwise_leaves(values);
    let sources: Vec<(Term, Term)> =
        leaves.iter().map(|&leaf| column(t, t.at_rows(leaf, rows))).collect::<Option<_>>()?;
    sources.first().copied().filter(|first| sources.iter().all(|other| other.0 == first.0))
}

impl<'a> Review<'a> {
    /// The table that a sample is taken from, and the name of its column or of the variable that holds it.
    fn named_column(&self, sample: Term) -> Option<(Term, Option<&'a str>)> {
        let t = self.t;
        let given = || self.mentions.name_given_to(t, t.placement(sample).values);
        if let Some((table, key)) = column(t, sample) {
            return Some((table, t.as_text(key).or_else(given)));
        }
        let (table, key) = computed_from(t, sample)?;
        let own = t.as_text(key).filter(|_| t.itemwise_leaves(t.split_rows(sample).0).len() == 1);
        Some((table, own.or_else(given)))
    }

    pub(super) fn columns_of_the_same_rows(&self, run: &Run) -> Option<Finding> {
        let (t, callee, span) = (self.t, run.called, run.event.span);
        let of = |samples: &[Term]| samples.iter().map(|&sample| self.named_column(sample)).collect::<Option<Vec<_>>>();
        let whole = of(t.samples(run.test));
        let columns = whole.clone().or_else(|| of(&run.samples))?;
        let variables: Vec<&str> =
            run.samples.iter().filter_map(|it| self.labels.get(it)).map(|it| it.as_str()).collect();
        let names: Vec<&str> = columns.iter().filter_map(|column| column.1).collect();
        // Columns that are taken by their numbers have only their variables to tell what they hold.
        let names = if names.len() < 2 && wording::names_occasions(&variables) { variables.clone() } else { names };
        let is_table = !matches!(t.head(columns[0].0), Head::Symbol(_)) || wording::names_repeated_measures(&names);
        (is_table && columns.iter().all(|x| x.0 == columns[0].0) && names.len() > 1 && names[0] != names[1])
            .then_some(())?;
        let is_computed = run.samples.iter().any(|&it| column(t, it).is_none_or(|(_, key)| t.as_text(key).is_none()));
        let compares_spread = self
            .runs
            .iter()
            .any(|other| t.entry(other.test).subject == Subject::Variance && other.samples == run.samples);
        let severity = match () {
            _ if wording::names_repeated_measures(&names) => Severity::Warning,
            _ if whole.is_none() => return None,
            _ if variables.len() > 1 && variables.iter().all(|name| wording::names_kind_of_person(name)) => {
                Severity::Note
            }
            _ if is_pivoted(t, columns[0].0) && !wording::names_arms(&names) => Severity::Warning,
            _ if self.mentions.has(Matter::Subjects) && self.is_read(columns[0].0) && !wording::names_arms(&names) => {
                Severity::Warning
            }
            // Surveys give each arm its own questions, whose scores are then added up.
            _ if is_computed && !wording::names_one_measure(names[0], names[1]) => Severity::Note,
            _ if wording::names_groups(&names) || compares_spread || names.len() > 2 || !self.is_read(columns[0].0) => {
                Severity::Note
            }
            _ => Severity::Warning,
        };
        let message = format!(
            "`{callee}` treats `{}` and `{}` as independent, but they are columns of the same rows",
            names[0], names[1]
        );
        let finding = Finding::new(severity, Rule::WrongTest, span, message);
        Some(
            self.with_pairing_fix(
                finding.note("measurements of one subject are correlated, which this test ignores"),
                run,
            ),
        )
    }

    /// Whether a value is a table from a file, as against a mapping of separate groups.
    fn is_read(&self, table: Term) -> bool {
        // Series that are set side by side bring their own rows.
        if let Some(&[parts, ..]) = self.t.as_tabular(Tabular::Reshaped, self.t.base_table(table))
            && self.t.items(parts).is_some_and(|all| all.iter().all(|&part| column(self.t, part).is_some()))
        {
            return false;
        }
        if is_of_separate_groups(self.t, self.t.base_table(table)) {
            return false;
        }
        matches!(self.t.head(table), Head::Library(path) if has(&name_words(path), " df "))
            || !self.t.find(&[table], Contents::TABLE, |head| *head == Head::Table(Tabular::Read)).is_empty()
    }
}
