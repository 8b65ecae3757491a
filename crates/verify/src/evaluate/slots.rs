//! What the arguments of a call mean to one spelling of a test or a procedure.

use statproof_catalogue::{Bound, Literal, Param, Slot, Spelling, Tail, bind};
use statproof_core::ParamKind;
use statproof_logic::term::{Contents, Head, Sort, Term};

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
pub(super) enum Misfit {
    /// Another spelling may.
    Other,
    /// The call must first be split by this condition on an option.
    Undecided(Term),
    /// On this path an option that is not a constant has none of the spelling's values.
    Excluded,
    Unsupported(String),
}

impl Evaluator<'_> {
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

    pub(super) fn fill(&self, spelling: &Spelling, arguments: &[Given], tolerant: bool) -> Result<Slots, Misfit> {
        let t = self.t;
        let signature: Vec<(&str, ParamKind)> = spelling.params.iter().map(|param| (param.name, param.kind)).collect();
        let is_known = |name: &str| signature.iter().any(|param| param.0.starts_with(name));
        let given = arguments.iter().filter(|argument| !tolerant || argument.name.as_deref().is_none_or(is_known));
        let arguments = given.map(|argument| (argument.name.clone(), argument.value)).collect();
        let bound = bind(self.program.language.calls, &signature, arguments).map_err(|_| Misfit::Other)?;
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
                Slot::Data if value == nothing && self.program.language.uses_r_stats() => {}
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
                    if self.is_computed_from(value, &slots) {
                        unsupported = Some(format!("`{}` computed from the times", param.name));
                    }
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
                Slot::Sample
                    if self.is_scalar(value)
                        && !matches!(t.head(value), Head::Library(_) if self.samples.contains(&value))
                        || matches!(t.head(value), Head::Closure(_)) =>
                {
                    return Err(Misfit::Other);
                }
                Slot::Sample if !is_several && t.is_single(value) => slots.samples.push(value),
                Slot::Sample | Slot::Samples => unsupported = Some("a list of samples of unknown length".to_owned()),
                Slot::Control => control = Some(value),
                Slot::Null => slots.null = self.named_normal(value).filter(|_| !self.lenient).unwrap_or(value),
                Slot::Level => slots.level = value,
                Slot::Successes | Slot::Trials => counts.push(value),
                Slot::Outcomes => match t.items(value) {
                    Some(&[successes, failures]) => slots.samples.push(self.tallied(successes, failures)),
                    _ => return Err(Misfit::Other),
                },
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
        for pair @ &[successes, trials] in counts.as_chunks().0 {
            // The order of the groups is not followed, so they give no direction.
            if counts.len() == 2
                && slots.tail == Tail::Both
                && let Some([values, labels]) = self.counted_groups(successes, trials)
            {
                slots.samples.push(values);
                slots.layout.groups = Some(labels);
                break;
            }
            // Counts that are not seen to be single numbers are those of two groups.
            let both = |all: Term| t.tuple(&[Term::ZERO, Term::ONE].map(|at| t.make(Head::Index, &[all, at])));
            let are_vectors = tolerant && t.items(successes).is_none_or(|_| t.items(trials).is_none());
            let (successes, trials) = if are_vectors { (both(successes), both(trials)) } else { (successes, trials) };
            let each = t.items(successes).zip(t.items(trials)).filter(|(a, b)| a.len() == b.len());
            let (successes, trials) = each.unwrap_or((&pair[..1], &pair[1..]));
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
}
