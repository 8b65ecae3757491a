//! From distributions, real terms and formulas as written to the terms of the logic.

use statproof_core::{Family, Span, Word};
use statproof_logic::term::{Contents, Head, SATISFIES, Sort, Term, Terms};

use super::{chain, data, form};
use crate::evaluate::Evaluator;
use crate::statwhy::vocabulary::{self, Kind};

const FEATURES: [(&str, Word); 7] = [
    ("mean", Word::Mean),
    ("var", Word::Variance),
    ("med", Word::Median),
    ("skew", Word::Skew),
    ("kurtosis", Word::Kurtosis),
    ("quantile", Word::Quantile),
    ("bernoullip", Word::Proportion),
];

/// Each family's constructor and predicate.
const FAMILIES: [(&str, &str, Family); 8] = [
    ("NormalD", "is_normal", Family::Normal),
    ("ExponentialD", "is_exponential", Family::Exponential),
    ("LogisticD", "is_logistic", Family::Logistic),
    ("ContUniformD", "is_uniform", Family::Uniform),
    ("GammaD", "is_gamma", Family::Gamma),
    ("PoissonD", "is_poisson", Family::Poisson),
    ("CategoricalD", "is_categorical", Family::Categorical),
    ("CategoricalD", "is_bernoulli", Family::Bernoulli),
];

/// `mean d`, `quantile d level` and the like.
pub fn feature(t: &Terms, word: Word, distribution: Term, level: Term) -> Term {
    let name = FEATURES.iter().find(|feature| feature.1 == word).map_or("", |feature| feature.0);
    data(t, name, &[distribution, level][..if word == Word::Quantile { 2 } else { 1 }])
}

fn is_quantity(name: &str) -> bool {
    name == "Real" || FEATURES.iter().any(|feature| feature.0 == name)
}

pub fn family_predicate(family: Family) -> Option<&'static str> {
    FAMILIES.iter().find(|known| known.2 == family).map(|known| known.1)
}

/// `Atom (Pred symbol terms)`, in the form that the library's own operator would give.
pub fn atom(t: &Terms, symbol: Term, terms: Term) -> Term {
    let name = match t.as_text(symbol).unwrap_or_default() {
        "eq_p" => "$=^".to_owned(),
        "=!" => "$!=".to_owned(),
        "=^!" => "$!=^".to_owned(),
        word if word.starts_with(char::is_alphabetic) => word.to_owned(),
        operator => format!("${operator}"),
    };
    match t.items(terms) {
        Some(parts) if vocabulary::word(&name) == Some((Kind::Data, parts.len())) => data(t, &name, parts),
        _ => data(t, "Pred", &[symbol, terms]),
    }
}

/// Nested to the left, as the library builds it.
pub fn disjunction(t: &Terms, parts: impl Iterator<Item = Term>) -> Term {
    parts.reduce(|left, right| data(t, "Disj", &[left, right])).unwrap_or_else(|| atom(t, t.text("nil"), chain(t, &[])))
}

/// The value of a `Param` or a `Const`.
pub fn number(t: &Terms, written: Term) -> Term {
    t.on_branches(written, &|written| match form(t, written) {
        ("Const", &[value]) => value,
        ("Param", &[name]) if let Some(name) = t.as_text(name) => t.parameter(name),
        _ => t.make(Head::Identity, &[written]),
    })
}

/// The parameters of a distribution whose constructor and all of whose parameters are written out.
pub fn parameters(t: &Terms, distribution: Term) -> Option<(Family, &[Term])> {
    match form(t, distribution) {
        ("CategoricalD", &[list]) => t
            .items(list)
            .map(|chances| (if chances.len() == 1 { Family::Bernoulli } else { Family::Categorical }, chances)),
        (name, parts) => FAMILIES.iter().find(|family| family.0 == name).map(|family| (family.2, parts)),
    }
}

