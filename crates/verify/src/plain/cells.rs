//! Contingency tables that count some cases twice.

use statproof_catalogue::{Design, Subject};
use statproof_logic::term::{Fold, Head, Tabular, Term, Terms};
use statproof_report::{Finding, Rule};

use super::provenance::is_listed;
use super::samples::{bare, column};
use super::{Review, Run, wording};

/// How many bytes before a test are searched for its table.
const WRITTEN_NEARBY: usize = 300;

/// The rows or columns that a table was put together from.
fn lines(t: &Terms, table: Term) -> &[Term] {
    match t.view(table) {
        (Head::Table(Tabular::Reshaped | Tabular::Listed), &[parts, ..]) => lines(t, parts),
        (Head::Apply(path), &[parts, ..]) if is_listed("matrix values to_numpy array rbind cbind", path) => {
            lines(t, parts)
        }
        (Head::Sequence(_) | Head::Mapping, parts) => parts,
        _ => &[],
    }
}

/// The rows that a term counts.
fn counted(t: &Terms, count: Term) -> Option<Term> {
    match t.view(count) {
        (Head::Length, &[of]) => Some(of),
        (Head::Apply(path), &[of]) if is_listed("count", path) => Some(of),
        _ => None,
    }
}

impl Review<'_> {
    pub(super) fn counted_twice(&self, run: &Run) -> Option<Finding> {
        let t = self.t;
        let (entry, &[table]) = (t.entry(run.test), &run.samples[..]) else { return None };
        (entry.design == Design::Table && entry.subject != Subject::Proportion).then_some(())?;
        let lines = lines(t, table);
        let finding =
            |what: &str| Finding::warning(Rule::WrongTest, run.event.span, format!("`{}` {what}", run.called));
        if self.holds_totals(lines) || self.names_totals(run) {
            let finding = finding("is given the successes and the totals, which hold those successes again");
            return Some(finding.fix("pass the successes and the failures: total - successes"));
        }
        let tallied = |&line: &Term| column(t, *t.as_tabular(Tabular::Counts, bare(t, line))?.first()?);
        let columns: Vec<(Term, Term)> = lines.iter().map(tallied).collect::<Option<_>>()?;
        let names: Vec<&str> = columns.iter().filter_map(|column| t.as_text(column.1)).collect();
        let are_of_subjects = self.mentions.has(super::mentions::Matter::Subjects) || wording::names_occasions(&names);
        (matches!(columns[..], [a, b] if a.0 == b.0 && a.1 != b.1) && are_of_subjects && !wording::names_arms(&names))
            .then(|| {
                finding("takes the counts of two columns of the same rows as two separate groups")
                    .fix("cross the two columns, and use McNemar's test")
            })
    }

    /// Whether two rows such as `[clicks_a, total_a]` are written in the call, or just above it.
    fn names_totals(&self, run: &Run) -> bool {
        let start = self.source.floor_char_boundary((run.event.span.start as usize).saturating_sub(WRITTEN_NEARBY));
        let code = &self.source[start..run.event.span.end as usize];
        let is_name = |name: &str| name.trim().chars().all(|c| c.is_alphanumeric() || "._".contains(c));
        let rows = code.split('[').skip(1).chain(code.split("c(").skip(1));
        let pairs = rows.filter_map(|row| row.split([']', ')']).next()?.split_once(','));
        pairs.filter(|(a, b)| is_name(a) && is_name(b) && wording::names_part_and_total(a, b)).count() == 2
            && !code.contains(" - ")
    }

    /// Whether a 2 by 2 table has totals where the failures belong.
    fn holds_totals(&self, lines: &[Term]) -> bool {
        let t = self.t;
        let cells: Vec<Term> =
            lines.iter().flat_map(|line| t.items(*line).unwrap_or(std::slice::from_ref(line))).copied().collect();
        let is_part = |part: Term, total: Term| {
            let summed = match t.view(part) {
                (Head::Fold(Fold::Sum), &[flags]) => Some(flags),
                _ => counted(t, part),
            };
            part != total
                && summed.zip(counted(t, total)).is_some_and(|(some, all)| {
                    let table = |of: Term| t.base_table(t.table_of(of).unwrap_or(of));
                    let rows =
                        |of: Term| if t.table_of(of).is_some() { t.placement(of).rows } else { t.split_rows(of).1 };
                    table(some) == table(all) && t.narrows(rows(some), rows(all))
                })
        };
        match (lines, &cells[..]) {
            (&[a, _, b, _], _) if let Some((a, b)) = t.as_text(a).zip(t.as_text(b)) => {
                wording::names_part_and_total(a, b) || wording::names_part_and_total(b, a)
            }
            (_, &[a, b, c, d]) => {
                let both = |a, b, c, d| is_part(a, b) && is_part(c, d) || is_part(b, a) && is_part(d, c);
                both(a, b, c, d) || both(a, c, b, d)
            }
            _ => false,
        }
    }
}
