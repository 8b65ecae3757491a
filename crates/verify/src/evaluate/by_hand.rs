//! Tests that plain code computes itself, from a distribution's tail, a critical value or random draws.
//!
//! A tail area is not yet a p-value. It becomes one where it is doubled, is given a p-value's name, or is compared
//! with a level.

use statproof_catalogue::{BY_HAND, Design, Math, PERHAPS_BY_HAND, Subject, Summary, Tail, Test, UNLISTED_CHECK};
use statproof_core::{Number, Operator, Span};
use statproof_logic::term::{Contents, Head, Tabular, Term, Terms};
use statproof_logic::trace::EventKind;

use super::Evaluator;
use crate::plain::{PName, p_name};

/// Functions whose use may mean that a file tests something by hand.
pub const TAIL_FUNCTIONS: &[&str] = &[
    "sf", "cdf", "ppf", "isf", "ndtr", "erf", "erfc", "betainc", "stdtr", "chdtrc", "pnorm", "pt", "pchisq", "pf",
    "qnorm", "qt", "qchisq", "qf", "pbinom", "phyper", "ppois",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Function {
    Area,
    Quantile,
    Density,
}

/// A call of one of a distribution's functions.
#[derive(Clone, Copy)]
struct Call<'a> {
    function: Function,
    distribution: &'a str,
    at: Term,
    is_upper: bool,
    name: &'a str,
}

impl Call<'_> {
    fn is_symmetric(&self) -> bool {
        matches!(self.distribution, "norm" | "t" | "")
    }
}

/// A multiple of the area beyond a statistic.
struct Area<'a> {
    call: Call<'a>,
    /// Whether the tail is the one that the statistic lies in, whichever that is.
    is_folded: bool,
    factor: Number,
}

/// The `x` of `abs(x)`.
pub fn without_absolute(t: &Terms, value: Term) -> Option<Term> {
    match t.view(value) {
        (Head::Greatest, &[a, b]) if t.negate(a) == b => Some(a),
        _ => None,
    }
}

/// Whether this can hardly be anything but a significance level.
pub fn is_level(t: &Terms, value: Term) -> bool {
    match t.head(value) {
        Head::Number(level) => [20, 100].iter().any(|&over| *level == Number::ratio(1, over)),
        head => matches!(head, Head::Symbol(symbol) if matches!(symbol.name.as_str(), "alpha" | "self.alpha")),
    }
}

