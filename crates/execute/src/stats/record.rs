//! Adds a test's p-values to the history, each with the hypothesis that it bears on.

use std::rc::Rc;

use statproof_catalogue::{Design, Procedure, Subject, Tail};
use statproof_core::{Operator, Span};
use statproof_numerics::{Df, TestResult};

use super::{Answer, Request, Sample, effect};
use crate::code::Node;
use crate::fault::Eval;
use crate::ledger::{Detail, Details, Performed};
use crate::machine::Machine;
use crate::run::{SampleRecord, TestRecord};
use crate::value::{Feature, Population, Quantity, Statement, Value};

impl Machine<'_> {
    #[inline]
    pub(super) fn record(&mut self, request: &Request, answer: &Answer, values: &[&[f64]]) -> Eval<()> {
        if self.ledger.detail != Detail::Nothing {
            return self.record_in_detail(request, answer, values);
        }
        for result in &answer.results {
            self.ledger.history.push(Performed {
                p: result.p_value,
                test: Some(request.test),
                role: self.role,
                details: None,
            });
        }
        Ok(())
    }

    fn record_in_detail(&mut self, request: &Request, answer: &Answer, values: &[&[f64]]) -> Eval<()> {
        let everything = self.ledger.detail == Detail::Everything;
        let count = request.samples.len().max(request.proportions.len());
        let counted = self.ledger.counted(&request.proportions);
        let origin =
            |at: usize| request.samples.get(at).map_or_else(|| counted.get(at)?.as_ref(), |it| it.values.origin());
        let label = |at: usize| match counted.get(at) {
            Some(Some(origin)) if everything => origin.label(),
            Some(Some(origin)) => origin.source.name.to_string(),
            _ => self.label(request, at, everything),
        };
        let population = |at: usize| {
            let stated =
                request.samples.get(at).and_then(|it| it.population.clone()).or_else(|| origin(at)?.population());
            stated.map_or_else(|| Population::unknown(&label(at), false), Rc::unwrap_or_clone)
        };
        let populations: Vec<Population> = (0..count).map(population).collect();
        let labels: Vec<String> = (0..if everything { count } else { 0 }).map(label).collect();
        for (at, result) in answer.results.iter().enumerate() {
            let compared = answer.pairs.get(at).map_or_else(|| (0..count).collect(), |pair| vec![pair.0, pair.1]);
            let statement = tested(request, &compared.iter().map(|&at| &populations[at]).collect::<Vec<_>>());
            if everything {
                let sample = |(label, values): (&String, &&[f64])| SampleRecord {
                    label: label.clone(),
                    values: values.to_vec(),
                };
                let own: Vec<&[f64]> = compared.iter().filter_map(|&at| values.get(at).copied()).collect();
                self.ledger.records.push(TestRecord {
                    test: request.test.name,
                    title: request.test.title,
                    effects: effect::effects(request, answer, &own),
                    sizes: if !request.proportions.is_empty() {
                        request.proportions.iter().map(|&(_, trials)| trials as usize).collect()
                    } else if own.is_empty() || request.test.design == Design::Counts {
                        vec![result.n]
                    } else {
                        own.iter().map(|it| it.len()).collect()
                    },
                    samples: labels.iter().zip(values).map(sample).collect(),
                    ..self.blank_record(&statement, *result, request.given.site.span)
                });
            }
            let origins = compared.iter().filter_map(|&at| origin(at).cloned()).collect();
            let null = request.null.as_real().unwrap_or(0.0);
            let details =
                Details { hypothesis: Value::from(statement).hypothesis()?, samples: compared.len(), origins, null };
            self.ledger.history.push(Performed {
                p: result.p_value,
                test: Some(request.test),
                role: self.role,
                details: Some(Box::new(details)),
            });
        }
        Ok(())
    }

    fn blank_record(&self, statement: &Statement, result: TestResult, span: Span) -> TestRecord {
        TestRecord {
            test: "",
            title: "",
            span,
            hypothesis: statement.to_string(),
            statistic: result.statistic,
            pvalue: result.p_value,
            df: match result.df {
                Df::None => Vec::new(),
                Df::One(df) => vec![df],
                Df::Two(above, below) => vec![above, below],
            },
            sizes: vec![result.n],
            effects: Vec::new(),
            samples: Vec::new(),
            role: self.role,
        }
    }

    /// Adds a test that is reached through no spelling, and gives its p-value.
    pub(super) fn record_statement(
        &mut self,
        test: &'static statproof_catalogue::Test,
        statement: impl Fn() -> Statement,
        result: TestResult,
        origins: &[crate::value::Origin],
        span: Span,
    ) -> Eval {
        if self.ledger.detail == Detail::Everything {
            let record =
                TestRecord { test: test.name, title: test.title, ..self.blank_record(&statement(), result, span) };
            self.ledger.records.push(record);
        }
        let hypothesis =
            (self.ledger.detail != Detail::Nothing).then(|| Value::from(statement()).hypothesis()).transpose()?;
        let details = hypothesis.map(|hypothesis| {
            Box::new(Details { hypothesis, samples: origins.len(), origins: origins.to_vec(), null: 0.0 })
        });
        self.ledger.history.push(Performed { p: result.p_value, test: Some(test), role: self.role, details });
        Ok(Value::PValue(result.p_value, self.ledger.history.len() as u32 - 1))
    }

    pub(super) fn record_combination(
        &mut self,
        procedure: &'static Procedure,
        parts: &[Value],
        result: TestResult,
        span: Span,
    ) {
        let behind = |p: &Value| match p {
            Value::PValue(_, test) => self.ledger.history.get(*test as usize)?.details.as_deref(),
            _ => None,
        };
        let behind: Vec<&Details> = parts.iter().filter_map(behind).collect();
        // A combination rests on the samples of its parts, so it is untraced if one of those is.
        let samples = behind.iter().map(|part| part.samples).sum();
        let origins = behind.iter().flat_map(|part| &part.origins).cloned().collect();
        let mut statements: Vec<Statement> = behind.iter().map(|part| part.hypothesis.statement.clone()).collect();
        statements.dedup();
        let statement = Statement::Any(statements);
        if self.ledger.detail == Detail::Everything {
            let mut record = TestRecord {
                test: procedure.name,
                title: procedure.title,
                ..self.blank_record(&statement, result, span)
            };
            if record.hypothesis.is_empty() {
                record.hypothesis = "one of the combined hypotheses".into();
            }
            self.ledger.records.push(record);
        }
        let details = |hypothesis| Box::new(Details { hypothesis, samples, origins, null: 0.0 });
        self.ledger.history.push(Performed {
            p: result.p_value,
            test: None,
            role: self.role,
            details: Value::from(statement).hypothesis().ok().map(details),
        });
    }

    /// What to call a sample: by its column and group where `fully`, else as the call writes it.
    fn label(&self, request: &Request, at: usize, fully: bool) -> String {
        let sample: Option<&Sample> = request.samples.get(at);
        let argument = sample.and_then(|sample| request.given.site.call?.arguments.get(sample.argument?));
        let written =
            argument.map(|node: &Node| node.span.text(self.source)).filter(|text| !text.is_empty() && text.len() < 40);
        match (sample.and_then(|sample| sample.values.origin()), sample.and_then(|sample| sample.level.as_ref())) {
            (Some(origin), _) if !fully => origin.source.name.to_string(),
            (Some(origin), _) if written.is_none() || origin.is_whole() || origin.label() != origin.source.name => {
                origin.label()
            }
            (_, Some(level)) => level.show(),
            _ => written.map_or_else(|| format!("sample {}", at + 1), String::from),
        }
    }
}

