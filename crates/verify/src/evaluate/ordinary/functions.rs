//! Library functions that contracts speak of. Those that are recursive get a definition, like a program's own.

use statproof_core::{Operator, Quantifier, Rounding, SequenceKind, Span, Type};
use statproof_logic::term::{CONS, Fold, Head, Signature, Sort, SymbolKind, Term, Terms};
use statproof_logic::trace::{Definition, ObligationKind};

use crate::evaluate::Evaluator;

/// The functions that have a meaning in ordinary code, and in the ML libraries no row in the catalogue.
pub const FUNCTIONS: &[&str] = &[
    "math.gcd",
    "math.factorial",
    "ml.make",
    "ml.fst",
    "ml.snd",
    "ml.swap",
    "ml.succ",
    "ml.pred",
    "ml.compare",
    "ml.Power.power",
    "ml.Fact.fact",
    "ml.Gcd.gcd",
    "ml.ArraySum.sum",
    "ml.IntArraySorted.sorted",
    "ml.IntArraySorted.sorted_sub",
    "ml.ArrayPermut.permut_all",
    "ml.SortedInt.sorted",
    "ml.Permut.permut",
    "ml.NumOcc.num_occ",
];

#[derive(Clone, Copy)]
enum Defined {
    Factorial,
    Gcd,
    Ascends,
    Occurrences,
}

impl Defined {
    fn signature(self) -> Signature {
        let item = Type::Variable("'item".into());
        let list = |of: Type| Type::Sequence(SequenceKind::Chain, Box::new(of));
        let (name, parameters, returns) = match self {
            Self::Factorial => ("factorial", vec![Type::Int], Type::Int),
            Self::Gcd => ("gcd", vec![Type::Int, Type::Int], Type::Int),
            Self::Ascends => ("sorted", vec![list(Type::Int)], Type::Bool),
            Self::Occurrences => ("num_occ", vec![item.clone(), list(item)], Type::Int),
        };
        // A program's own functions are numbered by their place in its text.
        Signature { name: name.into(), id: u32::MAX - 1 - self as u32, parameters, returns }
    }

    fn definition(self, t: &Terms) -> Definition {
        let signature = self.signature();
        let parameter =
            |(at, of): (usize, &Type)| t.symbol(&format!("#argument{at}"), SymbolKind::Input, Some(of.clone()));
        let parameters: Vec<Term> = signature.parameters.iter().enumerate().map(parameter).collect();
        let call = |args: &[Term]| t.make(Head::Call(Box::new(signature.clone())), args);
        let (own, split) = (call(&parameters), |list| (t.is(CONS, list), t.part(CONS, 0, list), t.part(CONS, 1, list)));
        let is = |value| t.equal(own, value);
        let (promise, equation) = match (self, &parameters[..]) {
            (Self::Factorial, &[n]) => {
                let step = t.implies(t.less(Term::ZERO, n), is(t.multiply(n, call(&[t.subtract(n, Term::ONE)]))));
                let first = t.implies(t.equal(n, Term::ZERO), is(Term::ONE));
                (t.implies(t.at_most(Term::ZERO, n), t.less(Term::ZERO, own)), t.and(&[first, step]))
            }
            (Self::Gcd, &[a, b]) => {
                let step =
                    t.choose(t.equal(b, Term::ZERO), t.absolute(a), call(&[b, t.remainder(Rounding::Down, a, b)]));
                let same = [call(&[b, a]), call(&[t.subtract(a, b), b]), step];
                (t.at_most(Term::ZERO, own), t.and(&same.map(is)))
            }
            (Self::Ascends, &[list]) => {
                let ((has_first, first, rest), (has_second, second, _)) = (split(list), split(split(list).2));
                (
                    Term::TRUE,
                    is(t.implies(t.and(&[has_first, has_second]), t.and(&[t.at_most(first, second), call(&[rest])]))),
                )
            }
            (Self::Occurrences, &[item, list]) => {
                let (has_first, first, rest) = split(list);
                let more = t.add(t.choose(t.equal(item, first), Term::ONE, Term::ZERO), call(&[item, rest]));
                (t.at_most(Term::ZERO, own), is(t.choose(has_first, more, Term::ZERO)))
            }
            _ => (Term::TRUE, Term::TRUE),
        };
        Definition { parameters, promise, equation }
    }
}

