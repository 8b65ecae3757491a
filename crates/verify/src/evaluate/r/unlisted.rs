//! In plain code, what R's packages give for unlisted tests and models, and for arguments that fit no entry.

use statproof_catalogue::{
    Columns, Entry, Gives, SIMULTANEOUS, Subject, Summary, Tail, Test, UNLISTED_CHECK, UNLISTED_PAIRS, UNLISTED_TEST,
    Unlisted, lookup, unlisted,
};
use statproof_core::SequenceKind::{Array, List};
use statproof_core::{Name, Span, Statistics, is_among};
use statproof_logic::term::{Cause, Contents, Head, Tabular, Term, TestParts};
use statproof_logic::trace::EventKind;

use crate::evaluate::{Evaluator, Given};

/// An opaque value: `[its function's name, what it is fitted to]`.
const MODEL: &str = "a model that statproof does not know";
/// What emmeans gives for contrasts that are written out. They may be just one.
const PLANNED: &str = "planned contrasts";
/// The parameters that take data. The others are options.
const DATA: [&str; 14] =
    ["order", "lag", "x", "y", "g", "n", "formula", "data", "dv", "object", "fit", "subset", "contrast", "coef"];
/// Where the summaries of models keep their p-values.
const TABLES: [&str; 4] = ["coefficients", "tTable", "p.table", "coeftable"];
const OVERALL: [&str; 3] = ["waldtest", "logtest", "sctest"];
const P_VALUES: [&str; 7] = ["p.value", "p-value", "Pr(>|z|)", "Pr(>|t|)", "Pr(>F)", "Pr(>F)1", "Pr(>Chisq)"];

