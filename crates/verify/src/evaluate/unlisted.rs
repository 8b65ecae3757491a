//! Library tests that the catalogue does not describe, or not with these arguments. In plain code their p-values are
//! still followed.

use statproof_catalogue::{
    Design, Entry, GRANGER, Gives, Tail, Test, UNLISTED_ADJUSTED, UNLISTED_CHECK, UNLISTED_TEST, Unlisted, unlisted_at,
};
use statproof_core::{Number, Operator, SequenceKind, Span, is_among};
use statproof_logic::term::{Contents, Head, RESULT_PART, Term, TestParts};
use statproof_logic::trace::EventKind;

use super::calls::values;
use super::{Evaluator, Given};

/// lifelines' model, whose summary has a column of p-values.
pub const COX: &str = "CoxPHFitter";

impl Evaluator<'_> {
    /// Adds a test to the history. All that it was given stands as its one sample.
    pub(super) fn unlisted_test(
        &mut self,
        entry: &'static Test,
        given: Term,
        tail: Tail,
        name: &str,
        span: Span,
    ) -> Term {
        let t = self.t;
        let test = t.test(entry, t.plain_parts(&[self.resolve(given)]));
        self.add_event(EventKind::Test { test, tail }, name, span);
        test
    }

    /// A call of a function that the catalogue has no entry for.
    pub(super) fn unlisted_call(&mut self, path: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let (function, name) = self.lenient.then(|| unlisted_at(path))??;
        Some(self.run_unlisted(function, name, arguments, span))
    }

    /// Adds the tests of such a function to the history, and gives its result.
    pub(super) fn run_unlisted(&mut self, function: Unlisted, name: &str, arguments: &[Given], span: Span) -> Term {
        let Unlisted { test, gives } = function;
        let given = match gives {
            Gives::Parts(..) | Gives::EachPair | Gives::Stars => self.t.tuple(&values(arguments)),
            Gives::Fields | Gives::Model | Gives::Table(_) => self.data_among(arguments, span),
        };
        match gives {
            Gives::Parts(count, at) => self.unpacked_test(test, (count, at), name, given, span),
            Gives::EachPair => self.unlisted_pairs_of(given, arguments, name, span),
            Gives::Stars => {
                let all = self.unlisted_pairs_of(given, arguments, name, span);
                if !arguments.iter().any(|it| it.name.as_deref() == Some("stars") && it.value == Term::FALSE) {
                    let level = self.t.number(Number::ratio(1, 20));
                    self.scalar(Operator::Less, all, level, span);
                }
                all
            }
            Gives::Fields => self.lone_test(test, name, given, span),
            Gives::Model => self.unlisted_model(name, given, span),
            Gives::Table(columns) => self.many_tests(test, columns, name, given, arguments, span),
        }
    }

    fn unpacked_test(
        &mut self,
        entry: &'static Test,
        (count, at): (usize, usize),
        name: &str,
        given: Term,
        span: Span,
    ) -> Term {
        let t = self.t;
        let test = self.unlisted_test(entry, given, Tail::Both, name, span);
        let p = t.p_value(test, Tail::Both, 0);
        let part = |here: usize| match here {
            _ if here == at => p,
            0 => t.make(Head::Statistic, &[test]),
            _ => self.apply(RESULT_PART, &[test, t.int(here as i64)]),
        };
        let parts: Vec<Term> = (0..count.max(1)).map(part).collect();
        let names = (0..parts.len()).map(|here| if here == at { "pvalue".into() } else { "".into() }).collect();
        t.make(Head::Record { names, positional: count }, &parts)
    }

    /// A call of a test of the catalogue that fits none of its spellings.
    pub(super) fn misfit_call(&mut self, entry: &Entry, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let Entry::Test(known, spelling) = entry else { return None };
        (self.lenient && !self.program.language.uses_r_stats()).then_some(())?;
        let (t, given) = (self.t, self.t.tuple(&values(arguments)));
        let entry = match known.design {
            Design::EachPair | Design::EachPairOfPaired => {
                return Some(self.unlisted_pairs_of(given, arguments, name, span));
            }
            Design::AllPairs | Design::AgainstControl => &UNLISTED_ADJUSTED,
            _ if known.checks_assumption() => &UNLISTED_CHECK,
            _ => &UNLISTED_TEST,
        };
        let test = self.unlisted_test(entry, given, Tail::Both, name, span);
        Some(self.outcome(spelling.result, test, t.p_value(test, Tail::Both, 0), Term::NOTHING, span, &|_| None))
    }

    fn unlisted_pairs_of(&mut self, given: Term, arguments: &[Given], name: &str, span: Span) -> Term {
        let t = self.t;
        let adjusts = |argument: &Given| {
            argument.name.as_deref().is_some_and(|name| name.contains("adjust"))
                && argument.value != Term::NOTHING
                && t.as_text(argument.value) != Some("none")
        };
        let entry = if arguments.iter().any(adjusts) { &UNLISTED_ADJUSTED } else { &UNLISTED_TEST };
        let pair = self.position_below(t.length(self.apply("pairs", &[given])));
        let p_values = self.flat_map(&[t.each(pair, &[pair])], span, &mut |this, pair| {
            vec![t.p_value(this.unlisted_test(entry, t.tuple(&[given, pair]), Tail::Both, name, span), Tail::Both, 0)]
        });
        self.holder("the result for each pair", span, &[t.sequence(SequenceKind::Array, &p_values)])
    }

    /// The p-values of a model that is not followed term by term, and the p-value of a model as a whole.
    pub(super) fn unlisted_field(&mut self, whole: Term, name: &str, span: Span) -> Option<Term> {
        let t = self.t;
        let is_cox = |part: Term| matches!(t.head(part), Head::Opaque(origin) if origin.what.contains(COX));
        if self.lenient && name == "summary" && t.any_part(whole, is_cox) {
            let fit = self.opaque("the latest fit of this model", span, &[whole]);
            let test = self.unlisted_test(&UNLISTED_TEST, t.tuple(&[fit]), Tail::Both, COX, span);
            let column = |value: Term| t.sequence(SequenceKind::Array, &[value]);
            return Some(self.listed_table(&[(t.text("p"), column(t.p_value(test, Tail::Both, 0)))]));
        }
        let is_statistic = matches!(name, "fvalue" | "llr");
        (self.lenient && (is_statistic || matches!(name, "pvalues" | "f_pvalue" | "llr_pvalue"))).then_some(())?;
        let is_fitted = matches!(t.head(whole), Head::Opaque(origin) if matches!(origin.function(), Some("fit" | "get_robustcov_results")));
        (self.is_fit(whole) || is_fitted && !t.has(whole, Contents::TEST)).then_some(())?;
        let asked = t.tuple(&[whole, t.text(name)]);
        Some(match is_statistic {
            true => t.make(Head::Statistic, &[t.test(&UNLISTED_TEST, t.plain_parts(&[asked]))]),
            false => t.p_value(self.unlisted_test(&UNLISTED_TEST, asked, Tail::Both, name, span), Tail::Both, 0),
        })
    }

    /// The column of one of pingouin's tables that holds the statistic.
    pub(super) fn column_of_statistics(&self, table: Term, name: &str) -> Option<Term> {
        let t = self.t;
        (self.lenient && is_among("T F H Q W-val W_val U-val U_val", name)).then_some(())?;
        let &[test] = &t.tests_in(&[self.resolve(table)])[..] else { return None };
        Some(t.sequence(SequenceKind::Array, &[t.make(Head::Statistic, &[test])]))
    }

    /// statsmodels' `grangercausalitytests`: for each lag, four versions of one test.
    pub(super) fn granger(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let [series, lags, ..] = arguments else { return None };
        let (series, lags) = (self.resolve(series.value), self.resolve(lags.value));
        let lags = match t.as_int(lags) {
            Some(most) if most <= self.max_rounds() as i64 => (1..=most).map(|lag| t.int(lag)).collect(),
            _ if t.items(lags).is_some() => t.args(lags).to_vec(),
            _ => self.iterate(t.make(Head::Range, &[Term::ONE, t.add(lags, Term::ONE), Term::ONE]), span),
        };
        let results = self.flat_map(&lags, span, &mut |this, lag| {
            let test = t.test(&GRANGER, TestParts { null: lag, ..t.plain_parts(&[series]) });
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