impl<'a> Evaluator<'a> {
    fn distribution_call(&self, value: Term) -> Option<Call<'a>> {
        let t = self.t;
        let (Head::Apply(path), args) = t.view(value) else { return None };
        let (distribution, method, args) = match path.rsplit_once('.')? {
            ("r", name) if TAIL_FUNCTIONS.contains(&name) => {
                (&name[1..], if name.starts_with('p') { "cdf" } else { "ppf" }, args)
            }
            ("method", method) => {
                let frozen = if let Head::Apply(made) = t.head(*args.first()?) { made.as_str() } else { "" };
                (frozen.strip_prefix("scipy.stats.").unwrap_or_default(), method, &args[1..])
            }
            ("scipy.special", "ndtr") => ("norm", "cdf", args),
            (home, method) => (home.strip_prefix("scipy.stats.")?, method, args),
        };
        let (function, is_upper) = match method {
            "cdf" | "sf" => (Function::Area, method == "sf"),
            "ppf" | "isf" => (Function::Quantile, method == "isf"),
            "pdf" => (Function::Density, false),
            _ => return None,
        };
        let named = |wanted: &dyn Fn(&str) -> bool| {
            args.iter()
                .find_map(|&arg| matches!(t.head(arg), Head::Construct(name) if wanted(name)).then(|| t.args(arg)[0]))
        };
        let at = named(&|name| matches!(name, "x" | "q" | "p" | "k")).or(args.first().copied())?;
        let is_upper = is_upper || named(&|name| name.starts_with("low")) == Some(Term::FALSE);
        let name = path.trim_start_matches("scipy.stats.").trim_start_matches("method.").trim_start_matches("r.");
        Some(Call { function, distribution, at, is_upper, name })
    }

    fn area(&self, value: Term) -> Option<Area<'a>> {
        let t = self.t;
        let (inner, factor, constant) = match t.view(value) {
            (Head::Sum(coefficients), &[inner]) => (inner, coefficients[0].clone(), coefficients[1].clone()),
            _ => (value, Number::ONE, Number::ZERO),
        };
        let mut call = self.distribution_call(inner).filter(|call| call.function == Function::Area)?;
        let is_complement = factor.is_negative();
        (constant == if is_complement { factor.abs() } else { Number::ZERO }).then_some(())?;
        call.is_upper ^= is_complement;
        let (above, below) = (without_absolute(t, call.at), without_absolute(t, t.negate(call.at)));
        if let Some(statistic) = above.or(below) {
            (call.is_upper == above.is_some()).then_some(())?;
            call.at = statistic;
        }
        // The area beyond a critical value is a level or a power.
        let is_quantile = |part: Term| self.distribution_call(part).is_some_and(|x| x.function == Function::Quantile);
        (!t.any_part(call.at, is_quantile)).then(|| Area {
            is_folded: above.or(below).is_some() && call.is_symmetric(),
            call,
            factor: factor.abs(),
        })
    }

    /// The p-value of a statistic: that of its own test, where a library gave it.
    fn p_value_of(&mut self, entry: &'static Test, call: Call, tail: Tail, span: Span) -> Term {
        let t = self.t;
        let is_variance = |&part: &Term| match t.head(part) {
            Head::Apply(path) => path.ends_with(".var"),
            head => matches!(head, Head::Summary(Summary::Variance(_))),
        };
        let test = match t.view(call.at) {
            (Head::Statistic, &[test]) => self.with_model_test_noted(test, span),
            (Head::Apply(name), parts) if name == "Divide" && parts.iter().all(is_variance) => {
                self.unlisted_test(&UNLISTED_CHECK, call.at, tail, call.name, span)
            }
            _ => self.unlisted_test(entry, call.at, tail, call.name, span),
        };
        t.p_value(test, tail, 0)
    }

    /// Reading the statistic of a model's term runs no test, but judging it does.
    fn with_model_test_noted(&mut self, test: Term, span: Span) -> Term {
        if self.t.fit_of(test).is_some() {
            self.add_event(EventKind::Test { test, tail: Tail::Both }, self.t.entry(test).name, span);
        }
        test
    }

    fn area_as_p_value(&mut self, area: Area, is_named: bool, span: Span) -> Option<Term> {
        let Area { call, is_folded, factor } = area;
        let is_doubled = factor == Number::from(2);
        (is_doubled || factor.is_one()).then_some(())?;
        let tail = match call.is_upper {
            _ if is_doubled || is_folded => Tail::Both,
            true if !call.is_symmetric() => Tail::Both,
            true => Tail::Greater,
            false => Tail::Less,
        };
        let is_only_for_tests = matches!(call.distribution, "t" | "chi2" | "chisq" | "f" | "hypergeom" | "hyper");
        let entry = if is_named || is_doubled || is_folded || is_only_for_tests { &BY_HAND } else { &PERHAPS_BY_HAND };
        let share = if is_folded && !is_doubled { Number::ratio(1, 2) } else { Number::ONE };
        let t = self.t;
        let each = |this: &mut Self, at: Term| t.scale(this.p_value_of(entry, Call { at, ..call }, tail, span), &share);
        Some(match t.view(call.at) {
            (Head::Sequence(kind), items) => {
                t.sequence(*kind, &self.flat_map(items, span, &mut |this, at| vec![each(this, at)]))
            }
            _ => each(self, call.at),
        })
    }

    /// The result of a multiplication, as a p-value if it is twice a tail area.
    pub(super) fn doubled_tail(&mut self, product: Term, span: Span) -> Term {
        let area = self.lenient.then(|| self.area(product)).flatten();
        let doubled = area.filter(|area| area.factor == Number::from(2) && area.call.is_symmetric());
        doubled.and_then(|area| self.area_as_p_value(area, false, span)).unwrap_or(product)
    }

    /// A value that is stored under this name, as a p-value if the name says so and it is computed like one.
    pub(super) fn named_p_value(&mut self, name: &str, value: Term, span: Span) -> Term {
        let t = self.t;
        let is_computed = matches!(
            t.head(value),
            Head::Apply(_) | Head::Sum(_) | Head::Product | Head::If | Head::Least | Head::Summary(_) | Head::Opaque(_)
        );
        let is_part = matches!(t.head(value), Head::Index | Head::Field(_) | Head::Table(Tabular::Column));
        let Some(kind) = (self.lenient && (is_computed || is_part)).then(|| p_name(name)).flatten() else {
            return value;
        };
        if is_part {
            return self.foreign_p_value(value, kind, span).unwrap_or(value);
        }
        let is_tail = |part: Term| match t.head(part) {
            Head::Apply(path) => {
                path.rsplit('.').next().is_some_and(|name| TAIL_FUNCTIONS.contains(&name))
                    && self.distribution_call(part).is_none_or(|call| call.function == Function::Area)
            }
            _ => false,
        };
        if let Some(area) = self.area(value) {
            return self.area_as_p_value(area, kind == PName::Explicit, span).unwrap_or(value);
        }
        if *t.head(value) == Head::If && t.args(value)[1..].iter().any(|&branch| self.area(branch).is_some()) {
            return self.each_alternative(value, &mut |this, branch| this.named_p_value(name, branch, span));
        }
        let is_drawn = |part: Term| matches!(t.head(part), Head::Observation(origin) if origin.what == "a random draw");
        let is_share = || {
            !matches!(t.head(value), Head::Opaque(_) | Head::If)
                && t.any_part(value, |part| *t.head(part) == Head::Positive && t.any_part(part, is_drawn))
        };
        let entry = match kind {
            _ if t.has(value, Contents::TEST) || self.distribution_call(value).is_some() => return value,
            PName::Explicit if t.any_part(value, is_tail) || is_share() => &BY_HAND,
            PName::Letter if t.any_part(value, is_tail) => &PERHAPS_BY_HAND,
            _ => return self.foreign_p_value(value, kind, span).unwrap_or(value),
        };
        t.p_value(self.unlisted_test(entry, value, Tail::Both, name, span), Tail::Both, 0)
    }

    /// `small < large` in terms of a test, where one side is a tail area, a critical value, or a statistic that stands
    /// where its p-value should.
    pub(super) fn compared_by_hand(&mut self, operator: Operator, a: Term, b: Term, span: Span) -> Option<[Term; 2]> {
        let t = self.t;
        let (small, large) = match operator {
            Operator::Less | Operator::LessEqual if self.lenient => (a, b),
            Operator::Greater | Operator::GreaterEqual if self.lenient => (b, a),
            _ => return None,
        };
        if let Some(signs) = self.signs_of_critical_value(small, large) {
            return Some(signs);
        }
        [(small, large, true), (large, small, false)].into_iter().find_map(|(value, bound, is_below)| {
            let (judged, level, is_small) = match is_level(t, bound) {
                true => (self.judged_as_p_value(value, span)?, bound, is_below),
                false => {
                    let (p, level, is_upper) = self.against_critical_value(value, bound, span)?;
                    (p, level, is_upper != is_below)
                }
            };
            Some(if is_small { [judged, level] } else { [level, judged] })
        })
    }

    /// Comparing a critical value with 0 only asks which tail it is for. Gives numbers in the same order as the two.
    fn signs_of_critical_value(&self, small: Term, large: Term) -> Option<[Term; 2]> {
        let t = self.t;
        let sign = |side: Term| {
            let call =
                self.distribution_call(side).filter(|it| it.function == Function::Quantile && it.is_symmetric())?;
            Some(t.int(if (*t.as_number(call.at)? > Number::ratio(1, 2)) != call.is_upper { 1 } else { -1 }))
        };
        match (small, large) {
            (Term::ZERO, _) => Some([small, sign(large)?]),
            (_, Term::ZERO) => Some([sign(small)?, large]),
            _ => None,
        }
    }

    fn judged_as_p_value(&mut self, value: Term, span: Span) -> Option<Term> {
        let t = self.t;
        if let Some(area) = self.area(value) {
            return self.area_as_p_value(area, false, span);
        }
        if let Some(p_values) = self.column_of_terms(value, span).or_else(|| self.result_as_p_value(value, span)) {
            return Some(p_values);
        }
        let is_spread = |part: Term| match t.head(part) {
            Head::Apply(path) => ["std", "sem", "sd"].iter().any(|name| path.ends_with(name)),
            head => matches!(head, Head::Math(Math::Sqrt) | Head::Summary(Summary::StandardDeviation(_))),
        };
        let name = match t.view(without_absolute(t, value).unwrap_or(value)) {
            _ if t.has(value, Contents::TEST) || t.table_of(value).is_some() => return None,
            (Head::Apply(name), &[gap, spread])
                if name == "Divide" && matches!(t.head(gap), Head::Sum(_)) && t.any_part(spread, is_spread) =>
            {
                "the test by hand"
            }
            _ => self.distribution_call(value).filter(|call| call.function == Function::Density)?.name,
        };
        Some(t.make(Head::Statistic, &[self.unlisted_test(&PERHAPS_BY_HAND, value, Tail::Both, name, span)]))
    }

    /// The p-value of a statistic, the level of a critical value, and whether it is large values that pass it.
    fn against_critical_value(&mut self, value: Term, bound: Term, span: Span) -> Option<(Term, Term, bool)> {
        let t = self.t;
        matches!(t.head(bound), Head::Apply(_) | Head::Sum(_) | Head::Greatest | Head::Number(_)).then_some(())?;
        let statistic = without_absolute(t, value).unwrap_or(value);
        let is_own = *t.head(statistic) == Head::Statistic;
        if let Some(typed) = t.as_number(bound) {
            let is_computed =
                matches!(t.head(statistic), Head::Apply(_) | Head::Product) && t.table_of(value).is_none();
            if is_computed
                && self.repetitions.is_empty()
                && !t.has(value, Contents::TEST)
                && *typed == Number::ratio(196, 100)
            {
                let test = self.unlisted_test(&PERHAPS_BY_HAND, statistic, Tail::Both, "the test by hand", span);
                return Some((t.p_value(test, Tail::Both, 0), t.number(Number::ratio(1, 20)), true));
            }
            let test = *t.args(statistic).first().filter(|_| is_own && *typed > Number::ratio(8, 5))?;
            if t.fit_of(test).is_some() && statistic != value && *typed == Number::ratio(196, 100) {
                let test = self.with_model_test_noted(test, span);
                return Some((t.p_value(test, Tail::Both, 0), t.number(Number::ratio(1, 20)), true));
            }
            let entry = t.entry(test);
            let grows_with_evidence =
                entry.subject == Subject::Mean || matches!(entry.design, Design::Table | Design::Counts);
            // Only 1.96 tells its level. Any other is taken as one that calls for no correction.
            let level = Number::ratio(1, if *typed == Number::ratio(196, 100) { 20 } else { 10_000 });
            return (grows_with_evidence && entry.symmetric == (statistic != value))
                .then(|| (t.p_value(test, Tail::Both, 0), t.number(level), true));
        }
        let (quantile, is_negated) = match t.view(bound) {
            (Head::Sum(coefficients), &[inner]) if coefficients[1].is_zero() && t.negate(inner) == bound => {
                (inner, true)
            }
            _ => (without_absolute(t, bound).unwrap_or(bound), false),
        };
        let call = self.distribution_call(quantile).filter(|call| call.function == Function::Quantile)?;
        let holds_p_value = t.any_part(value, |part| matches!(t.head(part), Head::PValue(..) | Head::Adjusted(_)));
        (is_own || !holds_p_value && t.table_of(value).is_none()).then_some(())?;
        let is_told = t.as_number(call.at).is_some() || matches!(t.head(call.at), Head::Sum(_));
        (is_told || !call.is_symmetric()).then_some(())?;
        let is_high = if is_told { t.linear(call.at).constant >= Number::ratio(1, 2) } else { !call.is_upper };
        let beyond = if is_high { t.subtract(Term::ONE, call.at) } else { call.at };
        let is_upper = (is_high != call.is_upper || quantile != bound && !is_negated) != is_negated;
        let (tail, level) = match is_upper {
            true if statistic != value => (Tail::Both, t.scale(beyond, &Number::from(2))),
            true if !call.is_symmetric() => (Tail::Both, beyond),
            true => (Tail::Greater, beyond),
            false => (Tail::Less, beyond),
        };
        Some((self.p_value_of(&PERHAPS_BY_HAND, Call { at: statistic, ..call }, tail, span), level, is_upper))
    }
}
