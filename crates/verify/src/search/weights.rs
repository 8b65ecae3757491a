//! Guesses how a union shares the error rate: from the shape of the claimed p-value, or else evenly.

use rustc_hash::FxHashMap;
use statproof_core::Number;
use statproof_logic::kernel::{Beliefs, Claim, Proof, Use};
use statproof_logic::term::{Fold, Head, Term, Terms};
use statproof_logic::theory::Scope;

use super::{Candidate, candidates};

/// Guesses kept for one claim.
const MAX_GUESSES: usize = 8;
/// Branches of one claimed p-value that are looked at.
const MAX_BRANCHES: usize = 20_000;

/// Candidates, by number, each with its factor.
type Guess = Vec<(usize, Term)>;

pub fn union(beliefs: &Beliefs, scope: &Scope) -> Option<Proof> {
    let t = scope.theory.terms;
    let accepted =
        |uses: Vec<Vec<Use>>| Some(Proof::Union(uses)).filter(|proof| beliefs.check_bound(scope, proof).is_ok());
    let all: Vec<Vec<Candidate>> = beliefs.claims.iter().map(|claim| candidates(beliefs, scope, claim)).collect();
    let uses = |own: &[Candidate], guess: &Guess| -> Vec<Use> {
        guess.iter().map(|&(at, factor)| Use { evidence: own[at].evidence.clone(), factor }).collect()
    };
    let is_known = |claim: &Claim| scope.proves(claim.hypothesis);
    let guesses = |(claim, own): (&Claim, &Vec<Candidate>)| {
        let guesses = Guesser::new(beliefs, scope, own).guesses(claim.bound, &[]);
        guesses.iter().map(|guess| uses(own, guess)).collect::<Vec<_>>()
    };
    let by_shape: Vec<Vec<Vec<Use>>> = beliefs.claims.iter().zip(&all).map(guesses).collect();
    let nth = |n: usize| by_shape.iter().map(|guesses| guesses[n.min(guesses.len() - 1)].clone()).collect();
    if let Some(proof) = (0..by_shape.iter().map(Vec::len).max().unwrap_or(1)).find_map(|n| accepted(nth(n))) {
        return Some(proof);
    }

    let likeliest = |own: &[Candidate]| {
        (0..own.len()).filter(|&at| at == 0 || own[at - 1].anchor != own[at].anchor).collect::<Vec<_>>()
    };
    let open: Vec<Vec<usize>> = beliefs
        .claims
        .iter()
        .zip(&all)
        .map(|(claim, own)| if is_known(claim) { Vec::new() } else { likeliest(own) })
        .collect();
    let mut blocks: Vec<Term> =
        open.iter().zip(&all).flat_map(|(ats, own)| ats.iter().map(|&at| own[at].member.block)).collect();
    blocks.sort_unstable();
    blocks.dedup();
    let share = t.sum(&blocks.iter().map(|&block| beliefs.copies(t, block)).collect::<Vec<_>>());
    let evenly = open.iter().zip(&all).map(|(ats, own)| uses(own, &ats.iter().map(|&at| (at, share)).collect()));
    accepted(evenly.collect()).or_else(|| {
        let [own] = &all[..] else { return None };
        (0..own.len().min(MAX_GUESSES)).find_map(|at| accepted(vec![uses(own, &vec![(at, Term::ONE)])]))
    })
}

/// The items of a list of unknown length, if the term is this fold of it.
fn folded(t: &Terms, term: Term, fold: Fold) -> Vec<Term> {
    let list = t.args(term).first().filter(|_| *t.head(term) == Head::Fold(fold));
    list.and_then(|&list| t.pieces(list)).into_iter().flatten().map(|item| item.value).collect()
}

struct Guesser<'a> {
    beliefs: &'a Beliefs,
    scope: &'a Scope<'a>,
    candidates: &'a [Candidate],
    by_anchor: FxHashMap<Term, Vec<usize>>,
    branches: usize,
}

impl<'a> Guesser<'a> {
    fn new(beliefs: &'a Beliefs, scope: &'a Scope<'a>, candidates: &'a [Candidate]) -> Self {
        let mut by_anchor: FxHashMap<Term, Vec<usize>> = FxHashMap::default();
        candidates
            .iter()
            .enumerate()
            .for_each(|(at, candidate)| by_anchor.entry(candidate.anchor).or_default().push(at));
        Self { beliefs, scope, candidates, by_anchor, branches: 0 }
    }

    /// At least one guess, the cheapest first. A branch that suggests nothing is left to the kernel.
    fn guesses(&mut self, bound: Term, conditions: &[Term]) -> Vec<Guess> {
        let t = self.scope.theory.terms;
        self.branches += 1;
        t.spend(20 + conditions.len() / 4);
        let mut guesses = self.at_least(bound);
        if self.branches > MAX_BRANCHES
            || t.exhausted()
            || t.as_number(bound).is_some_and(|value| *value >= Number::ONE)
        {
            guesses.clear();
        } else if let Some(parts) = t.alternatives(bound).filter(|_| !self.by_anchor.contains_key(&bound)) {
            let each =
                parts.iter().map(|part| self.guesses(part.value, &[conditions, &[part.guard]].concat())).collect();
            guesses.extend(self.together(each));
        } else if self.scope.theory.is_fixed(bound) {
            guesses =
                conditions.iter().rev().take(MAX_GUESSES).flat_map(|&condition| self.below(condition, bound)).collect();
        }
        if guesses.is_empty() { vec![Guess::new()] } else { self.cheapest(guesses) }
    }

