//! Intervals that hold for a whole family at once: Tukey's, Games and Howell's, and Dunnett's.

use statproof_catalogue::{DUNNETT, GAMES_HOWELL, SIMULTANEOUS, TUKEY_HSD, Tail};
use statproof_core::{SequenceKind, Span};
use statproof_logic::term::{Contents, Head, Study, Tabular, Term};

use crate::evaluate::Evaluator;

/// The field in which the result of `TukeyHSD` keeps its confidence.
pub(in crate::evaluate) const CONFIDENCE: &str = " confidence";
/// With more groups than this, the limits of all pairs are not written out.
const MAX_GROUPS: usize = 30;

impl Evaluator<'_> {
    /// The test of two of a family's samples. It stands in no history, and only names their hypothesis.
    fn comparison_in(&self, family: Term, pair: [Term; 2]) -> Term {
        let t = self.t;
        t.make(t.head(family).clone(), &[&[t.tuple(&pair)], &t.args(family)[1..]].concat())
    }

    /// The limits that go with SciPy's array or matrix of p-values.
    pub(super) fn simultaneous_intervals(&self, p_values: Term, confidence: Term) -> Option<Term> {
        let t = self.t;
        let mut first = *t.items(p_values)?.first()?;
        if let Some(row) = t.items(first) {
            first = *row.last()?;
        }
        let (&Head::PValue(tail, _), &[family]) = t.view(first) else { return None };
        let (entry, samples) = (t.entry(family), t.samples(family));
        ([&TUKEY_HSD, &GAMES_HOWELL, &DUNNETT].contains(&entry) && samples.len() <= MAX_GROUPS).then_some(())?;
        let (error, block) = (t.subtract(Term::ONE, confidence), t.p_value(family, tail, 0));
        let limit = |side: usize, a: Term, b: Term| match a == b {
            true => self.apply("a group's difference from itself", &[family]),
            false => self.limits_at(tail, &[self.comparison_in(family, [a, b]), error, block])[side],
        };
        let each = |of: &[Term], item: &dyn Fn(Term) -> Term| {
            t.sequence(SequenceKind::Array, &of.iter().map(|&sample| item(sample)).collect::<Vec<_>>())
        };
        let (&control, treated) = samples.split_last()?;
        Some(self.low_and_high([0, 1].map(|side| match *entry == DUNNETT {
            true => each(treated, &|a| limit(side, a, control)),
            false => each(samples, &|a| each(samples, &|b| limit(side, a, b))),
        })))
    }

    /// A cell of R's `TukeyHSD`, in the row that is named after two levels, as "b-a" is.
    pub(super) fn tukey_cell(&mut self, result: Term, row: &str, column: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let (Head::Record { names, .. }, parts) = t.view(result) else { return None };
        let field = |wanted: &str| Some(self.resolve(parts[names.iter().position(|name| name == wanted)?]));
        let (confidence, first) = (field(CONFIDENCE)?, t.pieces(field("p adj")?)?.first()?.value);
        let (family, block) = match t.view(first) {
            (Head::PValue(..), &[family]) => (family, first),
            (Head::Adjusted(_), &[inputs, ..]) => {
                (*t.args(t.adjusted_input(first)?.value).first()?, t.make(Head::Combined(&SIMULTANEOUS), &[inputs]))
            }
            _ => return None,
        };
        let [later, earlier] = row.split('-').collect::<Vec<_>>()[..] else { return None };
        let pair = [self.sample_at_level(family, later)?, self.sample_at_level(family, earlier)?];
        let test = self.comparison_in(family, pair);
        let limits = self.limits_at(Tail::Both, &[test, t.subtract(Term::ONE, confidence), block]);
        let beyond_zero =
            [Tail::Greater, Tail::Less].map(|tail| t.study(Study::Inverted(tail), &[test, Term::ZERO, block]));
        Some(match (t.as_text(column), t.as_int(column)) {
            (Some("lwr"), _) | (_, Some(2)) => limits[0],
            (Some("upr"), _) | (_, Some(3)) => limits[1],
            (Some("p adj"), _) | (_, Some(4)) => t.least(&beyond_zero),
            _ => self.opaque("this part of Tukey's table", span, &[result]),
        })
    }

    /// The rows of one level, where a test's samples are the levels of one column.
    fn sample_at_level(&self, test: Term, level: &str) -> Option<Term> {
        let t = self.t;
        // A level that reads as a number may be one in the table.
        level.parse::<f64>().is_err().then_some(())?;
        let (samples, level) = (t.samples(test), t.text(level));
        let mut listed = samples.iter().filter(|&&sample| t.mentions(t.placement(sample).rows.condition, level));
        if let (Some(&only), None) = (listed.next(), listed.next()) {
            return Some(only);
        }
        let is_any_level = |&x: &Term| t.as_tabular(Tabular::Levels, t.args(x)[0]).is_some();
        let any =
            t.find(&samples[..1], Contents::POSITION, |head| *head == Head::Index).into_iter().find(is_any_level)?;
        Some(t.substitute(samples[0], &[(any, level)])).filter(|&sample| t.free_positions(sample).is_empty())
    }
}
