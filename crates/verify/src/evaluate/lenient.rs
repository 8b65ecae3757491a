//! Guesses that are right for nearly all plain code, and that no proof may rest on.

use statproof_catalogue::{GRANGER, Tail};
use statproof_core::{SequenceKind, Span};
use statproof_logic::term::{Head, Term};
use statproof_logic::trace::EventKind;

use super::{Evaluator, Given};

/// A result with more lags than this is not listed lag by lag.
const MAX_LAGS: i64 = 30;

impl Evaluator<'_> {
    /// What something that is not understood gives. A decorator gives back its function. Only what maps or sorts
    /// calls the functions that it is given.
    pub(super) fn harmless_call(&mut self, why: &str, values: &[Term], span: Span) -> Term {
        let is_named = |value: Term| matches!(self.t.head(value), Head::Closure(at) if !self.closures[*at as usize].function.name.is_empty());
        let repeats = ["apply", "map", "agg", "transform", "sort", "min", "max"].iter().any(|word| why.contains(word));
        match *values {
            [function] | [_, function] if is_named(function) && !repeats => function,
            _ => {
                let results = if repeats { self.call_back(values, span) } else { Vec::new() };
                // A library's own function with an option that is not modelled still passes its items on.
                let passes_on = repeats || why.ends_with("with these arguments");
                let parts = [values, &results].concat();
                if passes_on { self.holder(why, span, &parts) } else { self.opaque(why, span, &parts) }
            }
        }
    }

    /// `object.name(...)`, where just one class of the program has such a method.
    pub(super) fn own_method(&mut self, object: Term, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        (self.lenient && matches!(self.t.head(object), Head::Symbol(_) | Head::Opaque(_))).then_some(())?;
        let is_member = |member: &str| member.strip_suffix(name).is_some_and(|class| class.ends_with('.'));
        let mut methods = self.closures.iter().enumerate().filter(|(_, closure)| is_member(&closure.function.name));
        let ((at, closure), None) = (methods.next()?, methods.next()) else { return None };
        let takes_object =
            closure.function.params.first().is_some_and(|param| matches!(param.name.as_str(), "self" | "cls"));
        (!self.knows(&format!("method.{name}"))).then_some(())?;
        let arguments = takes_object.then(|| object.into()).into_iter().chain(arguments.iter().cloned()).collect();
        Some(self.call(self.t.make(Head::Closure(at as u32), &[]), arguments, span))
    }

    /// statsmodels' `grangercausalitytests`: for each lag, four versions of one test.
    pub(super) fn granger(&mut self, path: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let name = path.rsplit('.').next().filter(|&name| self.lenient && name == GRANGER.name)?;
        let [series, lags, ..] = arguments else { return None };
        let (series, lags) = (self.resolve(series.value), self.resolve(lags.value));
        let lags = match t.as_int(lags) {
            Some(most) if most <= MAX_LAGS => (1..=most).map(|lag| t.int(lag)).collect(),
            _ if t.items(lags).is_some() => t.args(lags).to_vec(),
            _ => self.iterate(t.make(Head::Range, &[Term::ZERO, lags, Term::ONE]), span),
        };
        let results = self.flat_map(&lags, span, &mut |this, lag| {
            let test =
                t.make(Head::Test(&GRANGER), &[t.tuple(&[series]), lag, Term::NOTHING, t.tuple(&[]), Term::NOTHING]);
            this.add_event(EventKind::Test { test, tail: Tail::Both }, name, span);
            let row = t.tuple(&[t.make(Head::Statistic, &[test]), t.p_value(test, Tail::Both, 0), lag]);
            let versions =
                ["ssr_ftest", "ssr_chi2test", "lrtest", "params_ftest"].map(|version| [t.text(version), row]);
            vec![t.tuple(&[t.make(Head::Mapping, versions.as_flattened()), Term::NOTHING])]
        });
        Some(match lags.iter().all(|&lag| t.is_single(lag)) {
            true => t.make(
                Head::Mapping,
                &lags.iter().zip(results).flat_map(|(&lag, result)| [lag, result]).collect::<Vec<_>>(),
            ),
            false => self.holder("the result for each lag", span, &[t.sequence(SequenceKind::List, &results)]),
        })
    }
}
