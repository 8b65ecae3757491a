//! What is known of the terms that SMT-LIB has nothing for: axioms, and one step of each recursive definition.

use statproof_catalogue::Math;
use statproof_core::{SequenceKind, Type};

use super::Script;
use crate::arithmetic::axioms;
use crate::term::{CONS, Contents, Fold, Head, ListFunction, Sort, Term, join};

impl Script<'_> {
    /// The same value, in terms that are easier to write.
    pub(super) fn simplified(&mut self, term: Term) -> Option<Term> {
        let t = self.t;
        let same = match t.view(term) {
            (Head::Fold(Fold::Sum), &[sequence]) if let Some(sum) = self.sum(sequence) => sum,
            (Head::Fold(fold @ (Fold::All | Fold::Any | Fold::Sum)), &[sequence]) => match t.view(sequence) {
                (Head::Sequence(_), &[run]) if let (Head::When, &[guard, inner]) = t.view(run) => {
                    t.choose(guard, t.fold(*fold, t.tuple(&[inner])), t.fold(*fold, t.tuple(&[])))
                }
                _ if self.is_array(sequence) => t.fold(*fold, t.tuple(&t.runs(sequence))),
                _ => return None,
            },
            (head @ Head::List(ListFunction::Member), &[item, list]) => {
                t.on_branches(list, &|list| t.make(head.clone(), &[item, list]))
            }
            (Head::Length, &[sequence]) if matches!(t.head(sequence), Head::Sequence(kind) if kind.is_ordered()) => {
                t.fold(Fold::Sum, t.tuple(&t.map_items(t.args(sequence), &mut |_| Term::ONE)))
            }
            _ => return None,
        };
        (same != term).then_some(same)
    }

    pub(super) fn axioms(&mut self, term: Term) -> Vec<Term> {
        let t = self.t;
        let mut known = Vec::new();
        match t.view(term) {
            (Head::Equal, &[a, b]) if join(&t.type_of(a), &t.type_of(b)).is_none() => {}
            (Head::Equal, &[a, b]) if self.is_array(a) && self.is_array(b) => {
                let same = |at| t.equal(t.item_within(a, at), t.item_within(b, at));
                let items = t.fold(Fold::All, t.listing(SequenceKind::Tuple, t.length(a), same));
                known.push(t.implies(t.and(&[t.equal(t.length(a), t.length(b)), items]), term));
            }
            // Values of a type that is not known are compared by their places in an order.
            (Head::Equal, &[a, b])
                if matches!(t.type_of(a), Type::Variable(_)) || t.type_of(a) == crate::term::untyped() =>
            {
                known.push(t.implies(t.zero(t.difference(a, b)), term));
            }
            (Head::Fold(fold @ (Fold::Least | Fold::Greatest)), &[sequence]) if self.is_array(sequence) => {
                let runs = t.runs(sequence);
                let over = |fold, test: &dyn Fn(Term) -> Term| {
                    t.fold(fold, t.tuple(&t.map_items(&runs, &mut |x| test(x.value))))
                };
                let bounds = |x| if *fold == Fold::Least { t.at_most(term, x) } else { t.at_most(x, term) };
                if t.pieces(t.tuple(&runs)).unwrap_or_default().iter().all(|piece| t.sort(piece.value).is_number()) {
                    known.push(over(Fold::All, &bounds));
                    known.push(
                        t.implies(t.less(Term::ZERO, t.length(sequence)), over(Fold::Any, &|x| t.equal(x, term))),
                    );
                }
            }
            (Head::Math(Math::Sqrt), &[x]) => {
                let root = t.and(&[t.at_most(Term::ZERO, term), t.equal(t.multiply(term, term), x)]);
                known.push(t.implies(t.at_most(Term::ZERO, x), root));
            }
            (Head::Power, &[base, _]) => known.push(t.implies(t.less(Term::ZERO, base), t.less(Term::ZERO, term))),
            (Head::List(ListFunction::Append), &[a, b]) => {
                if let (Head::List(ListFunction::Append), &[first, second]) = t.view(a) {
                    known.push(t.equal(term, t.append(first, t.append(second, b))));
                }
                known.push(t.implies(t.not(t.is(CONS, b)), t.equal(term, a)));
                known.push(t.equal(t.make(Head::Length, &[term]), t.length(term)));
            }
            (Head::List(ListFunction::Reverse), &[list]) => {
                known.push(t.equal(t.make(Head::Length, &[term]), t.length(list)));
                let has_first = t.make(Head::List(ListFunction::Member), &[t.part(CONS, 0, term), list]);
                known.push(t.implies(t.is(CONS, term), has_first));
            }
            (Head::Call(signature), _) if signature.name.is_empty() => known.push(self.sum_bounds(term)),
            (Head::Fold(_) | Head::Equal | Head::Product, _) => {}
            _ => _ = axioms(t, term, &mut known),
        }
        known
    }

    /// What a function promises of this call and, if it `goes_on`, one step of its definition.
    pub(super) fn unfolded(&mut self, term: Term, goes_on: bool) -> Term {
        let t = self.t;
        let is = |value| t.equal(term, value);
        let by_cases = |list, empty, more: &dyn Fn(Term, Term) -> Term| {
            t.choose_truth(t.is(CONS, list), more(t.part(CONS, 0, list), t.part(CONS, 1, list)), empty)
        };
        match t.view(term) {
            (Head::Call(signature), args) if !signature.name.is_empty() => {
                let Some(definition) = self.background.definitions.get(&signature.id) else { return Term::TRUE };
                let meaning =
                    if goes_on { t.and(&[definition.promise, definition.equation]) } else { definition.promise };
                let instance = t.instance(&signature.parameters, args);
                let conforms = |(of, &arg): (&Type, &Term)| {
                    let of = instance.complete(of);
                    join(&of, &t.type_of(arg)) == Some(of)
                };
                if !signature.parameters.iter().zip(args).all(conforms) {
                    return Term::TRUE;
                }
                let pairs: Vec<(Term, Term)> =
                    definition.parameters.iter().copied().zip(args.iter().copied()).collect();
                t.substitute(t.retyped(meaning, &instance), &pairs)
            }
            _ if !goes_on => Term::TRUE,
            // Under a quantifier the step would call for itself without end.
            (Head::Call(_), _) if self.free_variables(term).is_empty() || self.is_thorough => self.sum_step(term),
            (Head::Length, &[list]) if t.is_chain(list) => {
                by_cases(list, is(Term::ZERO), &|_, rest| is(t.add(Term::ONE, t.length(rest))))
            }
            (Head::Index, &[list, at]) if t.is_chain(list) && t.sort(at) == Sort::Int => {
                by_cases(list, Term::TRUE, &|first, rest| {
                    let later = t.implies(t.less(Term::ZERO, at), is(t.item(rest, t.subtract(at, Term::ONE))));
                    t.and(&[t.implies(t.equal(at, Term::ZERO), is(first)), later])
                })
            }
            (Head::List(ListFunction::Append), &[a, b])
                if let (reverse @ Head::List(ListFunction::Reverse), &[list]) = t.view(a) =>
            {
                by_cases(list, is(b), &|first, rest| is(t.append(t.make(reverse.clone(), &[rest]), t.cons(first, b))))
            }
            (Head::List(ListFunction::Append), &[a, b]) => {
                by_cases(a, is(b), &|first, rest| is(t.cons(first, t.append(rest, b))))
            }
            (head @ Head::List(ListFunction::Reverse), &[list]) => by_cases(list, is(list), &|first, rest| {
                is(t.append(t.make(head.clone(), &[rest]), t.sequence(SequenceKind::Chain, &[first])))
            }),
            (head @ Head::List(ListFunction::Member), &[item, list]) => {
                let within = |list| t.make(head.clone(), &[item, list]);
                match t.view(list) {
                    (Head::List(_), parts) => is(t.or(&parts.iter().map(|&part| within(part)).collect::<Vec<_>>())),
                    _ => {
                        by_cases(list, is(Term::FALSE), &|first, rest| is(t.or(&[t.equal(first, item), within(rest)])))
                    }
                }
            }
            (Head::Power, &[base, exponent]) if t.sort(exponent) == Sort::Int && !t.has(exponent, Contents::OPAQUE) => {
                let step = is(t.multiply(base, t.power(base, t.subtract(exponent, Term::ONE))));
                t.and(&[
                    t.implies(t.equal(exponent, Term::ZERO), is(Term::ONE)),
                    t.implies(t.less(Term::ZERO, exponent), step),
                ])
            }
            _ => Term::TRUE,
        }
    }
}