/// The alternative hypothesis.
fn tested(request: &Request, populations: &[&Population]) -> Statement {
    let operator = match request.tail {
        Tail::Both => Operator::NotEqual,
        Tail::Greater => Operator::Greater,
        Tail::Less => Operator::Less,
    };
    let null = request.null.as_real().unwrap_or(0.0);
    let (first, last) = (populations[0], populations[populations.len() - 1]);
    let feature = match request.test.subject {
        Subject::Outside(family) => return Statement::Member(family, first.clone()).negated(),
        Subject::Dependence if populations.len() == 1 => {
            let margin = |which| Population::unknown(&format!("{which} of {}", first.name), false);
            return Statement::Dependent(margin("rows"), margin("columns"));
        }
        Subject::Dependence => return Statement::Dependent(first.clone(), last.clone()),
        Subject::Correlation => {
            return Statement::Compare(
                operator,
                Quantity::Correlation(Box::new([first.clone(), last.clone()])),
                Quantity::Constant(0.0),
            );
        }
        Subject::Mean => Some(Feature::Mean),
        Subject::Variance => Some(Feature::Variance),
        Subject::Median | Subject::Centre => Some(Feature::Quantile(0.5)),
        Subject::Quantile => Some(Feature::Quantile(request.level)),
        Subject::Proportion => Some(Feature::Proportion(None)),
        Subject::Skew => Some(Feature::Skew),
        Subject::Kurtosis => Some(Feature::Kurtosis),
        _ => None,
    };
    let differ = |a: &Population, b: &Population| match feature {
        Some(feature) if null == 0.0 => Statement::Compare(operator, a.feature(feature), b.feature(feature)),
        Some(feature) => Statement::Compare(
            operator,
            Quantity::binary(Operator::Subtract, a.feature(feature), b.feature(feature)),
            Quantity::Constant(null),
        ),
        None => Statement::Same(a.clone(), b.clone()).negated(),
    };
    match (populations, feature, request.null) {
        ([_], Some(feature), _) => Statement::Compare(operator, first.feature(feature), Quantity::Constant(null)),
        ([_], None, Value::Population(null)) => differ(first, null),
        ([_], None, _) => differ(first, &Population::unknown("the null distribution", false)),
        ([_, _], ..) => differ(first, last),
        _ => Statement::Any(populations.windows(2).map(|pair| differ(pair[0], pair[1])).collect()),
    }
}
