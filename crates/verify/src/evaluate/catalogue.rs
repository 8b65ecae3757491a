//! Calls of the tests and procedures in the catalogue.

use statproof_catalogue::{Control, Design, Entry, Part, Procedure, Shape, Tail, Test, last_name};
use statproof_core::{ParamKind, SequenceKind, Span};
use statproof_logic::term::{Contents, Head, RESULT_PART, Sort, Term, TestParts};
use statproof_logic::trace::{EventKind, ObligationKind};

use super::calls::values;
use super::slots::Misfit;
pub(super) use super::slots::Slots;
use super::{Evaluator, Given};

impl Evaluator<'_> {
    pub(super) fn call_catalogue(&mut self, entries: &[Entry], path: &str, arguments: Vec<Given>, span: Span) -> Term {
        let t = self.t;
        let arguments: Vec<Given> =
            arguments.into_iter().map(|x| Given { value: self.resolve(x.value), ..x }).collect();
        let again = |this: &mut Self, old: Term, new: Term| {
            let replaced =
                arguments.iter().map(|x| Given { value: if x.value == old { new } else { x.value }, ..x.clone() });
            this.call_catalogue(entries, path, replaced.collect(), span)
        };
        // A test of two samples fails on any other number of them.
        let takes_two = |entry: &Entry| matches!(entry, Entry::Test(test, spelling) if test.design == Design::Independent && spelling.params.iter().all(|param| param.kind != ParamKind::Rest));
        if let [Given { name: None, value }, options @ ..] = &arguments[..]
            && !t.is_single(*value)
            && options.iter().all(|option| option.name.is_some())
            && entries.iter().all(takes_two)
            && let Some(both) = self.one_for_each_level(&[*value], 2)
        {
            return self.call_catalogue(
                entries,
                path,
                both.into_iter().map(Given::from).chain(options.iter().cloned()).collect(),
                span,
            );
        }
        // Each way that the arguments may be is a test of its own.
        if let Some(choice) = values(&arguments).into_iter().find(|&value| self.has_alternatives(value)) {
            return self.each_alternative(choice, &mut |this, value| again(this, choice, value));
        }
        let name = last_name(path);
        let (mut why, mut excluded) = ("these arguments".to_owned(), false);
        // In plain code, a call that fits no spelling is still a test, with options that are not understood.
        let passes = if self.lenient { &[false, true][..] } else { &[false] };
        for (entry, tolerant) in passes.iter().flat_map(|&tolerant| entries.iter().map(move |entry| (entry, tolerant)))
        {
            let (Entry::Test(_, spelling) | Entry::Procedure(_, spelling)) = entry else { continue };
            match (entry, self.fill(spelling, &arguments, tolerant)) {
                (Entry::Test(test, _), Ok(slots)) => {
                    if let Some(slots) = self.gather(test, spelling, slots, span)
                        && let Some(result) = self.run_tests(test, spelling, &slots, name, span)
                    {
                        return result;
                    }
                }
                (Entry::Procedure(procedure, _), Ok(slots)) => {
                    return self.run_procedure(procedure, spelling.result, &slots, span);
                }
                (_, Err(Misfit::Undecided(condition))) => {
                    return self
                        .branch(condition, &mut |this, _| this.call_catalogue(entries, path, arguments.clone(), span));
                }
                (_, Err(Misfit::Excluded)) => excluded = true,
                (_, Err(Misfit::Unsupported(reason))) => why = reason,
                _ => {}
            }
        }
        if excluded {
            why = "an option that may have any value; say in `requires` which it has".to_owned();
        }
        let result = self.opaque(format!("`{name}` with {why}"), span, &values(&arguments));
        if excluded {
            // Nothing is lost if this path cannot be taken.
            self.require(ObligationKind::Assertion, t.truth(result), span);
            self.stop();
        } else {
            self.gap(span, format!("`{name}` is not understood with {why}"));
            return self.misfit_call(&entries[0], name, &arguments, span).unwrap_or(result);
        }
        result
    }

    /// Adds a test to the history.
    pub(super) fn record_test(&mut self, entry: &'static Test, slots: &Slots, name: &str, span: Span) -> Term {
        let t = self.t;
        let (null, level, options) = (slots.null, slots.level, t.tuple(&slots.options));
        let test = t.test(entry, TestParts { null, level, options, ..t.plain_parts(&slots.samples) });
        if self.specifying {
            self.record.quoted_tests.insert(test);
        } else {
            self.add_event(EventKind::Test { test, tail: slots.tail }, name, span);
        }
        test
    }

    pub(super) fn run_test(
        &mut self,
        entry: &'static Test,
        shape: Shape,
        slots: &Slots,
        name: &str,
        span: Span,
    ) -> Option<Term> {
        let t = self.t;
        let groups = slots.samples.len();
        let comparisons = match entry.design {
            Design::AllPairs => Some(groups * (groups - 1) / 2),
            Design::AgainstControl => Some(groups - 1),

            _ => None,
        };
        let takes_one_number =
            entry.design != Design::Counts && entry.subject != statproof_catalogue::Subject::Distribution;
        (!takes_one_number || slots.null == Term::NOTHING || t.sort(slots.null) != Sort::Other).then_some(())?;
        let test = self.record_test(entry, slots, name, span);
        let p = |at: usize| t.p_value(test, slots.tail, at);
        let array = |items: &mut dyn Iterator<Item = Term>| t.sequence(SequenceKind::Array, &items.collect::<Vec<_>>());
        let p_values = comparisons.map_or_else(|| p(0), |count| array(&mut (0..count).map(p)));
        let cell = |i: usize, j: usize| match (i.min(j), i.max(j)) {
            (i, j) if i == j => Term::ONE,
            (i, j) => p(i * (2 * groups - i - 1) / 2 + j - i - 1),
        };
        let result = self.outcome(shape, test, p_values, slots.alpha, span, &|part| match part {
            Part::Statistic if comparisons.is_none() => Some(t.make(Head::Statistic, &[test])),
            Part::PValueMatrix if slots.tail == Tail::Both => {
                Some(array(&mut (0..groups).map(|i| array(&mut (0..groups).map(|j| cell(i, j))))))
            }
            _ => None,
        });
        Some(self.with_interval(result, test, slots.tail, slots.confidence, span))
    }

    fn run_procedure(&mut self, procedure: &'static Procedure, shape: Shape, slots: &Slots, span: Span) -> Term {
        let t = self.t;
        // Such a procedure gives each p-value the same in any order, so its results are sorted as they were.
        let ignores_order =
            !self.lenient && slots.weights.is_none() && *procedure != statproof_catalogue::FIXED_SEQUENCE;
        let unsorted = self.unsorted(self.resolve(slots.p_values)).filter(|_| ignores_order);
        let items = self.iterate(unsorted.unwrap_or(slots.p_values), span);
        let inputs = t.sequence(SequenceKind::List, &items);
        let is_flat = t.pieces(inputs).is_some_and(|all| all.iter().all(|piece| t.sort(piece.value) != Sort::Other));
        if !is_flat || slots.options.iter().any(|&option| t.has(option, Contents::VARIABLE)) {
            return self.opaque(format!("{} on these arguments", procedure.title), span, &[inputs]);
        }
        if slots.weights.is_some_and(|weights| !self.are_weights(weights, span)) {
            return self.opaque("weights that are not seen to be positive and fixed", span, &[inputs]);
        }
        let whole = t.make(Head::Combined(procedure), &[&[inputs], slots.weights.as_slice()].concat());
        let p_values = match unsorted {
            _ if procedure.controls == Control::Combined => whole,
            Some(_) => self.sorted_like(self.resolve(slots.p_values), self.adjusted(procedure, inputs)),
            None => self.adjusted(procedure, inputs),
        };
        self.outcome(shape, whole, p_values, slots.alpha, span, &|_| None)
    }

    /// The array of what a procedure makes of each p-value in a list.
    pub(super) fn adjusted(&self, procedure: &'static Procedure, inputs: Term) -> Term {
        let t = self.t;
        let mut at = 0;
        let mut adjusted = |piece: &statproof_logic::term::Piece| {
            at += 1;
            t.make(Head::Adjusted(procedure), &[&[inputs, t.int(at - 1)], &piece.positions[..]].concat())
        };
        t.sequence(SequenceKind::Array, &t.map_items(t.args(inputs), &mut adjusted))
    }

    /// The result of a call, in the library's shape.
    pub(super) fn outcome(
        &mut self,
        shape: Shape,
        call: Term,
        p_values: Term,
        alpha: Term,
        span: Span,
        special: &dyn Fn(Part) -> Option<Term>,
    ) -> Term {
        let t = self.t;
        let name_of = |part: Part| {
            shape.fields.iter().find(|field| field.1 == part && part != Part::Other).map_or("", |field| field.0)
        };
        let positional = shape.items.iter().map(|&part| (name_of(part), part));
        let mut fields: Vec<(&str, Part)> = positional.collect();
        fields.extend(shape.fields.iter().filter(|field| !fields.clone().contains(field)).collect::<Vec<_>>());
        let mut value = |(at, &(_, part)): (usize, &(&str, Part))| {
            let value = match part {
                Part::PValue => p_values,
                Part::PValueColumn if t.pieces(p_values).is_some() => p_values,
                Part::PValueColumn => t.sequence(SequenceKind::Array, &[p_values]),
                Part::PValueTable => self.table_of_pairs(p_values),
                Part::Reject => return self.item_by_item(&[p_values], span, &mut |_, p| t.at_most(p[0], alpha)),
                _ => {
                    special(part).unwrap_or_else(|| t.make(Head::Apply(RESULT_PART.into()), &[call, t.int(at as i64)]))
                }
            };
            if t.pieces(value).is_some() { self.allocate(value) } else { value }
        };
        let parts: Vec<Term> = fields.iter().enumerate().map(&mut value).collect();
        match (&parts[..], shape.fields) {
            (&[only], []) => only,
            (_, []) => t.tuple(&parts),
            _ => t.make(
                Head::Record {
                    names: fields.iter().map(|field| field.0.into()).collect(),
                    positional: shape.items.len(),
                },
                &parts,
            ),
        }
    }
}