impl Evaluator<'_> {
    pub(super) fn population(&mut self, distribution: Term) -> Term {
        let t = self.t;
        if let Some(&population) = self.dialect.populations.get(&distribution) {
            return population;
        }
        let (family, written) = parameters(t, distribution).unwrap_or((Family::Unknown, &[]));
        let values: Vec<Term> = written.iter().map(|&parameter| number(t, parameter)).collect();
        let name = match (self.labels.get(&distribution), form(t, distribution)) {
            (Some(label), _) => label.as_str(),
            (_, ("UnknownD", &[name])) => t.as_text(name).unwrap_or("UnknownD"),
            (_, (name @ ("uniform_pv" | "significant_pv"), _)) => name,
            _ => family.name(),
        };
        let population =
            t.population(family, name, &values, if values.is_empty() { distribution } else { Term::NOTHING });
        self.dialect.populations.insert(distribution, population);
        population
    }

    pub(super) fn is_known(&self, distribution: Term) -> Term {
        let t = self.t;
        let kinds = parameters(t, distribution).map(|(_, parts)| parts.iter().map(|&part| form(t, part).0));
        match kinds.map(Vec::from_iter) {
            Some(kinds) if !kinds.contains(&"") => kinds.iter().all(|&kind| kind == "Const").into(),
            _ if form(t, distribution).0 == "UnknownD" => Term::FALSE,
            _ => t.truth(self.apply("is_known", &[distribution])),
        }
    }

    fn remembered(&mut self, written: Term, read: impl FnOnce(&mut Self) -> Term) -> Term {
        if let Some(&meaning) = self.record.dialect.meanings.get(&written) {
            return meaning;
        }
        let meaning = read(self);
        self.record.dialect.meanings.insert(written, meaning);
        meaning
    }

    fn quantity(&mut self, written: Term, span: Span) -> Term {
        match is_quantity(form(self.t, written).0) {
            true => self.remembered(written, |this| this.read_quantity(written, span)),
            false => self.read_quantity(written, span),
        }
    }

    fn read_quantity(&mut self, written: Term, span: Span) -> Term {
        let t = self.t;
        match (t.view(written), form(t, written)) {
            ((Head::If, &[condition, a, b]), _) => t.choose(condition, self.quantity(a, span), self.quantity(b, span)),
            (_, ("Real", &[value])) => number(t, value),
            (_, (name, [distribution, level @ ..])) if let Some(&(_, word)) = FEATURES.iter().find(|x| x.0 == name) => {
                t.feature(word, &[&[self.population(*distribution)], level].concat())
            }
            ((Head::Symbol(_), _), _) => t.make(Head::Identity, &[written]),
            _ => self.opaque("a value that is not a `real_term`; a number needs `const_term`", span, &[written]),
        }
    }

    /// `world |= formula`. Of any world but the actual one nothing is known.
    pub(super) fn satisfies(&mut self, world: Term, formula: Term, span: Span) -> Term {
        match form(self.t, world) {
            ("World", &[history, values]) if form(self.t, values).0 == "interp" => self.meaning(formula, history, span),
            _ => self.t.truth(self.apply(SATISFIES, &[world, formula])),
        }
    }

    pub(super) fn meaning(&mut self, formula: Term, history: Term, span: Span) -> Term {
        let (name, parts) = form(self.t, formula);
        let is_known =
            |part: &Term| self.record.dialect.meanings.get(part).is_some_and(|&x| self.t.sort(x) == Sort::Bool);
        let is_atom = name.starts_with('$') || name.starts_with(char::is_lowercase) && !is_quantity(name);
        if is_atom || matches!(name, "Possible" | "Not") && parts.iter().all(is_known) {
            self.remembered(formula, |this| this.read_formula(formula, history, span))
        } else {
            self.read_formula(formula, history, span)
        }
    }

    fn read_formula(&mut self, formula: Term, history: Term, span: Span) -> Term {
        let t = self.t;
        t.spend(1);
        let (name, parts) = form(t, formula);
        let mut of = |part: Term| self.meaning(part, history, span);
        match (name, parts) {
            _ if t.exhausted() => Term::FALSE,
            ("Not", &[inner]) => t.not(of(inner)),
            ("Disj" | "Conj", _) => {
                let (mut operands, mut rest) = (Vec::new(), formula);
                while let (same, &[left, right]) = form(t, rest)
                    && same == name
                {
                    operands.push(right);
                    rest = left;
                }
                let operands: Vec<Term> = [rest].into_iter().chain(operands.into_iter().rev()).map(of).collect();
                if name == "Disj" { t.or(&operands) } else { t.and(&operands) }
            }
            ("Impl", &[a, b]) => t.implies(of(a), of(b)),
            ("Equiv", &[a, b]) => t.iff(of(a), of(b)),
            ("Possible", &[inner]) => t.possible(of(inner)),
            ("Know", &[inner]) => t.known(of(inner)),
            ("StatTau", &[p, hypothesis]) => self.by_history(p, hypothesis, history, span),
            ("StatB", &[p, hypothesis]) => self.belief(p, hypothesis, history, span),
            ("$<" | "$>" | "$<=" | "$>=" | "$=" | "$!=", &[a, b]) => {
                let (a, b) = (self.quantity(a, span), self.quantity(b, span));
                match name {
                    "$<" => t.less(a, b),
                    "$>" => t.less(b, a),
                    "$<=" => t.at_most(a, b),
                    "$>=" => t.at_most(b, a),
                    "$=" => t.equal(a, b),
                    _ => t.not(t.equal(a, b)),
                }
            }
            _ => match (self.about_populations(name, parts), t.view(formula)) {
                (Some(meaning), _) => meaning,
                (_, (Head::If, &[condition, a, b])) => {
                    t.choose(condition, self.meaning(a, history, span), self.meaning(b, history, span))
                }
                (_, (Head::Symbol(_), _)) => t.truth(formula),
                _ if matches!(name, "Pred" | "sit") || t.has(formula, Contents::OPAQUE) => {
                    t.truth(self.apply("holds", &[formula]))
                }
                _ => {
                    self.gap(span, "this is not a formula; a comparison after `|=` needs parentheses");
                    t.truth(self.opaque("a value that is not a formula", span, &[]))
                }
            },
        }
    }

    fn about_populations(&mut self, name: &str, distributions: &[Term]) -> Option<Term> {
        let t = self.t;
        let populations: Vec<Term> = distributions.iter().map(|&distribution| self.population(distribution)).collect();
        let variance = |population| t.feature(Word::Variance, &[population]);
        Some(match (name, &populations[..]) {
            ("$=^", &[a, b]) => t.same_distribution(a, b),
            ("$!=^", &[a, b]) => t.not(t.same_distribution(a, b)),
            ("$<^", &[a, b]) | ("$>^", &[b, a]) => t.below(a, b),
            ("$<=^", &[a, b]) | ("$>=^", &[b, a]) => t.not(t.exceeds(a, b)),
            ("eq_variance", &[a, b]) => t.known(t.equal(variance(a), variance(b))),
            ("independent_dist", _) => t.not(t.property(Word::Dependent, &populations)),
            ("is_continuous", _) => t.property(Word::Continuous, &populations),
            ("is_discrete", &[one]) => match t.family(one).0.is_continuous() {
                Some(continuous) => (!continuous).into(),
                None => t.and(&[t.not(t.property(Word::Continuous, &[one])), t.truth(self.apply(name, &[one]))]),
            },
            ("check_variance", &[one]) => match form(t, distributions[0]) {
                ("NormalD", &[_, spread]) if let kind @ ("Const" | "Param") = form(t, spread).0 => {
                    (kind == "Const").into()
                }
                _ => t.truth(self.apply(name, &[variance(one)])),
            },
            ("is_categorical", &[one]) if t.family(one).0 == Family::Bernoulli => Term::TRUE,
            ("is_bernoulli", &[one]) if t.family(one).0 == Family::Categorical => Term::FALSE,
            (_, &[one]) => t.in_family(FAMILIES.iter().find(|family| family.1 == name)?.2, one),
            _ => return None,
        })
    }
}
