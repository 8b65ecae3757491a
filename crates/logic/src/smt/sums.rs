//! Sums over runs of unknown length. Sums of one shape share a function `f(values..., start, stop)`, which adds the
//! summand at each index from `start` up to `stop`, and has no name.

use statproof_core::{SequenceKind, Type};

use super::Script;
use crate::term::{Contents, Fold, Head, Linear, Signature, SymbolKind, Term, Terms};

/// Stands for the index in a summand, or for the value with this number that does not depend on the index.
fn placeholder(t: &Terms, number: Option<usize>, of: Type) -> Term {
    t.symbol(&number.map_or("#index".into(), |number| format!("#value{number}")), SymbolKind::Input, Some(of))
}

impl Script<'_> {
    /// The sum of a sequence that is one run.
    pub(super) fn sum(&mut self, sequence: Term) -> Option<Term> {
        let t = self.t;
        let (Head::Sequence(_), &[run]) = t.view(sequence) else { return None };
        let (Head::Each, [position, items @ ..]) = t.view(run) else { return None };
        let (position, count, summand) = (*position, t.count(*position), t.fold(Fold::Sum, t.tuple(items)));
        if !t.sort(summand).is_number() || t.has(summand, Contents::OPAQUE) {
            return None;
        }
        if !t.free_positions(summand).contains(&position) {
            return Some(t.multiply(count, summand));
        }
        // A store changes the sum at one place only.
        if let Some((condition, at)) = t.single_place(summand, position) {
            let usual = t.substitute(summand, &[(condition, Term::FALSE)]);
            let change =
                t.substitute(t.subtract(t.substitute(summand, &[(condition, Term::TRUE)]), usual), &[(position, at)]);
            let rest =
                t.fold(Fold::Sum, t.listing(SequenceKind::Tuple, count, |k| t.substitute(usual, &[(position, k)])));
            let inside = t.and(&[t.at_most(Term::ZERO, at), t.less(at, count)]);
            return (usual != summand).then(|| t.add(rest, t.choose(inside, change, Term::ZERO)));
        }
        let (start, index) = (self.offset(summand, position), self.variable(Type::Int));
        let mut args = Vec::new();
        let shape = shape(t, t.substitute(summand, &[(position, t.subtract(index, start))]), index, &mut args)?;
        let id = self.summands.iter().position(|&known| known == shape).unwrap_or_else(|| {
            self.summands.push(shape);
            self.summands.len() - 1
        });
        // A sum that ends before it starts is empty anyway.
        let count = if let (Head::Greatest, &[Term::ZERO, count]) = t.view(count) { count } else { count };
        args.extend([start, t.add(start, count)]);
        let signature =
            Signature { name: "".into(), id: id as u32, parameters: self.types(&args), returns: t.type_of(shape) };
        Some(t.make(Head::Call(Box::new(signature)), &args))
    }

    /// What a sum adds at this index.
    pub(super) fn summand(&self, sum: Term, at: Term) -> Term {
        let t = self.t;
        let (Head::Call(signature), [values @ .., _, _]) = t.view(sum) else { return Term::ZERO };
        let values = signature.parameters.iter().zip(values).enumerate();
        let mut pairs: Vec<(Term, Term)> =
            values.map(|(n, (of, &x))| (placeholder(t, Some(n), of.clone()), x)).collect();
        pairs.push((placeholder(t, None, Type::Int), at));
        t.substitute(self.summands[signature.id as usize], &pairs)
    }

    pub(super) fn is_count(&self, sum: Term) -> bool {
        let Head::Call(signature) = self.t.head(sum) else { return false };
        matches!(self.t.view(self.summands[signature.id as usize]), (Head::If, &[_, a, b])
            if [a, b].iter().all(|x| [Term::ZERO, Term::ONE].contains(x)))
    }

    /// An empty sum is 0, one of squares is not negative, and a count lies between 0 and the number of places.
    pub(super) fn sum_bounds(&self, sum: Term) -> Term {
        let (t, &[.., start, stop]) = (self.t, self.t.args(sum)) else { return Term::TRUE };
        let bounded = t.and(&[t.at_most(Term::ZERO, sum), t.at_most(sum, t.subtract(stop, start))]);
        let is_square =
            matches!(t.view(self.summand(sum, start)), (Head::Power, &[_, times]) if t.as_int(times) == Some(2));
        let known = if self.is_count(sum) { bounded } else { t.implies(is_square.into(), t.at_most(Term::ZERO, sum)) };
        t.choose_truth(t.less(start, stop), known, t.equal(sum, Term::ZERO))
    }

    /// The sum without its last item, and without its first.
    pub(super) fn sum_step(&self, sum: Term) -> Term {
        let (t, [values @ .., start, stop]) = (self.t, self.t.args(sum)) else { return Term::TRUE };
        let with = |item: Term, range: [Term; 2]| {
            let rest = t.make(t.head(sum).clone(), &[values, &range].concat());
            t.equal(sum, t.add(rest, self.summand(sum, item)))
        };
        let last = t.subtract(*stop, Term::ONE);
        let from_front = with(*start, [t.add(*start, Term::ONE), *stop]);
        t.implies(t.less(*start, *stop), t.and(&[with(last, [*start, last]), from_front]))
    }
}

/// The term with placeholders for the index, and for each largest part that does not depend on it.
fn shape(t: &Terms, term: Term, index: Term, values: &mut Vec<Term>) -> Option<Term> {
    let value = |part: Term, values: &mut Vec<Term>| {
        values.push(part);
        placeholder(t, Some(values.len() - 1), t.type_of(part))
    };
    let depends = |part: Term| t.mentions(part, index);
    match t.view(term) {
        _ if term == index => Some(placeholder(t, None, Type::Int)),
        (Head::Number(_), _) => Some(term),
        _ if !depends(term) => Some(value(term, values)),
        _ if values.len() > 64 => None,
        (Head::Each | Head::Quantified(_), _) => None,
        (head @ (Head::Zero | Head::Positive), &[difference]) => {
            // How a comparison is scaled depends on the age of its terms, which must not show in the shape.
            let linear = t.linear(difference);
            let leading = &linear.addends.iter().find(|addend| depends(addend.0))?.1;
            let linear = linear.scaled(&if *head == Head::Zero { leading.clone() } else { leading.abs() }.inverse()?);
            let (varying, fixed) = linear.addends.into_iter().partition(|addend| depends(addend.0));
            let varying = shape(t, t.of_linear(Linear { addends: varying, ..Linear::default() }), index, values)?;
            let fixed = t.negate(t.of_linear(Linear { addends: fixed, constant: linear.constant }));
            Some(t.rebuild(head, &[t.subtract(varying, value(fixed, values))]))
        }
        (head, args) => {
            let parts: Option<Vec<Term>> = args.iter().map(|&arg| shape(t, arg, index, values)).collect();
            Some(t.rebuild(head, &parts?))
        }
    }
}
