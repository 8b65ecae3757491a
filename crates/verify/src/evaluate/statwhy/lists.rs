//! The folds of StatWhy's library, and the hypotheses that it builds with them.

use statproof_catalogue::statwhy::{Command, Records};
use statproof_core::{SequenceKind, Span, Type};
use statproof_logic::term::{Contents, Fold, Head, SymbolKind, Term};

use super::formulas::{atom, disjunction, feature};
use super::{chain, data, pairs};
use crate::evaluate::Evaluator;

impl Evaluator<'_> {
    /// `None` where a list is needed whose items are not known.
    pub(super) fn list_function(&mut self, name: &str, args: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        let zip = |xs, ys| Some(t.items(xs)?.iter().zip(t.items(ys)?).map(|(&x, &y)| [x, y]));
        let listed = |items: &mut dyn Iterator<Item = Term>| chain(t, &items.collect::<Vec<_>>());
        // Pairs grow faster than the list: charge for them before building them.
        let all_pairs =
            |list| t.items(list).inspect(|items| t.spend(items.len().pow(2))).filter(|_| !t.exhausted()).map(pairs);
        Some(match (name, args) {
            ("fst" | "snd", &[pair]) => *t.items(pair)?.get(usize::from(name == "snd"))?,
            ("map", &[function, list]) => {
                let kind = if let Head::Sequence(kind) = t.head(list) { *kind } else { SequenceKind::Chain };
                let items = self.mapped(function, list, span);
                self.new_sequence(kind, &items)
            }
            ("for_all", &[test, list]) => t.fold(Fold::All, t.tuple(&self.mapped(test, list, span))),
            ("for_some", &[test, list]) => t.fold(Fold::Any, t.tuple(&self.mapped(test, list, span))),
            ("mem_list", &[same, item, list]) => {
                let test = t.make(Head::Partial, &[same, item]);
                t.fold(Fold::Any, t.tuple(&self.mapped(test, list, span)))
            }
            ("for_all2", &[test, xs, ys]) => {
                t.fold(Fold::All, listed(&mut zip(xs, ys)?.map(|pair| self.call_with(test, &pair, span))))
            }
            ("fold", &[step, first, list]) => {
                t.items(list)?.iter().fold(first, |so_far, &x| self.call_with(step, &[so_far, x], span))
            }
            ("foldr", &[step, last, list]) => {
                t.items(list)?.iter().rfold(last, |so_far, &x| self.call_with(step, &[so_far, x], span))
            }
            ("combine", &[xs, ys]) => listed(&mut zip(xs, ys)?.map(|pair| t.tuple(&pair))),
            ("enumerate", &[list, first]) => {
                listed(&mut t.items(list)?.iter().zip(0..).map(|(&x, at)| t.tuple(&[t.add(first, t.int(at)), x])))
            }
            ("cmb" | "cmb_term", &[list]) => listed(&mut all_pairs(list)?.map(|pair| t.tuple(&pair))),
            ("combinations", &[list, symbol]) => {
                listed(&mut all_pairs(list)?.map(|pair| atom(t, symbol, chain(t, &pair))))
            }
            ("combinations'", &[list, relation]) => {
                listed(&mut all_pairs(list)?.map(|pair| self.call_with(relation, &pair, span)))
            }
            ("nth_p", &[at, list]) => {
                let item = usize::try_from(t.as_int(at)?).ok().and_then(|at| t.items(list).map(|items| items.get(at)));
                t.items(list).map(|_| item.flatten().copied().unwrap_or_else(|| t.int(-1)))?
            }
            ("sum", &[list]) => self.total(list, span),
            ("chisquare_hypothesis" | "power_divergence_hypothesis", &[observed, expected]) => disjunction(
                t,
                zip(observed, expected)?.map(|pair| data(t, "$!=", &pair.map(|x| data(t, "Real", &[x])))),
            ),
            (_, &[distributions]) => {
                let command = Command::named(&format!("exec_{}", name.strip_suffix("_hypothesis")?))?;
                let differ = |pair: [Term; 2]| match command.records {
                    Records::Feature(word) => data(t, "$!=", &pair.map(|x| feature(t, word, x, Term::NOTHING))),
                    _ => data(t, "$!=^", &pair),
                };
                disjunction(t, all_pairs(distributions)?.map(differ))
            }
            _ => return None,
        })
    }

    fn mapped(&mut self, function: Term, list: Term, span: Span) -> Vec<Term> {
        self.each_item(list, span, &mut |this, item| this.call_with(function, &[item], span))
    }

    pub(super) fn each_item(
        &mut self,
        list: Term,
        span: Span,
        body: &mut dyn FnMut(&mut Self, Term) -> Term,
    ) -> Vec<Term> {
        let items = self.iterate(list, span);
        self.flat_map(&items, span, &mut |this, item| vec![body(this, item)])
    }

    /// In a contract the total of a dataset's counts is the size of its sample, which no observation decides.
    pub(super) fn total(&mut self, counts: Term, span: Span) -> Term {
        let t = self.t;
        if self.specifying
            && matches!(t.head(counts), Head::Field(name) if name == "data")
            && !t.has(counts, Contents::BOUND | Contents::POSITION)
        {
            return t.symbol(&format!("the total count#{}", counts.index()), SymbolKind::Input, Some(Type::Int));
        }
        t.fold(Fold::Sum, t.tuple(&self.iterate(counts, span)))
    }
}
