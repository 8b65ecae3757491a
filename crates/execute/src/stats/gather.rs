//! Turns the arguments of a call into samples.

use std::rc::Rc;

use statproof_catalogue::{Design, Slot, Spelling, Subject};
use statproof_core::SequenceKind;

use super::{Library, Request, Sample};
use crate::fault::{Eval, Kind, Stop};
use crate::library::{by_level, transposed};
use crate::machine::Machine;
use crate::value::{Formula, Items, Sequence, Value, split};

impl Machine<'_> {
    /// Fills the request, and says whether the arguments are those of this spelling.
    #[inline]
    pub(super) fn gather<'a>(&mut self, spelling: &Spelling, request: &mut Request<'a>) -> Eval<bool> {
        let given = request.given;
        let (mut groups, mut blocks, mut control, mut successes) = (None, None, None, None);
        let data = || spelling.params.iter().position(|param| matches!(param.slot, Slot::Data)).map(|at| &given[at]);
        for (at, param) in spelling.params.iter().enumerate() {
            match param.slot {
                Slot::Sample => {
                    for (argument, value) in given.values(at) {
                        match value {
                            Value::Sequence(values) if values.summary().is_some() => {
                                request.samples.push(Sample::new(values.clone(), argument))
                            }
                            Value::Nothing => {}
                            _ => match self.column(value, data())? {
                                Some(values) => request.samples.push(Sample::new(values, argument)),
                                None => return Ok(false),
                            },
                        }
                    }
                }
                Slot::Null => {
                    request.null = &given[at];
                    let is_distribution = request.test.subject == Subject::Distribution;
                    if request.null.as_real().is_none()
                        && !request.null.is_nothing()
                        && !is_distribution
                        && request.null.sole_item().is_none()
                    {
                        return if matches!(request.null, Value::Hole(_)) {
                            Err(Stop::expected(Kind::Number, request.null))
                        } else {
                            Ok(false)
                        };
                    }
                }
                // The default is to test both tails.
                Slot::Tail(words) if !given.is_default(at) => {
                    let word = given[at].name()?;
                    let unknown = || Stop::raise("ValueError", format!("{word:?} is not an alternative"));
                    request.tail = words.iter().find(|(known, _)| *known == word).ok_or_else(unknown)?.1;
                }
                Slot::Formula => match &given[at] {
                    Value::Formula(formula) => {
                        self.apply_formula(formula, data().unwrap_or(&Value::Nothing), request)?
                    }
                    _ => return Ok(false),
                },
                Slot::Samples => match self.several(&given[at], request.library)? {
                    Some(samples) => request.samples.extend(samples),
                    None => return Ok(false),
                },
                Slot::Control => {
                    control = Some(Sample::new(given[at].sample()?, given.values(at).next().and_then(|it| it.0)))
                }
                Slot::Groups => match self.column(&given[at], data())? {
                    None => return Ok(false),
                    labels => groups = labels,
                },
                Slot::Blocks => blocks = self.column(&given[at], data())?,
                Slot::NullParameters => {
                    for (_, value) in given.values(at).filter(|(_, value)| !value.is_nothing()) {
                        request.null_parameters.extend(if let Value::Sequence(items) = value {
                            items.values()
                        } else {
                            vec![value.clone()]
                        });
                    }
                }
                Slot::Level => request.level = given[at].real()?,
                Slot::Successes => successes = Some(numbers_in(&given[at])?),
                Slot::Outcomes => match numbers_in(&given[at])?[..] {
                    [successes, failures] => request.proportions.push((successes, successes + failures)),
                    _ => return Ok(false),
                },
                Slot::Trials => {
                    let trials = numbers_in(&given[at])?;
                    let counts = successes.take().unwrap_or_default().into_iter().zip(trials.into_iter().cycle());
                    request.proportions.extend(counts);
                }
                Slot::Adjust(words) if !given[at].is_nothing() => {
                    let word = given[at].name()?;
                    let unknown = || Stop::unsupported(format!("the adjustment {word:?}"));
                    request.adjust = words.iter().find(|(known, _)| *known == word).ok_or_else(unknown)?.1;
                }
                _ => {}
            }
        }
        if let (Some(labels), [whole]) = (groups, &request.samples[..]) {
            request.samples = grouped(request.library, &whole.values, &labels, blocks.as_deref())?.into();
        }
        request.samples.extend(control);
        // rstatix goes on to each pair where it finds more than two groups.
        if request.samples.len() > 2 && ["r.t_test", "r.wilcox_test"].contains(&given.path) {
            return Ok(matches!(request.test.design, Design::EachPair | Design::EachPairOfPaired));
        }
        let is_table =
            || request.samples.len() == 2 || matches!(request.samples[0].values.get(0), Some(Value::Sequence(_)));
        Ok(request.test.design.takes(request.samples.len() + request.proportions.len())
            && (request.test.design != Design::Table || is_table()))
    }

    /// A sequence, a table as its rows, or the column of this name.
    fn column(&mut self, value: &Value, data: Option<&Value>) -> Eval<Option<Rc<Sequence>>> {
        Ok(match (value, data) {
            (Value::Text(name), Some(table)) if !table.is_nothing() => Some(table.table()?.column(name)?),
            (Value::Table(_), _) => Some(self.converted(value, SequenceKind::Array)?.sample()?),
            (Value::Sequence(stream), _) if stream.kind == SequenceKind::Stream => {
                Some(Value::list(self.iterate(value)?).sample()?)
            }
            (Value::Sequence(_) | Value::Hole(_), _) => Some(value.sample()?),
            _ => None,
        })
    }

    fn several(&mut self, value: &Value, library: Library) -> Eval<Option<Vec<Sample>>> {
        let parts = match value {
            // R takes the columns of a matrix.
            Value::Sequence(rows)
                if library == Library::R && rows.is_array() && matches!(rows.get(0), Some(Value::Sequence(_))) =>
            {
                transposed(&rows.values())?
            }
            Value::Sequence(_) | Value::Hole(_) => self.iterate(value)?,
            Value::Table(_) if library == Library::R => self.iterate(value)?,
            _ => return Ok(None),
        };
        if parts.iter().any(|part| !matches!(part, Value::Sequence(_) | Value::Hole(_))) {
            return Ok(None);
        }
        parts.iter().map(|part| Ok(Sample::new(part.sample()?, None))).collect::<Eval<_>>().map(Some)
    }

    /// `y ~ group`, `y ~ 1`, `y ~ group | block` or `~ x + y`.
    fn apply_formula(&mut self, formula: &Formula, data: &Value, request: &mut Request) -> Eval<()> {
        let mut values = Vec::new();
        for term in formula.response.iter().chain(&formula.terms) {
            match self.within(data, |machine| machine.call_value(&term.compute, &[]))? {
                Value::Int(1) => {}
                value => values.push(value.sample()?),
            }
        }
        match (&formula.response, &values[..]) {
            (Some(_), [response, labels]) => {
                request.samples.extend(grouped(Library::R, response, labels, None)?);
                // The first level is the control.
                if request.test.design == Design::AgainstControl && !request.samples.is_empty() {
                    request.samples.rotate_left(1);
                }
            }
            (Some(_), [response, labels, blocks]) if request.test.design == Design::Paired => {
                request.samples.extend(grouped(Library::R, response, labels, Some(blocks))?);
            }
            (Some(_), [_]) | (None, _) => {
                request.samples.extend(values.into_iter().map(|values| Sample::new(values, None)))
            }
            _ => return Err(Stop::unsupported("a test with several terms in its formula")),
        }
        Ok(())
    }

    /// The samples as numbers.
    pub(super) fn numbers(&mut self, request: &Request) -> Eval<Vec<Vec<f64>>> {
        request.samples.iter().map(|sample| sample.values.observations()).collect()
    }

    /// Drops missing values where the library would, and says whether it does.
    pub(super) fn leave_out_missing(&mut self, request: &Request, columns: &mut [Vec<f64>]) -> Eval<bool> {
        let (title, before) = (request.test.title, columns.iter().map(Vec::len).sum::<usize>());
        match (request.library, request.option(&["nan_policy"]).as_text()) {
            (_, Some("raise")) => return Err(Stop::data(format!("{title}: a sample has missing values"))),
            (Library::R | Library::Pingouin, _) | (_, Some("omit")) => {}
            _ => {
                self.ledger.note(|| format!("{title} is given missing values, so its result is NaN; drop them first"));
                return Ok(false);
            }
        }
        let paired = matches!(request.test.design, Design::Paired | Design::EachPairOfPaired);
        let complete: Vec<bool> =
            (0..before).map(|at| !paired || columns.iter().all(|it| it.get(at).is_none_or(|x| !x.is_nan()))).collect();
        for column in columns.iter_mut() {
            let mut complete = complete.iter();
            column.retain(|x| complete.next() == Some(&true) && !x.is_nan());
        }
        let dropped = before - columns.iter().map(Vec::len).sum::<usize>();
        self.ledger.note(|| match paired {
            true => format!("{title} drops {} rows with missing values", dropped / columns.len()),
            false => format!("{title} drops {dropped} missing of {before} values"),
        });
        Ok(true)
    }
}