impl Evaluator<'_> {
    fn defined(&mut self, function: Defined, args: &[Term]) -> Term {
        let (t, signature) = (self.t, function.signature());
        self.trace.background.definitions.entry(signature.id).or_insert_with(|| function.definition(t));
        t.make(Head::Call(Box::new(signature)), args)
    }

    /// That for every value of this type, two things that are computed from it are equal.
    pub(super) fn equal_for_each(&mut self, of: Type, sides: &mut dyn FnMut(&mut Self, Term) -> [Term; 2]) -> Term {
        let t = self.t;
        let value = t.symbol(&format!("value#{}", t.serial()), SymbolKind::Bound, Some(of));
        let [a, b] = sides(self, value);
        t.quantified(Quantifier::ForAll, value, t.equal(a, b))
    }

    pub(super) fn known_function(&mut self, path: &str, args: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        let args: Vec<Term> = args.iter().map(|&arg| self.resolve(arg)).collect();
        let are_whole = |args: &[Term]| args.iter().all(|&x| t.sort(x) == Sort::Int);
        let item_type = |list: Term| if let Type::Sequence(_, item) = t.type_of(list) { Some(*item) } else { None };
        let part = |array: Term, start: Term, stop: Term| {
            t.listing(SequenceKind::Array, t.greatest(&[Term::ZERO, t.subtract(stop, start)]), |at| {
                t.item(array, t.add(start, at))
            })
        };
        Some(match (path, &args[..]) {
            ("math.gcd" | "ml.Gcd.gcd", [_, _]) if are_whole(&args) => self.defined(Defined::Gcd, &args),
            ("math.factorial" | "ml.Fact.fact", &[n]) if are_whole(&args) => {
                self.require_safe(ObligationKind::Raise, t.at_most(Term::ZERO, n), span);
                self.defined(Defined::Factorial, &args)
            }
            // Why3 says nothing of a negative power.
            ("ml.Power.power", &[base, times]) if t.is_negative(times) != Term::TRUE => t.power(base, times),
            ("operator.rshift" | "operator.irshift" | "operator.lshift" | "operator.ilshift", &[x, by])
                if are_whole(&args) =>
            {
                let factor = t.as_int(by).filter(|by| (0..62).contains(by)).map(|by| t.int(1 << by))?;
                let operator =
                    if path.ends_with("rshift") { Operator::Quotient(Rounding::Down) } else { Operator::Multiply };
                self.binary(operator, x, factor, span)
            }
            ("ml.compare", &[a, b]) if are_whole(&args) => {
                t.choose(t.less(a, b), t.int(-1), t.choose(t.less(b, a), Term::ONE, Term::ZERO))
            }
            ("ml.List.for_all" | "ml.List.exists" | "ml.Array.for_all" | "ml.Array.exists", &[test, items])
                if self.specifying && t.items(items).is_none() =>
            {
                let item = t.symbol(&format!("item#{}", t.serial()), SymbolKind::Bound, Some(item_type(items)?));
                let (is_there, passes) =
                    (self.binary(Operator::In, item, items, span), self.call_with(test, &[item], span));
                match path.ends_with("for_all") {
                    true => t.quantified(Quantifier::ForAll, item, t.implies(is_there, t.truth(passes))),
                    false => t.quantified(Quantifier::Exists, item, t.and(&[is_there, t.truth(passes)])),
                }
            }
            ("ml.ArraySum.sum", &[array, start, stop]) => t.fold(Fold::Sum, part(array, start, stop)),
            ("ml.IntArraySorted.sorted", &[array]) => self.ascends(array),
            ("ml.IntArraySorted.sorted_sub", &[array, start, stop]) => self.ascends(part(array, start, stop)),
            ("ml.ArrayPermut.permut_all", &[a, b]) => {
                let same =
                    self.equal_for_each(item_type(a)?, &mut |this, value| [a, b].map(|x| this.occurrences(x, value)));
                t.and(&[t.equal(t.length(a), t.length(b)), same])
            }
            ("ml.SortedInt.sorted", [_]) => self.defined(Defined::Ascends, &args),
            ("ml.NumOcc.num_occ", [_, list]) if t.is_chain(*list) => self.defined(Defined::Occurrences, &args),
            ("ml.Permut.permut", &[a, b]) => {
                let of = statproof_logic::term::join(&item_type(a)?, &item_type(b)?)?;
                self.equal_for_each(of, &mut |this, value| {
                    [a, b].map(|x| this.defined(Defined::Occurrences, &[value, x]))
                })
            }
            _ => return None,
        })
    }
}
