//! Turns terms of the logic back into the dialect's formulas and predicates, for findings and proofs.

use statproof_core::Word;
use statproof_logic::term::{Contents, Head, Term};

use crate::context::Context;
use crate::evaluate::statwhy::{chain, data, family_predicate, feature};

impl Context<'_> {
    /// The term as a StatWhy contract writes it, where that differs from the core notation.
    pub fn show_in_dialect(&self, term: Term) -> Option<String> {
        let t = self.t;
        let written = match t.head(term) {
            _ if !self.language().uses_statwhy() || t.exhausted() => return None,
            Head::Sum(_) | Head::Least | Head::Greatest if t.has(term, Contents::TEST | Contents::RETURNED) => term,
            Head::PValue(..) => term,
            Head::Field(name) if name == "data" => self.dataset(term),
            _ if t.has(term, Contents::STATEMENT) => self.predicate(term)?,
            _ if t.has(term, Contents::POPULATION) => self.formula(term)?,
            _ => return None,
        };
        Some(self.print(written))
    }

    fn dataset(&self, sample: Term) -> Term {
        if let (Head::Field(_), &[dataset]) = self.t.view(sample) { dataset } else { sample }
    }

    fn predicate(&self, term: Term) -> Option<Term> {
        let t = self.t;
        let datasets = |samples: &[Term]| samples.iter().map(|&sample| self.dataset(sample)).collect::<Vec<_>>();
        Some(match t.view(term) {
            (Head::Statement(Word::Sampled), &[sample, source]) => {
                let sources = t.items(source).unwrap_or(std::slice::from_ref(&source));
                let parts = [Some(self.dataset(sample))].into_iter().chain(sources.iter().map(|&x| self.formula(x)));
                data(t, if sources.len() == 2 { "sampled2" } else { "sampled" }, &parts.collect::<Option<Vec<_>>>()?)
            }
            (
                Head::Statement(word @ (Word::Independent | Word::Paired | Word::LargeSample)),
                samples @ ([_] | [_, _]),
            ) => data(t, word.name(), &datasets(samples)),
            (Head::Statement(Word::Independent), samples) => {
                data(t, "independent_list", &[chain(t, &datasets(samples))])
            }
            (Head::Statement(Word::Paired), samples) => data(t, "repeated_sample", &[chain(t, &datasets(samples))]),
            (Head::Statement(word @ (Word::Nominal | Word::Ordinal | Word::Interval)), &[sample]) => {
                let scale = t.make(Head::Field("scale".into()), &[self.dataset(sample)]);
                data(t, "scale_leq", &[data(t, &format!("{word:?}"), &[]), scale])
            }
            _ => data(t, "|=", &[self.formula(term)?]),
        })
    }

    /// A formula, a real term or a distribution: as the file wrote it, if it did.
    fn formula(&self, term: Term) -> Option<Term> {
        let t = self.t;
        if let Some(written) = self.unit.record.dialect.written(term) {
            return Some(written);
        }
        let all = |parts: &[Term]| parts.iter().map(|&part| self.formula(part)).collect::<Option<Vec<_>>>();
        let joined = |name, parts| all(parts)?.into_iter().reduce(|left, right| data(t, name, &[left, right]));
        Some(match t.view(term) {
            _ if let Some(hypothesis) = t.possibility(term) => data(t, "Possible", &all(&[hypothesis])?),
            (Head::Statement(Word::Known), parts) => data(t, "Know", &all(parts)?),
            (Head::Positive | Head::Zero, _) => self.relation(term, true)?,
            (Head::Not, &[inner]) if let Some(relation) = self.relation(inner, false) => relation,
            (Head::Not, parts) => data(t, "Not", &all(parts)?),
            (Head::Or, parts) => joined("Disj", parts)?,
            (Head::And, parts) => joined("Conj", parts)?,
            (Head::InFamily(family), parts) => data(t, family_predicate(*family)?, &all(parts)?),
            (Head::Below, parts) => data(t, "$<^", &all(parts)?),
            (Head::Property(Word::Continuous), parts) => data(t, "is_continuous", &all(parts)?),
            (Head::Property(Word::Dependent), parts) => data(t, "Not", &[data(t, "independent_dist", &all(parts)?)]),
            (Head::Identity, &[population]) => self.formula(population)?,
            (Head::Feature(word), [population, level @ ..]) => {
                feature(t, *word, self.formula(*population)?, level.first().copied().unwrap_or(Term::NOTHING))
            }
            (Head::Population(_, name), _) => data(t, statproof_core::written_name(name), &[]),
            (Head::Symbol(symbol), _) if t.has(term, Contents::POPULATION) => {
                data(t, "Real", &[data(t, "Param", &[t.text(&symbol.name)])])
            }
            (Head::Number(_) | Head::Symbol(_), _) => data(t, "const_term", &[term]),
            _ => return None,
        })
    }

    /// A comparison of two quantities, or of one with a constant.
    fn relation(&self, atom: Term, holds: bool) -> Option<Term> {
        let t = self.t;
        let (head @ (Head::Positive | Head::Zero), &[difference]) = t.view(atom) else { return None };
        let linear = t.linear(difference);
        let (left, weight) = linear.addends.first()?;
        let right = t.subtract(*left, t.scale(difference, &weight.inverse()?));
        let sign = match (head, weight.is_positive(), holds) {
            (Head::Zero, _, true) => "$=",
            (Head::Zero, _, false) => "$!=",
            (_, true, true) => "$>",
            (_, true, false) => "$<=",
            (_, false, true) => "$<",
            (_, false, false) => "$>=",
        };
        let hat = if *t.head(*left) == Head::Identity { "^" } else { "" };
        Some(data(t, &format!("{sign}{hat}"), &[self.formula(*left)?, self.formula(right)?]))
    }
}
