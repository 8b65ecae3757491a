//! What ordinary code may do that its proof would not see: each becomes an obligation or a gap.

use statproof_catalogue::{Entry, Math, Operation, Summary, lookup};
use statproof_core::{Span, Type, Typing};
use statproof_logic::term::{AS_LIST, Contents, Fold, Head, Term, untyped};
use statproof_logic::trace::ObligationKind;

use crate::evaluate::Evaluator;
use crate::evaluate::names::NOT_KNOWN_HERE;

impl Evaluator<'_> {
    /// What a local variable holds on a path that has not bound it. `None` where that is not followed.
    pub(in crate::evaluate) fn unbound(&self) -> Option<Term> {
        let is_followed = self.ordinary.is_unit && self.program.language.typing == Typing::Checked;
        is_followed.then(|| self.t.make(Head::Library("an unbound variable".into()), &[]))
    }

    /// The value of a variable that is read, which must be bound.
    pub(in crate::evaluate) fn bound(&mut self, value: Term, span: Span) -> Term {
        let t = self.t;
        let is_missing =
            |what: &str| what.ends_with(NOT_KNOWN_HERE) || what == "a deleted name" || what == "an unbound name";
        if self.unbound().is_some() && matches!(t.head(value), Head::Opaque(origin) if is_missing(&origin.what)) {
            self.may_fail("reading this name", span);
        }
        let (Head::If, Some(unbound)) = (t.head(value), self.unbound()) else { return value };
        let mut is_partial = false;
        t.walk(&[value], |part| {
            is_partial |= part == unbound;
            *t.head(part) == Head::If
        });
        if !is_partial {
            return value;
        }
        self.require_safe(ObligationKind::Raise, t.on_branches(value, &|x| (x != unbound).into()), span);
        let mut some = value;
        while let (Head::If, &[_, a, b]) = t.view(some) {
            some = if t.on_branches(a, &|x| (x == unbound).into()) == Term::TRUE { b } else { a };
        }
        t.on_branches(value, &|x| if x == unbound { some } else { x })
    }

    pub(in crate::evaluate) fn note_read(&mut self, name: &str, span: Span) {
        if self.unbound().is_some()
            && self.frame != 0
            && !self.specifying
            && !self.frames[self.frame].names.contains_key(name)
        {
            self.ordinary.outer_reads.insert((self.frame, name.into()), span);
        }
    }

    /// A name that a Python function binds anywhere is its own everywhere.
    pub(in crate::evaluate) fn note_binding(&mut self, name: &str) {
        if self.unbound().is_some()
            && let Some(span) = self.ordinary.outer_reads.remove(&(self.frame, name.into()))
        {
            self.gap(span, format!("`{name}` is read here before this function binds it"));
        }
    }

    /// An operation that is not modelled is not known to succeed.
    pub(in crate::evaluate) fn may_fail(&mut self, what: &str, span: Span) {
        if self.ordinary.is_unit {
            let succeeds = self.t.truth(self.opaque(format!("whether {what} succeeds"), span, &[]));
            self.require_safe(ObligationKind::Raise, succeeds, span);
        }
    }

    /// Asks that a library call succeeds, where its result shows that it was not modelled or may be undefined.
    pub(in crate::evaluate) fn require_defined(&mut self, path: &str, result: Term, span: Span) {
        let t = self.t;
        let is_output =
            || lookup(path).iter().any(|x| matches!(x, Entry::Function(row) if row.operation == Operation::Output));
        match t.view(self.load(result)) {
            _ if !self.ordinary.is_unit => {}
            (Head::Math(Math::Exp), _) => {}
            (Head::Math(function), &[x]) if self.program.language.typing == Typing::Checked => {
                let defined = if *function == Math::Sqrt { t.at_most(Term::ZERO, x) } else { t.less(Term::ZERO, x) };
                self.require_safe(ObligationKind::Raise, defined, span);
            }
            (Head::Range, &[start, stop, step]) => {
                self.require_safe(ObligationKind::Raise, t.not(t.equal(step, Term::ZERO)), span);
                if [start, stop, step].iter().any(|&bound| t.type_of(bound) == Type::Real) {
                    self.may_fail("a range of floats", span);
                }
            }
            (Head::Apply(name), _) if name != AS_LIST && !path.starts_with("builtins.is") && path != "ml.ignore" => {
                self.may_fail(&format!("`{path}`"), span)
            }
            (Head::Fold(Fold::Least | Fold::Greatest), &[items]) => {
                self.require_safe(ObligationKind::Raise, t.less(Term::ZERO, t.length(items)), span);
            }
            (Head::Summary(summary), &[items]) => {
                let least =
                    if let Summary::Variance(lost) | Summary::StandardDeviation(lost) = summary { *lost } else { 0 };
                self.require_safe(ObligationKind::Raise, t.less(t.int(least.into()), t.length(items)), span);
            }
            (Head::Opaque(_), _) if !is_output() => self.may_fail(&format!("`{path}`"), span),
            _ => {}
        }
    }

    /// What a library gives may have no end, as `itertools.count()` has not.
    pub(in crate::evaluate) fn require_finite(&mut self, over: Term, span: Span) {
        let t = self.t;
        let is_endless = |head: &Head| match head {
            Head::Apply(name) => name == "itertools.repeat",
            Head::Opaque(origin) => self.ordinary.is_unit || origin.what.contains("itertools."),
            _ => false,
        };
        let length = t.length(self.resolve(over));
        if !self.lenient
            && *t.head(self.load(over)) != Head::Range
            && !t.find(&[length], Contents::all(), is_endless).is_empty()
        {
            self.require_safe(
                ObligationKind::Termination,
                t.truth(self.opaque("how many items there are", span, &[])),
                span,
            );
        }
    }

    /// An input with no type is taken for a number in arithmetic, so it must not be a list as well.
    pub(super) fn check_untyped(&mut self, inputs: &[Term], result: Term, span: Span) {
        let t = self.t;
        let facts = self.trace.facts.iter().map(|fact| fact.term);
        let goals = self.trace.obligations.iter().flat_map(|obligation| [obligation.goal, obligation.path]);
        let (mut lists, mut numbers) = (Vec::new(), Vec::new());
        t.walk(&facts.chain(goals).chain([result]).collect::<Vec<_>>(), |part| {
            match t.view(part) {
                (Head::Length | Head::Index, [whole, ..]) => lists.push(*whole),
                (Head::Sum(_) | Head::Product, parts) => numbers.extend(parts),
                _ => {}
            }
            true
        });
        if inputs.iter().any(|x| t.type_of(*x) == untyped() && lists.contains(x) && numbers.contains(x)) {
            self.gap(span, "a parameter with no type is used both as a list and in arithmetic; annotate it");
        }
    }
}
