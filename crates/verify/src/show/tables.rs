//! Writes tables, columns and choices of rows, so that a contract that is given the text means the same term.

use statproof_core::{Values, Word};
use statproof_logic::term::{Contents, Head, Rows, Tabular, Term};

use super::{Level, Writer};

impl Writer<'_> {
    pub(super) fn tabular(self, kind: Tabular, args: &[Term]) -> (Level, String) {
        let t = self.context.t;
        let shown = |part: Term| self.at(part, Level::Atom);
        let in_r = self.context.language().uses_r_stats();
        let text = match (kind, args) {
            (Tabular::Column, &[table, name]) => self.column(table, name),
            (Tabular::Rows, &[whole, condition, order]) => {
                let rows = Rows { condition, order };
                let part = t.as_tabular(Tabular::Column, whole).map(|column| (t.at_rows(column[0], rows), column[1]));
                match part.filter(|(table, _)| self.context.file.labels.contains_key(table)) {
                    Some((table, name)) => self.column(table, name),
                    None if !t.sort_keys(order).is_empty() => {
                        let unsorted = t.at_rows(whole, Rows { condition, order: Term::NOTHING });
                        format!("{}({})", self.in_library("sorted", "sort"), shown(unsorted))
                    }
                    None if condition == Term::TRUE => shown(whole),
                    None => format!("{}[{}]", shown(whole), self.mask(condition, false)),
                }
            }
            (Tabular::Present, &[values]) if in_r => format!("!is.na({})", shown(values)),
            (Tabular::Present, &[values]) => format!("{}.notna()", shown(values)),
            (Tabular::Levels, &[labels, _]) => format!("levels({})", shown(labels)),
            (Tabular::Names, &[table]) if in_r => format!("names({})", shown(table)),
            (Tabular::Names, &[table]) => format!("{}.columns", shown(table)),
            (Tabular::Counts, _) => return self.call(self.in_library("pd.crosstab", "table"), args),
            (Tabular::PairMember, &[_, member]) => if member == Term::ZERO { "i" } else { "j" }.to_owned(),
            (Tabular::Parameter, &[parameter, level]) => return self.parameter_at(parameter, level),
            (Tabular::AnyLevel | Tabular::Placeholder, _) => "...".to_owned(),
            (Tabular::Listed, _) => "the table".to_owned(),
            (Tabular::Reshaped, &[table, _, how, ..]) if let Head::Apply(method) = t.head(how) => {
                format!("{}.{method}(...)", shown(table))
            }
            _ => return self.write(args[0]),
        };
        (Level::Atom, text)
    }

    fn column(self, table: Term, name: Term) -> String {
        let t = self.context.t;
        let is_identifier = |name: &&str| {
            name.starts_with(char::is_alphabetic) && name.chars().all(|x| x.is_alphanumeric() || "._".contains(x))
        };
        let (table, index) = (self.at(table, Level::Atom), self.at(name, Level::Choice));
        match (t.items(name), self.context.language().values) {
            (Some(&[computed, ..]), _) => self.at(computed, Level::Atom),
            (_, Values::Vectors) if let Some(name) = t.as_text(name).filter(is_identifier) => format!("{table}${name}"),
            (_, Values::Vectors) => format!("{table}[[{index}]]"),
            _ => format!("{table}[{index}]"),
        }
    }

    /// A condition with the operators that work row by row.
    fn mask(self, condition: Term, is_operand: bool) -> String {
        let t = self.context.t;
        let joined =
            |parts: &[Term], sign: &str| parts.iter().map(|&x| self.mask(x, true)).collect::<Vec<_>>().join(sign);
        let text = match t.view(condition) {
            (Head::And, parts) => joined(parts, " & "),
            (Head::Or, parts) => joined(parts, " | "),
            (Head::Not, &[inner]) if !matches!(t.head(inner), Head::Positive | Head::Zero | Head::Equal) => {
                return format!("{}{}", self.in_library("~", "!"), self.mask(inner, true));
            }
            _ => return self.at(condition, if is_operand { Level::Atom } else { Level::Choice }),
        };
        if is_operand { format!("({text})") } else { text }
    }

    /// `mu[arm]` at one level, as the feature of that level's population.
    fn parameter_at(self, parameter: Term, level: Term) -> (Level, String) {
        let t = self.context.t;
        let general = t.tabular(Tabular::Parameter, &[parameter, t.tabular(Tabular::AnyLevel, &[])]);
        let facts: Vec<Term> = self.context.theory.trace.facts.iter().map(|fact| fact.term).collect();
        let populations = t.find(&facts, Contents::all(), |head| matches!(head, Head::Population(..)));
        let features =
            populations.iter().flat_map(|&x| [Word::Proportion, Word::Mean, Word::Variance].map(|word| (word, x)));
        match features.into_iter().find(|&(word, population)| t.feature(word, &[population]) == general) {
            Some((word, population)) => self.call(word.name(), &[t.at_level(population, level)]),
            None => {
                let name = if let Head::Symbol(symbol) = t.head(parameter) { symbol.name.as_str() } else { "" };
                (Level::Atom, format!("{name}[{}]", self.at(level, Level::Choice)))
            }
        }
    }
}
