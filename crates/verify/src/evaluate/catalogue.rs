//! Calls of the tests and procedures in the catalogue.

use statproof_catalogue::{
    Bound, Control, Design, Entry, Literal, Math, Param, Part, Procedure, Shape, Slot, Spelling, Tail, Test, bind,
};
use statproof_core::{Number, ParamKind, SequenceKind, Span};
use statproof_logic::term::{Contents, Fold, Head, Sort, Term};
use statproof_logic::trace::{EventKind, ObligationKind};

use super::calls::values;
use super::r::FORMULA;
use super::tables::Layout;
use super::{Evaluator, Given};

/// A call's arguments, by what they mean.
#[derive(Clone)]
pub(super) struct Slots {
    pub samples: Vec<Term>,
    pub layout: Layout,
    pub null: Term,
    pub level: Term,
    pub tail: Tail,
    pub options: Vec<Term>,
    pub p_values: Term,
    pub alpha: Term,
    pub confidence: Term,
    pub weights: Option<Term>,
}

/// Why a spelling does not give a call its meaning.
enum Misfit {
    /// Another spelling may.
    Other,
    /// The call must first be split by this condition on an option.
    Undecided(Term),
    /// On this path an option that is not a constant has none of the spelling's values.
    Excluded,
    Unsupported(String),
}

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
        // Each way that the arguments may be is a test of its own.
        if let Some(choice) = values(&arguments).into_iter().find(|&value| *t.head(value) == Head::If) {
            return self.each_alternative(choice, &mut |this, value| again(this, choice, value));
        }
        let name =
            path.rsplit_once('.').filter(|_| !path.starts_with("r.")).map_or(path.trim_start_matches("r."), |x| x.1);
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
        }
        result
    }

    /// Which of the literals an argument is on this path.
    fn which(&self, param: &Param, value: Term, literals: impl Iterator<Item = Literal>) -> Result<usize, Misfit> {
        let t = self.t;
        if t.has(value, Contents::OPAQUE) && t.sort(value) != Sort::Bool
            || self.lenient && matches!(t.head(value), Head::Library(_))
        {
            return Err(Misfit::Unsupported(format!("this value of `{}`", param.name)));
        }
        for (at, literal) in literals.enumerate() {
            let is_switch = t.as_text(value).is_none() && value != Term::NOTHING;
            let holds = match literal {
                Literal::Bool(wanted) if is_switch => {
                    if wanted {
                        t.truth(value)
                    } else {
                        t.not(t.truth(value))
                    }
                }
                _ => t.equal(value, self.literal(literal)),
            };
            match self.settle(holds) {
                Term::TRUE => return Ok(at),
                Term::FALSE => {}
                _ => return Err(Misfit::Undecided(holds)),
            }
        }
        Err(if t.has(value, Contents::VARIABLE) { Misfit::Excluded } else { Misfit::Other })
    }

    fn fill(&self, spelling: &Spelling, arguments: &[Given], tolerant: bool) -> Result<Slots, Misfit> {
        let t = self.t;
        let signature: Vec<(&str, ParamKind)> = spelling.params.iter().map(|param| (param.name, param.kind)).collect();
        let is_known = |name: &str| signature.iter().any(|param| param.0.starts_with(name));
        let given = arguments.iter().filter(|argument| !tolerant || argument.name.as_deref().is_none_or(is_known));
        let arguments = given.map(|argument| (argument.name.clone(), argument.value)).collect();
        let bound = bind(self.program.language, &signature, arguments).map_err(|_| Misfit::Other)?;
        let nothing = Term::NOTHING;
        let mut slots = Slots {
            samples: vec![],
            layout: Layout::default(),
            null: nothing,
            level: nothing,
            tail: Tail::Both,
            options: vec![],
            p_values: nothing,
            alpha: nothing,
            confidence: nothing,
            weights: None,
        };
        let (mut control, mut counts, mut unsupported) = (None, Vec::new(), None);
        for (param, bound) in spelling.params.iter().zip(bound) {
            let default = param.default.map(|default| self.literal(default));
            let mut value = match bound {
                Bound::One(value) => value,
                Bound::Absent => default.ok_or(Misfit::Other)?,
                Bound::Many(many) => t.tuple(&many.iter().map(|named| named.1).collect::<Vec<_>>()),
            };
            for (_, literals) in spelling.when.iter().filter(|(name, _)| *name == param.name) {
                match self.which(param, value, literals.iter().copied()) {
                    Err(Misfit::Unsupported(_)) if tolerant => {}
                    fits => value = self.literal(literals[fits?]),
                }
            }
            let is_several = matches!(param.kind, ParamKind::Rest) || matches!(param.slot, Slot::Samples);
            let formula = matches!(t.head(value), Head::Construct(name) if name == FORMULA).then(|| t.args(value));
            match param.slot {
                Slot::Formula => match formula {
                    Some([_, Term::NOTHING, both @ ..]) => slots.samples.extend(both),
                    Some(&[_, response, Term::ONE]) => slots.samples.push(response),
                    Some(&[order, response, groups, ref blocks @ ..]) if blocks.len() < 2 => {
                        slots.samples.push(response);
                        (slots.layout.groups, slots.layout.blocks, slots.layout.order) =
                            (Some(groups), blocks.first().copied(), self.level_order(order));
                    }
                    _ => return Err(Misfit::Other),
                },
                _ if formula.is_some() => return Err(Misfit::Other),
                Slot::Data if value == nothing && self.is_r() => {}
                Slot::Sample | Slot::Samples if is_several && t.pieces(value).is_some() => {
                    slots.samples.extend(t.args(value))
                }
                Slot::Sample if slots.layout.data.is_some() && t.items(value).is_none() => slots.samples.push(value),
                Slot::Data if value != nothing => slots.layout.data = Some(value),
                Slot::Groups if value != nothing => slots.layout.groups = Some(value),
                Slot::Blocks if value != nothing => slots.layout.blocks = Some(value),
                Slot::Groups | Slot::Blocks => return Err(Misfit::Other),
                // Its values belong to the samples. As an option it only tells this test from others.
                Slot::Companion => {
                    slots.options.push(t.tuple(&[vec![t.int(value.index() as i64)], t.free_positions(value)].concat()))
                }
                Slot::Adjust(words) if value != nothing => {
                    slots.layout.adjust = words[self.which(param, value, words.iter().map(|x| Literal::Text(x.0)))?].1
                }
                Slot::Sample if value == Term::NOTHING => {}
                Slot::Sample if matches!(t.head(value), Head::Field(name) if name == "cdf") => {
                    return Err(Misfit::Other);
                }
                Slot::Sample if tolerant && t.is_single(value) && t.as_text(value).is_none() => {
                    slots.samples.push(value)
                }
                Slot::Tail(words) if tolerant && !words.iter().any(|word| t.as_text(value) == Some(word.0)) => {
                    slots.options.push(value)
                }
                Slot::Sample if self.is_scalar(value) || matches!(t.head(value), Head::Closure(_)) => {
                    return Err(Misfit::Other);
                }
                Slot::Sample if !is_several && t.is_single(value) => slots.samples.push(value),
                Slot::Sample | Slot::Samples => unsupported = Some("a list of samples of unknown length".to_owned()),
                Slot::Control => control = Some(value),
                Slot::Null => slots.null = self.named_normal(value).filter(|_| !self.lenient).unwrap_or(value),
                Slot::Level => slots.level = value,
                Slot::Successes | Slot::Trials => counts.push(value),
                Slot::Tail(words) => {
                    slots.tail = words[self.which(param, value, words.iter().map(|x| Literal::Text(x.0)))?].1
                }
                Slot::PValues => slots.p_values = value,
                Slot::Alpha => slots.alpha = value,
                Slot::Weights if value != nothing => slots.weights = Some(value),
                Slot::Confidence => slots.confidence = value,
                Slot::Option => slots.options.push(value),
                Slot::Ignored => {}
                Slot::Axis if value == Term::ONE => slots.layout.by_rows = true,
                Slot::Axis if value == Term::ZERO => {}
                Slot::Axis if t.as_int(value) == Some(-1) => {
                    slots.layout.by_rows = slots.samples.iter().any(|&x| self.is_table(x))
                }
                _ if Some(value) == default || t.items(value).is_some_and(<[Term]>::is_empty) => {}
                _ if tolerant => slots.options.push(value),
                _ => unsupported = Some(format!("this value of `{}`", param.name)),
            }
        }
        if let [successes, trials] = counts[..] {
            // Counts that are not seen to be single numbers are those of two groups.
            let both = |all: Term| t.tuple(&[Term::ZERO, Term::ONE].map(|at| t.make(Head::Index, &[all, at])));
            let are_vectors = tolerant && t.items(successes).is_none_or(|_| t.items(trials).is_none());
            let (successes, trials) = if are_vectors { (both(successes), both(trials)) } else { (successes, trials) };
            let each = t.items(successes).zip(t.items(trials)).filter(|(a, b)| a.len() == b.len());
            let (successes, trials) = each.unwrap_or((&counts[..1], &counts[1..]));
            slots.samples.extend(successes.iter().zip(trials).map(|(&k, &n)| self.counted(k, n)));
        }
        slots.samples.extend(control);
        unsupported.map_or(Ok(slots), |why| Err(Misfit::Unsupported(why)))
    }

    /// The normal distribution that a test of fit is given by its name or by its distribution function.
    fn named_normal(&self, given: Term) -> Option<Term> {
        let t = self.t;
        let (mean, deviation) = match t.view(given) {
            (Head::Text(name) | Head::Library(name), _)
                if ["norm", "pnorm", "r.pnorm", "scipy.stats.norm.cdf"].contains(&name.as_str()) =>
            {
                (Term::ZERO, Term::ONE)
            }
            (Head::Field(name), &[frozen]) if name == "cdf" => match t.view(frozen) {
                (Head::Apply(path), &[mean, deviation])
                    if path == "scipy.stats.norm" && [mean, deviation].iter().all(|&x| t.sort(x) != Sort::Other) =>
                {
                    (mean, deviation)
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(t.population(
            statproof_core::Family::Normal,
            "Normal",
            &[mean, t.multiply(deviation, deviation)],
            Term::NOTHING,
        ))
    }

    /// The sample of which these are the sum and the length; failing that, the pair of them.
    fn counted(&self, successes: Term, trials: Term) -> Term {
        let t = self.t;
        let whole = |sample: Term| {
            let sum = t.fold(Fold::Sum, sample);
            // The tests that take counts need observations of 0 and 1, for which these all agree.
            let counts =
                [sum, t.fold(Fold::Sum, t.equal(sample, Term::ONE)), self.apply("numpy.count_nonzero", &[sample])];
            counts.iter().any(|&count| [count, t.floor(count), t.negate(t.floor(t.negate(count)))].contains(&successes))
        };
        let measured = t.args(trials).first().copied().filter(|_| *t.head(trials) == Head::Length);
        measured
            .filter(|&sample| whole(sample))
            .or_else(|| self.summed_column(successes, trials))
            .unwrap_or_else(|| t.tuple(&[successes, trials]))
    }

    /// Adds a test to the history.
    pub(super) fn record_test(&mut self, entry: &'static Test, slots: &Slots, name: &str, span: Span) -> Term {
        let t = self.t;
        let parts = [t.tuple(&slots.samples), slots.null, slots.level, t.tuple(&slots.options), Term::NOTHING];
        let test = t.make(Head::Test(entry), &parts);
        if !self.specifying {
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
        Some(self.with_interval(result, test, slots.tail, slots.confidence))
    }

    fn run_procedure(&mut self, procedure: &'static Procedure, shape: Shape, slots: &Slots, span: Span) -> Term {
        let t = self.t;
        let items = self.iterate(slots.p_values, span);
        let inputs = t.sequence(SequenceKind::List, &items);
        let is_flat = t.pieces(inputs).is_some_and(|all| all.iter().all(|piece| t.sort(piece.value) != Sort::Other));
        if !is_flat || slots.options.iter().any(|&option| t.has(option, Contents::VARIABLE)) {
            return self.opaque(format!("{} on these arguments", procedure.title), span, &[inputs]);
        }
        let is_positive = |&weight: &Term| {
            let inner = if *t.head(weight) == Head::Math(Math::Sqrt) { t.args(weight)[0] } else { weight };
            t.as_number(inner).is_some_and(Number::is_positive)
        };
        if slots.weights.is_some_and(|weights| !t.items(weights).is_some_and(|all| all.iter().all(is_positive))) {
            return self.opaque("weights that are not positive constants", span, &[inputs]);
        }
        let whole = t.make(Head::Combined(procedure), &[&[inputs], slots.weights.as_slice()].concat());
        let p_values = if procedure.controls == Control::Combined { whole } else { self.adjusted(procedure, inputs) };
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
                _ => special(part).unwrap_or_else(|| t.make(Head::Apply("part".into()), &[call, t.int(at as i64)])),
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