fn numbers_in(value: &Value) -> Eval<Vec<f64>> {
    if let Value::Sequence(items) = value { items.reals() } else { Ok(vec![value.real()?]) }
}

/// One sample for each label; with `blocks`, each in the order of those.
fn grouped(library: Library, values: &Sequence, labels: &Sequence, blocks: Option<&Sequence>) -> Eval<Vec<Sample>> {
    if [Some(labels), blocks].into_iter().flatten().any(|other| other.len() != values.len()) {
        return Err(Stop::data("the values and their labels differ in length"));
    }
    let sample = |(level, mut rows): (Value, Vec<usize>)| {
        if let Some(blocks) = blocks {
            let parts = split(&blocks.select(&rows))?;
            if parts.len() != rows.len() || parts.len() != split(blocks)?.len() {
                return Err(Stop::data(format!(
                    "the group {} does not have one value for each subject",
                    level.literal()
                )));
            }
            rows = parts.iter().map(|(_, at)| rows[at[0]]).collect();
        }
        Ok(Sample { level: Some(level), ..Sample::new(Rc::new(values.select(&rows)), None) })
    };
    let mut groups = if library == Library::R { by_level(labels) } else { split(labels) }?;
    // R drops the rows with missing values before it looks which groups there are.
    groups.retain(|(_, rows)| {
        library != Library::R || rows.iter().any(|&at| values.get(at).is_some_and(|it| !it.is_missing()))
    });
    groups.into_iter().map(sample).collect()
}

/// Where the samples are matrices: the samples of each test along the axis.
#[inline]
pub(super) fn slices(request: &Request) -> Eval<Option<Vec<Vec<Sample>>>> {
    let is_matrix = |sample: &Sample| {
        sample.values.summary().is_none()
            && matches!(&*sample.values.items(), Items::Values(rows) if matches!(rows.first(), Some(Value::Sequence(_))))
    };
    if request.test.design == Design::Table || !request.samples.first().is_some_and(is_matrix) {
        return Ok(None);
    }
    let axis = request.given.named("axis").as_real().ok_or_else(|| Stop::unsupported("this test on a matrix"))?;
    let lines =
        |sample: &Sample| if axis == 0.0 { transposed(&sample.values.values()) } else { Ok(sample.values.values()) };
    let lines = request.samples.iter().map(lines).collect::<Eval<Vec<_>>>()?;
    if lines.iter().any(|other| other.len() != lines[0].len()) {
        return Err(Stop::data("the matrices differ in shape"));
    }
    let slice = |at: usize| lines.iter().map(|of| Ok(Sample::new(of[at].sample()?, None))).collect();
    (0..lines[0].len()).map(slice).collect::<Eval<_>>().map(Some)
}
