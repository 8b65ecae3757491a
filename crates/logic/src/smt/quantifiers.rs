//! Quantifiers, and `all` and `any` over runs of unknown length.

use statproof_core::{Quantifier, Type};

use super::Script;
use crate::term::{Contents, Fold, Head, SymbolKind, Term, untyped};

impl Script<'_> {
    pub(super) fn variable(&self, of: Type) -> Term {
        self.t.symbol(&format!("#{}", self.t.serial()), SymbolKind::Bound, Some(of))
    }

    pub(super) fn constant(&self, of: Type) -> Term {
        self.t.symbol(&format!("#{}", self.t.serial()), SymbolKind::Input, Some(of))
    }

    pub(super) fn free_variables(&mut self, term: Term) -> Vec<Term> {
        let t = self.t;
        if !t.has(term, Contents::BOUND) {
            return Vec::new();
        }
        if let Some(known) = self.variables.get(&term) {
            return known.clone();
        }
        let (head, args) = t.view(term);
        let mut free: Vec<Term> = args.iter().flat_map(|&arg| self.free_variables(arg)).collect();
        match head {
            Head::Symbol(_) => free.push(term),
            Head::Quantified(_) => free.retain(|&variable| variable != args[0]),
            _ => {}
        }
        free.sort_unstable();
        free.dedup();
        self.variables.insert(term, free.clone());
        free
    }

    pub(super) fn binders(&mut self, variables: &[Term]) -> String {
        variables.iter().map(|&x| format!("({} {})", self.name(x), self.sort(&self.t.type_of(x)))).collect()
    }

    /// The term as a trigger, if it holds all these variables, and holds them only as plain arguments.
    pub(super) fn pattern(&mut self, term: Term, variables: &[Term]) -> Option<String> {
        let t = self.t;
        let mut is_plain = !variables.is_empty() && self.free_variables(term) == variables;
        t.walk(&[term], |part| {
            let is_open = t.has(part, Contents::BOUND);
            is_plain &=
                !is_open || matches!(t.head(part), Head::Symbol(_) | Head::Call(_) | Head::Length | Head::Construct(_));
            is_open
        });
        let is_function = matches!(t.head(term), Head::Call(_) | Head::Length | Head::Quotient(_));
        let text = (is_plain && is_function).then(|| self.name(term))?;
        // A trigger may hold no choice, and a name may stand for one.
        let is_choice = |word: &str| word == "ite" || word.starts_with('t');
        (!text.split(['(', ')', ' ']).any(is_choice)).then_some(text)
    }

    /// A quantified formula, taken apart: its body speaks of what `new` makes, in place of its variable.
    fn opened(&self, term: Term, new: impl Fn(Quantifier, Type) -> Option<Term>) -> Option<(Quantifier, Term, Term)> {
        let t = self.t;
        match t.view(term) {
            // What is not understood may depend on the variable without showing it.
            (Head::Quantified(quantifier), &[variable, body]) if !t.has(body, Contents::OPAQUE) => {
                let new = new(*quantifier, Some(t.type_of(variable)).filter(|of| *of != untyped())?)?;
                Some((*quantifier, new, t.substitute(body, &[(variable, new)])))
            }
            (Head::Fold(fold @ (Fold::All | Fold::Any)), &[sequence]) => {
                let (Head::Sequence(_), &[run]) = t.view(sequence) else { return None };
                let (Head::Each, [position, items @ ..]) = t.view(run) else { return None };
                let quantifier = if *fold == Fold::All { Quantifier::ForAll } else { Quantifier::Exists };
                let (new, body) = (new(quantifier, Type::Int)?, t.fold(*fold, t.tuple(items)));
                let at = t.subtract(new, self.offset(body, *position));
                let (inside, body) = (t.is_in_range(at, t.count(*position)), t.substitute(body, &[(*position, at)]));
                Some((
                    quantifier,
                    new,
                    if *fold == Fold::All { t.implies(inside, body) } else { t.and(&[inside, body]) },
                ))
            }
            _ => None,
        }
    }

    /// What the body adds to the position to get an index. A solver matches `xs[k]`, but not `xs[start + k]`.
    pub(super) fn offset(&self, body: Term, position: Term) -> Term {
        let t = self.t;
        let outer = t.free_positions(body);
        let mut offsets = Vec::new();
        t.walk(&[body], |part| {
            let read = match t.view(part) {
                (Head::Index, [_, at]) => std::slice::from_ref(at),
                (Head::Quotient(_) | Head::Call(_), args) => args,
                _ => &[],
            };
            if let Some(&at) =
                read.iter().find(|&&at| t.sort(at) == crate::term::Sort::Int && t.depends_on(at, position))
                && t.linear(at).coefficient(position).is_some_and(|coefficient| coefficient.is_one())
                && let rest = t.subtract(at, position)
                && t.free_positions(rest).iter().all(|other| *other != position && outer.contains(other))
                && t.find(
                    &[rest],
                    Contents::BOUND,
                    |head| matches!(head, Head::Symbol(x) if x.name.starts_with('x') && x.kind == SymbolKind::Bound),
                )
                .is_empty()
                && t.sort(rest) == crate::term::Sort::Int
            {
                offsets.push(rest);
            }
            t.has(part, Contents::POSITION)
        });
        offsets.iter().copied().find(|&rest| rest == Term::ZERO).or(offsets.first().copied()).unwrap_or(Term::ZERO)
    }

    pub(super) fn quantifier(&mut self, term: Term) -> Option<String> {
        let (quantifier, variable, body) = self.opened(term, |_, of| Some(self.variable(of)))?;
        let (binders, body) = (self.binders(&[variable]), self.write(body, &Type::Bool));
        Some(format!("({} ({binders}) {body})", if quantifier == Quantifier::ForAll { "forall" } else { "exists" }))
    }

    /// Names each value that a closed formula says exists, so that calls on it can be unfolded like any other.
    pub(super) fn skolemised(&mut self, formula: Term, holds: bool) -> Term {
        let t = self.t;
        self.t.spend(1);
        let witness = |quantifier, of| ((quantifier == Quantifier::Exists) == holds).then(|| self.constant(of));
        match t.view(formula) {
            _ if !t.has(formula, Contents::BOUND | Contents::POSITION) || t.exhausted() => formula,
            _ if let Some((_, _, body)) = self.opened(formula, witness) => self.skolemised(body, holds),
            _ if holds && let Some(stronger) = self.transitive(formula) => stronger,
            (Head::Not, &[inner]) => t.not(self.skolemised(inner, !holds)),
            (head @ (Head::And | Head::Or), parts) => {
                t.rebuild(head, &parts.iter().map(|&part| self.skolemised(part, holds)).collect::<Vec<_>>())
            }
            _ => formula,
        }
    }
}