impl Evaluator<'_> {
    /// A call of a function that the program does not define and the catalogue does not list.
    pub(in crate::evaluate) fn r_unlisted_call(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        (self.lenient && self.program.language.uses_r_stats() && !arguments.is_empty()).then_some(())?;
        let first = arguments[0].value;
        if name == ".contrasts" && matches!(self.t.head(first), Head::Opaque(origin) if origin.what == PLANNED) {
            return Some(first);
        }
        if name == "update" {
            return self.r_study(name, arguments, span);
        }
        let Some(function) = unlisted(Statistics::RStats, name) else {
            return self
                .unlisted_summary(name, arguments, span)
                .or_else(|| self.rearranged_results(name, arguments, span));
        };
        Some(self.run_unlisted(function, name, arguments, span))
    }

    pub(in crate::evaluate) fn unlisted_model(&mut self, name: &str, data: Term, span: Span) -> Term {
        self.opaque(Cause::unknown_call(MODEL), span, &[self.t.text(name), data])
    }

    pub(in crate::evaluate) fn is_unlisted_model(&self, value: Term) -> bool {
        matches!(self.t.head(value), Head::Opaque(origin) if origin.what == MODEL)
    }

    /// `summary.aov` of a `manova`: a table for each response.
    fn table_of_each_response(&mut self, model: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let &[callee, data, ..] = t.args(model) else { return None };
        (self.is_unlisted_model(model) && t.as_text(callee) == Some("manova")).then_some(())?;
        let responses = self.listed_columns(*t.args(*t.args(data).first()?).get(1)?)?;
        let mut table = |(key, response): (Term, Term)| {
            let name = t.as_tabular(Tabular::Column, response).and_then(|own| t.as_text(own[1])).or(t.as_text(key))?;
            let own = self.unlisted_model("summary.aov", t.tuple(&[response, data]), span);
            let value = self.unlisted_summary(".anova", &[own.into()], span)?;
            Some(Given { name: Some(format!(" Response {name}").as_str().into()), value })
        };
        let tables: Vec<Given> = responses.into_iter().map(&mut table).collect::<Option<_>>()?;
        Some(self.r_list(&tables))
    }

    /// A test of the catalogue, with arguments that none of its spellings takes.
    pub(super) fn misfitted_test(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let entries = lookup(&format!("r.{name}"));
        let Entry::Test(test, _) = entries.first().filter(|_| self.lenient)? else { return None };
        let is_check = matches!(test.subject, Subject::Outside(_) | Subject::Variance) || name == "ks.test";
        let compares_several = name.starts_with("pairwise")
            || matches!(name, "t_tests" | "dunn_test")
            || arguments.iter().any(|it| matches!(it.name.as_deref(), Some("ref.group" | "comparisons")));
        let like = if name.contains('.') { "pairwise.prop.test" } else { "emmeans_test" };
        let lone = Unlisted { test: if is_check { &UNLISTED_CHECK } else { &UNLISTED_TEST }, gives: Gives::Fields };
        let function = unlisted(Statistics::RStats, like).filter(|_| compares_several).unwrap_or(lone);
        Some(self.run_unlisted(function, name, arguments, span))
    }

    /// `summary`, `tidy`, `anova` and the like, where the model's own entry has no meaning for them.
    fn unlisted_summary(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let reads = matches!(name, ".summary" | ".anova" | ".tidy" | "glance" | "coeftest" | "unlist");
        let first = arguments.first().filter(|_| self.lenient)?.value;
        if name == "summary.aov" {
            return self.table_of_each_response(first, span);
        }
        if name == "boot" {
            let resample = self.observation("a random draw", span, &[first]);
            let replicates =
                t.listing(Array, t.length(resample), |_| t.make(Head::Summary(Summary::Mean), &[resample]));
            return Some(self.r_list(&[Given { name: Some("t".into()), value: replicates }]));
        }
        if let ("coef" | "coefficients", Head::Record { .. }) = (name, t.head(first)) {
            return Some(self.r_field(first, TABLES[0]));
        }
        let model = match t.view(first) {
            _ if !reads => return None,
            (Head::Apply(_), &[table]) if name == "unlist" || name == ".tidy" => self.fit_of_table(table)?,
            _ if name == "unlist" => return None,
            _ => self.fit_of_table(first).unwrap_or(self.fit_behind(first)),
        };
        let (callee, data) = match t.view(model) {
            (_, &[callee, data, ..]) if self.is_unlisted_model(model) => (t.as_text(callee)?, data),
            (Head::Study(_), &[response, predictors, _, _]) => ("lm", t.tuple(&[response, predictors])),
            _ => return None,
        };
        let p = self.unlisted_p_value(&UNLISTED_TEST, callee, &[data], span);
        let other = self.apply("an estimate of a model", &[data]);
        let column = |name: &str, value| Given { name: Some(name.into()), value };
        if matches!(name, ".tidy" | "glance") {
            return self.record_as_table(self.r_list(&[column("estimate", other), column("p.value", p)]));
        }
        let named = |names: &[&str], value: Term| names.iter().map(|name| column(name, value)).collect::<Vec<_>>();
        let row = self.r_list(&[named(&[""; 3], other), named(&P_VALUES, p)].concat());
        let overall = self.r_list(&[column("test", other), column("df", other), column("pvalue", p)]);
        Some(match name {
            ".summary" if arguments.len() == 1 => {
                self.r_list(&[named(&TABLES, row), named(&OVERALL, overall)].concat())
            }
            _ => row,
        })
    }

    /// A model's whole table, made at the top level of plain code, is a test that the text below may speak of.
    pub(super) fn note_table_of_model(&mut self, model: Term, span: Span) {
        let t = self.t;
        let is_top_level = self.stack.is_empty() && self.repetitions.is_empty() && self.path() == Term::TRUE;
        // A test that chooses between formulas only simplifies the model.
        let formula = |model: Term| self.formula_of(self.fit_behind(model)).map(|it| it.terms);
        let is_refit =
            matches!(t.view(model), (Head::If, &[_, a, b]) if formula(a).is_some() && formula(a) == formula(b));
        if !self.lenient || !is_top_level || *t.head(model) == Head::If && !is_refit {
            return;
        }
        self.each_alternative(model, &mut |this, model| match t.view(this.fit_behind(model)) {
            (Head::Study(_), &[response, predictors, _, _]) => {
                this.unlisted_p_value(&UNLISTED_TEST, "summary", &[t.tuple(&[response, predictors])], span)
            }
            _ => Term::NOTHING,
        });
    }

    /// `pchisq` of the statistic of `survdiff` and the like is the complement of that test's own p-value.
    pub(super) fn tail_of_unlisted(&mut self, arguments: &[Given]) -> Option<Term> {
        let t = self.t;
        let (Head::Statistic, &[test]) = t.view(arguments.first()?.value) else { return None };
        t.entry(test).is_unlisted().then_some(())?;
        let (is_upper, p) = (arguments.iter().any(|it| it.value == Term::FALSE), t.p_value(test, Tail::Both, 0));
        Some(if is_upper { p } else { t.subtract(Term::ONE, p) })
    }

    /// What a call is given to test, with its formula evaluated.
    pub(in crate::evaluate) fn data_among(&mut self, arguments: &[Given], span: Span) -> Term {
        let t = self.t;
        let is_data = |it: &&Given| it.name.as_deref().is_none_or(|name| DATA.contains(&name));
        let mut given: Vec<Term> = arguments.iter().filter(is_data).map(|it| it.value).collect();
        if let Some(at) = given.iter().position(|&it| self.written_parts(it).is_some()) {
            let formula = given.remove(at);
            let table = given.iter().position(|&it| self.may_be_table(it)).map_or(Term::NOTHING, |at| given.remove(at));
            given.extend(self.evaluated(formula, table, span));
        }
        // A tuple would be read as typed-in observations.
        t.make(Head::Construct("data".into()), &given)
    }

    fn unlisted_p_value(&mut self, entry: &'static Test, name: &str, samples: &[Term], span: Span) -> Term {
        let t = self.t;
        let test = t.test(entry, TestParts { options: t.tuple(&[t.text(name)]), ..t.plain_parts(samples) });
        self.add_event(EventKind::Test { test, tail: Tail::Both }, name.trim_start_matches('.'), span);
        t.p_value(test, Tail::Both, 0)
    }

    pub(in crate::evaluate) fn lone_test(&mut self, entry: &'static Test, name: &str, data: Term, span: Span) -> Term {
        let p = self.unlisted_p_value(entry, name, &[data], span);
        let statistic = self.t.make(Head::Statistic, self.t.args(p));
        let names =
            ["statistic", "parameter", "p.value", "p", "pvalue", "pval", "Pr(>F)", "chisq"].map(Name::from).into();
        let parts = [statistic, self.apply("degrees of freedom", &[data]), p, p, p, p, p, statistic];
        self.t.make(Head::Record { names, positional: 3 }, &parts)
    }

    pub(in crate::evaluate) fn many_tests(
        &mut self,
        entry: &'static Test,
        columns: Columns,
        name: &str,
        data: Term,
        arguments: &[Given],
        span: Span,
    ) -> Term {
        let t = self.t;
        let rows = self.iterate(self.apply("what is compared", &[data]), span);
        let raw = self.flat_map(&rows, span, &mut |this, row| {
            let samples =
                if *entry == UNLISTED_PAIRS { [0, 1].map(|at| t.pair_member(row, at)).to_vec() } else { vec![row] };
            vec![this.unlisted_p_value(entry, name, &samples, span)]
        });
        let is_method =
            |it: &&Given| it.name.as_ref().is_some_and(|own| own != "p" && columns.method.starts_with(own.as_str()));
        let adjusts = arguments
            .iter()
            .find(is_method)
            .map_or(columns.adjusts, |it| !matches!(t.as_text(it.value), Some("none" | "lsd")));
        let adjusted =
            if adjusts { self.adjusted(&SIMULTANEOUS, t.sequence(List, &raw)) } else { t.sequence(Array, &raw) };
        let named =
            |names: &'static str, values: Term| names.split_whitespace().map(move |name| (t.text(name), values));
        let all: Vec<_> =
            named(columns.raw, t.sequence(Array, &raw)).chain(named(columns.adjusted, adjusted)).collect();
        let table = self.listed_table(&all);
        // These print their table themselves.
        if matches!(name, "dunn.test" | "conover.test") {
            self.note_usage(crate::evaluate::UsageKind::Output, t.tuple(&[table]), span);
        }
        if columns.part.is_empty() {
            table
        } else {
            self.r_list(&[Given { name: Some(columns.part.into()), value: table }])
        }
    }

    /// In plain code, what a table of results still holds after it is joined, tidied or made long.
    fn rearranged_results(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let results = arguments.iter().take(2).find(|it| self.lenient && t.has(it.value, Contents::TEST))?.value;
        let long = |value: Option<&Given>, default: &str| {
            let label = |it: &Given| t.as_text(it.value).or(self.labels.get(&it.value).map(Name::as_str));
            t.text(value.and_then(label).unwrap_or(default))
        };
        let named = |wanted: &str| arguments.iter().find(|it| it.name.as_deref() == Some(wanted));
        let column = match name {
            _ if is_among(KEEPS_RESULTS, name) => return Some(results),
            "pivot_longer" => long(named("values_to"), "value"),
            "gather" => long(named("value").or(arguments.get(2).filter(|it| it.name.is_none())), "value"),
            ".longer" | ".gather" => long(arguments.get(3), "value"),
            "melt" => long(named("value.name"), "value"),
            "enframe" => long(named("value").or(arguments.get(2).filter(|it| it.name.is_none())), "value"),
            "stack" => t.text("values"),
            _ => return None,
        };
        let parts = self.listed_columns(results).map_or(vec![results], |all| all.iter().map(|it| it.1).collect());
        let parts: Vec<Term> = parts.into_iter().filter(|&part| t.has(part, Contents::TEST)).collect();
        let mut values = self.concatenated(&parts, span);
        values = self.concatenated(&values, span);
        Some(self.listed_table(&[(column, t.sequence(Array, &values))]))
    }
}

/// These give a table of results back with other rows, labels or neighbouring columns.
const KEEPS_RESULTS: &str = "merge left_join right_join inner_join full_join .distinct relocate \
    .recode rownames_to_column column_to_rownames remove_rownames as.tibble get_anova_table p_round \
    p_format type.convert replace_na separate unite na.omit";