    /// Evidence of which the term is at least a multiple.
    fn at_least(&mut self, term: Term) -> Vec<Guess> {
        let t = self.scope.theory.terms;
        let mut guesses = Vec::new();
        let mut multiples: Vec<(Term, Term)> = Vec::new();
        for (monomial, coefficient) in &t.linear(term).addends {
            let (fixed, varying): (Vec<Term>, Vec<Term>) =
                t.factors(*monomial).into_iter().partition(|&x| self.scope.theory.is_fixed(x));
            let (scale, &[atom]) = (t.scale(t.product(&fixed), coefficient), &varying[..]) else { continue };
            // `(n - 1) * p` is two addends.
            match multiples.iter_mut().rev().take(MAX_GUESSES).find(|known| known.0 == atom) {
                Some(known) => known.1 = t.add(known.1, scale),
                None => multiples.push((atom, scale)),
            }
        }
        let may_be_positive = |scale: Term| {
            let scale = t.linear(scale);
            scale.constant.is_positive() || scale.addends.iter().any(|x| x.1.is_positive())
        };
        for &(ref atom, scale) in multiples.iter().filter(|multiple| may_be_positive(multiple.1)) {
            for &at in self.by_anchor.get(atom).into_iter().flatten() {
                guesses.push(vec![(at, t.scale(scale, &self.candidates[at].ratio))]);
            }
            let items = if *t.head(*atom) == Head::Greatest {
                t.args(*atom).to_vec()
            } else {
                folded(t, *atom, Fold::Greatest)
            };
            for item in items {
                guesses
                    .extend(self.guesses(t.multiply(scale, item), &[]).into_iter().filter(|guess| !guess.is_empty()));
            }
        }
        guesses
    }

    /// Evidence of which a multiple is below the level wherever the condition holds.
    fn below(&mut self, condition: Term, level: Term) -> Vec<Guess> {
        let t = self.scope.theory.terms;
        let parts: Vec<Term> = folded(t, condition, Fold::All)
            .into_iter()
            .chain(t.conjuncts(condition))
            .filter(|&part| part != condition)
            .collect();
        if !parts.is_empty() {
            return parts.iter().flat_map(|&part| self.below(part, level)).collect();
        }
        let options = match t.witnesses(condition) {
            Some(pieces) => pieces.iter().map(|piece| t.and(&[piece.guard, piece.value])).collect(),
            None => t.disjuncts(condition),
        };
        if options != [condition] {
            let each: Vec<Vec<Guess>> = options.into_iter().map(|option| self.below(option, level)).collect();
            // An option that suggests nothing may be one that cannot arise.
            let each: Vec<Vec<Guess>> = each.into_iter().filter(|guesses| !guesses.is_empty()).collect();
            return if each.is_empty() { Vec::new() } else { self.together(each) };
        }
        let decision = |(at, candidate): (usize, &Candidate)| match t.view(candidate.anchor) {
            (Head::If, &[made, p, Term::ONE]) if t.conjuncts(made).contains(&condition) => {
                Some(vec![(at, t.divide(level, p))])
            }
            _ => None,
        };
        let decisions: Vec<Guess> = self.candidates.iter().enumerate().filter_map(decision).collect();
        if !decisions.is_empty() {
            return decisions;
        }
        let slack = match (t.view(condition), t.view(t.not(condition))) {
            ((Head::Positive, &[excess]), _) => excess,
            (_, (Head::Positive, &[excess])) => t.negate(excess),
            _ => return Vec::new(),
        };
        let mut threshold = t.linear(slack);
        // An earlier rejection may pass its share of the level on, so that there are two thresholds to try.
        for &(choice, _) in &threshold.addends {
            if let (Head::If, &[_, a, b]) = t.view(choice)
                && [a, b].iter().all(|&x| t.as_number(x).is_some())
            {
                return [a, b]
                    .into_iter()
                    .flat_map(|x| self.below(t.substitute(condition, &[(choice, x)]), level))
                    .collect();
            }
        }
        threshold.addends.retain(|addend| self.scope.theory.is_fixed(addend.0));
        let threshold = t.of_linear(threshold);
        if t.as_number(threshold).is_some_and(|value| !value.is_positive()) {
            return Vec::new();
        }
        self.at_least(t.multiply(t.divide(level, threshold), t.subtract(threshold, slack)))
    }

    /// One guess from each list, joined.
    fn together(&self, lists: Vec<Vec<Guess>>) -> Vec<Guess> {
        let mut joined = vec![Guess::new()];
        for list in lists {
            if let [only] = &list[..] {
                joined.iter_mut().for_each(|guess| guess.extend(only));
            } else {
                joined =
                    self.cheapest(joined.iter().flat_map(|a| list.iter().map(move |b| [&a[..], b].concat())).collect());
            }
        }
        joined
    }

    fn cheapest(&self, mut guesses: Vec<Guess>) -> Vec<Guess> {
        for guess in &mut guesses {
            guess.sort_unstable();
            guess.dedup();
        }
        guesses.sort_unstable();
        guesses.dedup();
        guesses.sort_by_cached_key(|guess| self.cost(guess).to_bits());
        guesses.truncate(MAX_GUESSES);
        guesses
    }

    /// The share of the error rate that a guess spends; a share that is not a number counts as all of it.
    fn cost(&self, guess: &Guess) -> f64 {
        let t = self.scope.theory.terms;
        let mut shares: FxHashMap<Term, f64> = FxHashMap::default();
        for &(at, factor) in guess {
            let block = self.candidates[at].member.block;
            let share = t.as_number(t.divide(self.beliefs.copies(t, block), factor)).map_or(1.0, Number::to_f64);
            shares.entry(block).and_modify(|most| *most = most.max(share)).or_insert(share);
        }
        shares.values().sum::<f64>().abs()
    }
}
