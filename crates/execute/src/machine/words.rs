//! The vocabulary of contracts. Data can refute some assumptions, and settle none.

use std::rc::Rc;

use statproof_core::{Family, Span, Word};

use super::{Checks, Machine};
use crate::code::Node;
use crate::fault::{Cause, Eval, Kind, Stop, Wanted};
use crate::ledger::{Claim, Fact, Guarantee, OUTSIDE, PROBE, Subjects};
use crate::value::{Feature, Items, Origin, Population, Quantity, Sequence, Source, Statement, Value, split};

impl Machine<'_> {
    pub(super) fn word(&mut self, word: Word, nodes: &[Node], span: Span) -> Eval {
        if let (Word::Belief, [hypothesis, p]) = (word, nodes) {
            let (hypothesis, p) = (self.eval(hypothesis)?, self.eval(p)?);
            return self.claim(Guarantee::Belief, &hypothesis, &p, span);
        }
        let arguments = self.eval_all(nodes)?;
        let name =
            |(value, node): (&Value, &Node)| value.word_name().unwrap_or_else(|| node.span.text(self.source).into());
        let names: Vec<String> =
            arguments.iter().zip(nodes).filter(|_| self.checks != Checks::Conclusions).map(name).collect();
        self.say(word, &arguments, &names, span)
    }

    /// `names` are how the arguments are written.
    pub fn say(&mut self, word: Word, arguments: &[Value], names: &[String], span: Span) -> Eval {
        let feature = |feature| Ok(arguments[0].population()?.feature(feature).into());
        let population = |at: usize| arguments[at].population().map(Rc::unwrap_or_clone);
        let fact = match (word, arguments) {
            (Word::Mean | Word::Variance | Word::Median, [sample @ Value::Sequence(_)]) => {
                return self.summarise_word(word, sample);
            }
            (Word::Mean, [_]) => return feature(Feature::Mean),
            (Word::Variance, [_]) => return feature(Feature::Variance),
            (Word::Median, [_]) => return feature(Feature::Quantile(0.5)),
            (Word::Quantile, [_, level]) => return feature(Feature::Quantile(level.real()?)),
            (Word::Proportion, [_]) => return feature(Feature::Proportion(None)),
            (Word::Proportion, [_, category]) => return feature(Feature::Proportion(Some(category.whole()? as usize))),
            (Word::Skew, [_]) => return feature(Feature::Skew),
            (Word::Kurtosis, [_]) => return feature(Feature::Kurtosis),
            (Word::Correlation, [_, _]) => {
                return Ok(Quantity::Correlation(Box::new([population(0)?, population(1)?])).into());
            }
            (Word::Normal, [_]) => return Ok(Statement::Member(Family::Normal, population(0)?).into()),
            (Word::Continuous, [Value::Population(_)]) => return Ok(Statement::Continuous(population(0)?).into()),
            (Word::Symmetric, [Value::Population(_)]) => return Ok(Statement::Symmetric(population(0)?).into()),
            (Word::Dependent, [_, _]) => return Ok(Statement::Dependent(population(0)?, population(1)?).into()),
            (Word::Model | Word::Effect | Word::Power, _) => return self.study_word(word, arguments, names),
            (Word::Familywise, _) => return self.claim_family(Guarantee::Familywise, arguments, span),
            (Word::Fdr, _) => return self.claim_family(Guarantee::FalseDiscovery, arguments, span),
            (Word::Sampled, [sample, population, by @ ..]) => self.sampled(sample, population, by.first(), names)?,
            (Word::Independent, _) => self.independent(arguments)?,
            (Word::Paired, _) => paired(arguments)?,
            (Word::LargeSample, _) => Ok(Fact::Large),
            (Word::Known, [hypothesis]) => Ok(Fact::Known(hypothesis.statement()?)),
            (Word::PValue, [p, hypothesis]) => match *p {
                Value::Hole(_) => return Err(Stop::expected(Kind::PValue, p)),
                Value::PValue(_, probe @ PROBE..OUTSIDE) => {
                    return Err(Stop::expected(Kind::PValue, &Value::Hole(probe - PROBE)));
                }
                _ if !(0.0..=1.0).contains(&p.real()?) => Err(format!("{} is no probability", p.literal())),
                Value::PValue(_, input @ OUTSIDE..) => Ok(Fact::PValue(input, hypothesis.statement()?)),
                _ if self.surveying() => {
                    return Err(Stop::new(Cause::Unsupported, "only a p-value that is an argument can be generated"));
                }
                _ => Ok(Fact::Other),
            },
            (Word::Unit, [Value::Table(table), id]) => {
                let ids = table.column(&id.name()?)?;
                if ids.origin().is_some_and(|it| it.source.invented) && matches!(*ids.items(), Items::Reals(_)) {
                    return Err(Stop::data("the units are not known").wanting(Wanted::Units(id.name()?)));
                }
                Ok(ids.origin().cloned().map_or(Fact::Other, Fact::Unit))
            }
            _ => Ok(Fact::Other),
        };
        Ok(match fact {
            Ok(fact) => {
                self.ledger.state(fact, || format!("{}({})", word.name(), names.join(", ")));
                Value::Unsettled
            }
            Err(objection) => {
                self.ledger.objection = Some(objection);
                Value::Bool(false)
            }
        })
    }

    fn summarise_word(&mut self, word: Word, sample: &Value) -> Eval {
        use statproof_catalogue::Summary;
        let summary = match word {
            Word::Mean => Summary::Mean,
            Word::Median => Summary::Median,
            _ => Summary::Variance(1),
        };
        self.summarise(summary, sample)
    }

    #[inline]
    pub fn claim(&mut self, guarantee: Guarantee, hypothesis: &Value, p: &Value, span: Span) -> Eval {
        if let (Some(trace), &Value::Traced(step)) = (&mut self.ledger.trace, p) {
            trace.claims.push((hypothesis.clone(), step));
        } else if self.clause == Some(true) {
            let is_constant = !matches!(p, Value::PValue(..));
            self.ledger.claims.push(Claim {
                span,
                hypothesis: hypothesis.hypothesis()?,
                p: p.real()?,
                guarantee,
                is_constant,
                joins: false,
            });
        }
        Ok(Value::Unsettled)
    }

    fn claim_family(&mut self, guarantee: Guarantee, arguments: &[Value], span: Span) -> Eval {
        let mut members = |value: &Value| match value {
            Value::Mapping(entries) => Ok(entries.borrow().iter().map(|(_, value)| value.clone()).collect()),
            _ if value.as_real().is_some() => Ok(vec![value.clone()]),
            _ => self.iterate(value),
        };
        let (hypotheses, ps) = match arguments {
            [hypotheses, ps] => (members(hypotheses)?, members(ps)?),
            [opaque @ (Value::Opaque(_) | Value::Traced(_))] => return Err(Stop::expected(Kind::PValue, opaque)),
            _ => self.hypotheses_behind(&arguments[0])?,
        };
        if hypotheses.len() != ps.len() {
            self.ledger.objection =
                Some(format!("there are {} hypotheses and {} p-values", hypotheses.len(), ps.len()));
            return Ok(Value::Bool(false));
        }
        let first = self.ledger.claims.len();
        for (hypothesis, p) in hypotheses.iter().zip(&ps).filter(|(hypothesis, _)| !hypothesis.is_nothing()) {
            self.claim(guarantee, hypothesis, p, span)?;
        }
        self.ledger.claims.iter_mut().skip(first + 1).for_each(|claim| claim.joins = true);
        Ok(Value::Unsettled)
    }

    /// The p-values that a value holds, and the hypothesis of each. A number from no test, such as a cap at 1, has none.
    fn hypotheses_behind(&mut self, value: &Value) -> Eval<(Vec<Value>, Vec<Value>)> {
        self.ledger.asked_for_hypotheses = true;
        let mut found = Vec::new();
        value.for_each_pvalue(3, &mut |p, test| found.push((p, test)));
        // A symmetric table holds each twice.
        found.sort_by(|a, b| a.1.cmp(&b.1).then(a.0.total_cmp(&b.0)));
        found.dedup();
        let behind = |(p, test): (f64, u32)| {
            let hypothesis = match self.ledger.history.get(test as usize).and_then(|it| it.details.as_ref()) {
                Some(details) if details.origins.len() < details.samples && self.checks != Checks::All => {
                    return Err(Stop::new(
                        Cause::Unsupported,
                        "the populations behind these p-values cannot be told from their data",
                    ));
                }
                Some(details) => Value::Hypothesis(details.hypothesis.clone()),
                None => self.ledger.outside.get(&test).cloned().unwrap_or(Value::Nothing),
            };
            Ok((hypothesis, Value::PValue(p, test)))
        };
        found.into_iter().map(behind).collect()
    }

    /// Marks the rows with their population, unless the values rule that population out.
    fn sampled(
        &mut self,
        sample: &Value,
        population: &Value,
        by: Option<&Value>,
        names: &[String],
    ) -> Eval<Result<Fact, String>> {
        let (sample, population) = (sample.sample()?, population.population()?);
        let name = names.first().map_or("the sample", String::as_str);
        if let Some(objection) = impossible_value(&sample, &population).filter(|_| self.checks == Checks::All) {
            return Ok(Err(format!("`{name}` holds {objection}")));
        }
        sample.origin.get_or_init(|| Origin::whole(Rc::new(Source::alone(name, sample.len()))));
        let parts = match by {
            Some(by) => {
                let mut labels = by.sample()?;
                if matches!(labels.get(0), Some(Value::Sequence(_))) {
                    let columns = labels.values().iter().map(Value::sample).collect::<Eval<Vec<_>>>()?;
                    columns.iter().try_for_each(|column| split(column).map(drop))?;
                    labels = Rc::new(crate::library::row_keys(&columns));
                }
                for (_, level) in self.top.levels.iter().filter(|(name, _)| *name == population.name) {
                    crate::tables::require_labels(by, level)?;
                }
                if labels.len() != sample.len() {
                    return Ok(Err("the values and their labels differ in length".into()));
                }
                split(&labels)?.into_iter().map(|(level, rows)| (Rc::new(population.at(&level)), rows)).collect()
            }
            None => vec![(population, (0..sample.len()).collect())],
        };
        if let Some(origin) = sample.origin() {
            let mut marks = origin.source.populations.borrow_mut();
            marks.resize(origin.source.length, None);
            for (population, positions) in parts {
                origin.select(&positions).rows().for_each(|row| marks[row] = Some(population.clone()));
            }
        }
        Ok(Ok(sample.origin().cloned().map_or(Fact::Other, Fact::Sampled)))
    }

    fn independent(&mut self, arguments: &[Value]) -> Eval<Result<Fact, String>> {
        let members = if let [list] = arguments { self.iterate(list)? } else { arguments.to_vec() };
        let mut subjects = Vec::new();
        for member in &members {
            match member {
                Value::Hole(_) => return Err(Stop::expected(Kind::Sample, member)),
                Value::PValue(_, input) => subjects.push(Subjects::PValue(*input)),
                _ => subjects.extend(member.sample().ok().and_then(|it| it.origin().cloned()).map(Subjects::Rows)),
            }
        }
        let mut seen = rustc_hash::FxHashSet::default();
        for subject in &subjects {
            if let Subjects::Rows(origin) = subject
                && !origin
                    .rows()
                    .collect::<rustc_hash::FxHashSet<_>>()
                    .into_iter()
                    .all(|row| seen.insert((Rc::as_ptr(&origin.source), row)))
            {
                return Ok(Err(format!("the samples share observations of `{}`", origin.source.name)));
            }
        }
        Ok(Ok(Fact::Independent(subjects)))
    }
}

fn paired(arguments: &[Value]) -> Eval<Result<Fact, String>> {
    let samples = arguments.iter().map(Value::sample).collect::<Eval<Vec<_>>>()?;
    Ok(match samples.windows(2).find(|pair| pair[0].len() != pair[1].len()) {
        Some(pair) => Err(format!("the samples have {} and {} values", pair[0].len(), pair[1].len())),
        None => Ok(Fact::Paired(samples.iter().filter_map(|sample| sample.origin().cloned()).collect())),
    })
}

/// A value that the population cannot give.
fn impossible_value(sample: &Sequence, population: &Population) -> Option<String> {
    let standard = population.arguments.len() == *population.family.arity().start();
    let possible = |x: f64| match population.family {
        _ if x.is_nan() => true,
        Family::Bernoulli => x == 0.0 || x == 1.0,
        Family::Poisson => x >= 0.0 && x.fract() == 0.0,
        Family::Exponential | Family::Gamma if standard => x >= 0.0,
        _ => x.is_finite(),
    };
    let odd = sample.items().iter().find(|item| item.as_real().is_some_and(|x| !possible(x)))?;
    Some(format!("{}, which no {} population gives", odd.literal(), population.family.name()))
}
