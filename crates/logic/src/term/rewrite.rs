//! Replacing parts of terms.

use rustc_hash::FxHashMap;
use statproof_core::Quantifier;

use super::{Contents, Head, Linear, Sorting, SymbolKind, Term, Terms};

impl Terms {
    /// The term with each left side replaced by its right side, and normalised again.
    pub fn substitute(&self, term: Term, replacements: &[(Term, Term)]) -> Term {
        let Some(oldest) = replacements.iter().map(|pair| pair.0).min() else { return term };
        self.substitute_memoised(term, replacements, oldest, &mut replacements.iter().copied().collect())
    }

    fn substitute_memoised(
        &self,
        term: Term,
        replacements: &[(Term, Term)],
        oldest: Term,
        done: &mut FxHashMap<Term, Term>,
    ) -> Term {
        // A term is newer than its parts.
        if term < oldest {
            return term;
        }
        if let Some(&result) = done.get(&term) {
            return result;
        }
        let (head, args) = self.view(term);
        let result = if matches!(head, Head::Each | Head::Quantified(_))
            && let free = self.without_mention_of(args[0], replacements)
            && free.len() < replacements.len()
        {
            self.substitute(term, &free)
        } else {
            let parts: Vec<Term> =
                args.iter().map(|&arg| self.substitute_memoised(arg, replacements, oldest, done)).collect();
            match head {
                _ if parts == args => term,
                Head::Each if self.may_capture(term, replacements) => self.substitute_in_run(args, replacements),
                _ => self.rebuild(head, &parts),
            }
        };
        self.spend(1);
        done.insert(term, result);
        result
    }

    /// Whether a position that is free in a run may turn into the one that the run binds.
    fn may_capture(&self, run: Term, replacements: &[(Term, Term)]) -> bool {
        let brings_positions = replacements.iter().any(|&(old, new)| old != new && self.has(new, Contents::POSITION));
        brings_positions || !self.free_positions(run).is_empty()
    }

    fn substitute_in_run(&self, run: &[Term], replacements: &[(Term, Term)]) -> Term {
        let (&Head::Position(number), &[count]) = self.view(run[0]) else { return self.make(Head::Each, run) };
        let new = self.make(Head::Position(self.serial()), &[self.substitute(count, replacements)]);
        let items = self.substitute(self.tuple(&run[1..]), &[replacements, &[(run[0], new)]].concat());
        self.each_renamed(new, number, self.args(items))
    }

    /// The formula with the type variables of its quantifiers filled in.
    pub fn retyped(&self, term: Term, instance: &super::Instance) -> Term {
        match self.view(term) {
            _ if !self.has(term, Contents::BOUND) || self.exhausted() => term,
            (Head::Symbol(x), _) => self.symbol(&x.name, x.kind, x.annotation.as_ref().map(|of| instance.apply(of))),
            (head, args) => {
                self.rebuild(head, &args.iter().map(|&arg| self.retyped(arg, instance)).collect::<Vec<_>>())
            }
        }
    }

    /// The replacements that still apply under a binder of this variable.
    fn without_mention_of(&self, variable: Term, replacements: &[(Term, Term)]) -> Vec<(Term, Term)> {
        replacements.iter().copied().filter(|pair| !self.mentions(pair.0, variable)).collect()
    }

    /// A quantified formula. Its variable is renamed by the number of quantifiers inside it, so that formulas that
    /// differ only in such names are one term.
    pub fn quantified(&self, quantifier: Quantifier, variable: Term, body: Term) -> Term {
        let (Head::Symbol(symbol), true) = (self.head(variable), self.mentions(body, variable)) else { return body };
        let mut inner = 0;
        self.walk(&[body], |part| {
            inner += usize::from(matches!(self.head(part), Head::Quantified(_)));
            self.has(part, Contents::BOUND)
        });
        let renamed = self.symbol(&format!("x{inner}"), SymbolKind::Bound, symbol.annotation.clone());
        self.make(Head::Quantified(quantifier), &[renamed, self.substitute(body, &[(variable, renamed)])])
    }

    pub fn mentions(&self, term: Term, part: Term) -> bool {
        let mut found = false;
        self.walk(&[term], |inner| {
            found |= inner == part;
            !found && inner > part
        });
        found
    }

    /// A term of this head, through the head's normalising constructor.
    pub fn rebuild(&self, head: &Head, args: &[Term]) -> Term {
        match (head, args) {
            (Head::Sum(coefficients), _) => {
                let constant = Linear { constant: coefficients[args.len()].clone(), ..Linear::default() };
                let mut addends: Vec<Term> = args.iter().zip(coefficients).map(|(&x, c)| self.scale(x, c)).collect();
                addends.push(self.of_linear(constant));
                self.sum(&addends)
            }
            (Head::Product, _) => self.product(args),
            (Head::Inverse, &[x]) => self.inverse(x),
            (Head::Power, &[base, exponent]) => self.power(base, exponent),
            (Head::Least, _) => self.least(args),
            (Head::Greatest, _) => self.greatest(args),
            (Head::Floor, &[x]) => self.floor(x),
            (Head::Round, &[x]) => self.round(x),
            (Head::Quotient(rounding), &[a, b]) => self.quotient(*rounding, a, b),
            (Head::Positive, &[x]) => self.positive(self.linear(x)),
            (Head::Zero, &[x]) => self.zero(self.linear(x)),
            (Head::Equal, &[a, b]) => self.equal(a, b),
            (Head::Not, &[x]) => self.not(x),
            (Head::And, _) => self.and(args),
            (Head::Or, _) => self.or(args),
            (Head::If, &[condition, a, b]) => self.choose(condition, a, b),
            (Head::Truth, &[x]) => self.truth(x),
            (Head::Size, &[x]) if *self.head(x) == Head::If => self.on_branches(x, &|x| self.make(Head::Size, &[x])),
            (Head::Length, &[x]) => self.length(x),
            (Head::Index, &[whole, at])
                if self.sort(at) == super::Sort::Int && self.item_in_range(whole, at).is_some() =>
            {
                self.item(whole, at)
            }
            (Head::Field(name), &[whole])
                if let (Head::Record { names, .. }, parts) = self.view(whole)
                    && let Some(at) = names.iter().position(|field| field == name) =>
            {
                parts[at]
            }
            (Head::Order, &[keys, ties, at]) => self.order(Sorting { keys, ties }, at),
            (Head::Rank, &[keys, ties, at]) => self.rank(Sorting { keys, ties }, at),
            (Head::Is(constructor), &[x]) => self.is(constructor, x),
            (Head::Part(constructor, at), &[x]) => self.part(constructor, *at, x),
            (Head::Construct(name), &[first, rest]) if name == super::CONS => self.cons(first, rest),
            (Head::List(super::ListFunction::Append), &[a, b]) => self.append(a, b),
            (Head::Fold(fold), &[x]) => self.fold(*fold, x),
            (Head::Sequence(kind), _) => self.sequence(*kind, &self.present_items(args)),
            (Head::Feature(word), _) => self.feature(*word, args),
            (Head::InFamily(family), &[population]) => self.in_family(*family, population),
            (Head::Property(word), _) => self.property(*word, args),
            (Head::Below, &[a, b]) => self.below(a, b),
            _ => self.make(head.clone(), args),
        }
    }
}
