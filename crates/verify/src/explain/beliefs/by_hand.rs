//! Corrections that are written by hand and not proved. One is refuted only by p-values on which it errs too often.

use rustc_hash::FxHashMap;
use statproof_catalogue::{Dependence, Procedure};
use statproof_core::Number;
use statproof_logic::kernel::{Beliefs, Claim, Correction, Promise, STEPS};
use statproof_logic::term::{Contents, Head, Sort, Term, Terms};
use statproof_logic::theory::{Answer, Scope, is_input};
use statproof_report::{Finding, Rule};

use crate::context::Context;
use crate::search::{self, Cause, Failure};

/// The level, and the p-values that are tried against it, in thousandths.
const LEVEL: i64 = 50;
const TRIED: [i64; 9] = [500, 90, 70, 55, 49, 32, 24, 16, 12];
/// So many lengths are tried, the shortest that the assumptions allow, and none above the greatest.
const LENGTHS: usize = 3;
const MAX_LENGTH: usize = 12;

pub(super) fn finding(context: &Context, beliefs: &Beliefs, scope: &Scope) -> Option<Finding> {
    let t = context.t;
    let corrections = search::corrections(beliefs, scope);
    let known = || {
        let mut ways = corrections.iter().flat_map(|&correction| STEPS.iter().map(move |steps| (correction, steps)));
        ways.find_map(|(correction, steps)| Some((beliefs.of_procedure(scope, correction, steps)?, steps.procedure)))
    };
    if let Some(finding) = corrections.iter().find_map(|&correction| refutation(beliefs, scope, correction)) {
        let remark = |title| format!("they are never below those of {title}, which promises less or requires more");
        return Some(
            known().into_iter().fold(finding, |finding, (_, procedure)| finding.note(remark(procedure.title))),
        );
    }
    // Values above a procedure's may be sound for a reason of their own, and not need what it requires.
    let is_needed = |(known, procedure): &(Beliefs, &Procedure)| {
        procedure.dependence == Dependence::Any || known.promise == Promise::FalseDiscovery
    };
    if let Some((beliefs, _)) = known().filter(is_needed) {
        let finding = super::beliefs(context, &Failure { beliefs, scope: scope.clone(), cause: Cause::NoBound });
        if finding.rule == Rule::MissingAssumption {
            return Some(finding);
        }
    }
    let terms: Vec<Term> = beliefs.claims.iter().flat_map(|claim| [claim.bound, claim.hypothesis]).collect();
    let sorts = !t.find(&terms, Contents::POSITION, |head| matches!(head, Head::Order | Head::Rank)).is_empty();
    let combines = !t.find(&terms, Contents::TEST, |head| matches!(head, Head::Combined(_))).is_empty();
    (sorts && !combines || !corrections.is_empty()).then(|| match t.first_opaque(&terms) {
        Some(_) => context.not_understood("the claim", &terms, beliefs.claims[0].span),
        None => Finding::warning(
            Rule::Unsupported,
            beliefs.claims[0].span,
            "this correction is not shown to keep to Holm's, or to another procedure that statproof knows",
        )
        .note("no short list of p-values was found on which it errs too often"),
    })
}

fn refutation(beliefs: &Beliefs, scope: &Scope, correction: Correction) -> Option<Finding> {
    let (t, (claim, position)) = (scope.theory.terms, beliefs.by_item(scope, correction)?);
    let correction @ Correction { sorting, .. } = Correction { position, ..correction };
    let p = t.item_within(sorting.keys, position);
    (search::is_p_value(scope, p) && !beliefs.within.contains(&position)).then_some(())?;
    search::bound(&beliefs.single(claim.hypothesis, p, &[position]), scope)?;
    let is_any_dependence = scope.dependence(sorting.keys, Dependence::Positive) != Answer::Yes;
    let studies = (1..=MAX_LENGTH).filter_map(|length| Study::new(scope, claim, correction, length));
    let (study, nulls, (rate, example)) = studies.take(LENGTHS).find_map(|study| {
        let length = study.inputs.len();
        // The false hypotheses are the first few or the last few.
        let mut parts = (1..=length).flat_map(|size| [0..size, length - size..length]);
        let found = parts.find_map(|nulls| {
            let applies =
                (beliefs.promise != Promise::FalseDiscovery || nulls.len() == length) && study.allows(scope, &nulls);
            applies.then(|| {
                study.errors(&nulls, is_any_dependence).filter(|found| found.0 > LEVEL).map(|found| (nulls, found))
            })?
        })?;
        Some((study, found.0, found.1))
    })?;
    let listed =
        |values: Vec<f64>| values.iter().map(|&x| ((x * 1e4).round() / 1e4).to_string()).collect::<Vec<_>>().join(", ");
    let adjusted = listed(study.adjusted(&example)?.iter().map(Number::to_f64).collect());
    let given = listed(example.iter().map(|&p| p as f64 / 1000.0).collect());
    let which = match (nulls.len(), nulls.start) {
        (1, _) if example.len() == 1 => "the effect is absent".to_owned(),
        (size, _) if size == example.len() => "every effect is absent".to_owned(),
        (1, start) => format!("only the {} effect is absent", if start == 0 { "first" } else { "last" }),
        (size, start) => format!("only the {} {size} effects are absent", if start == 0 { "first" } else { "last" }),
    };
    let finding = Finding::error(
        Rule::Multiplicity,
        claim.span,
        format!("this correction is too weak: it turns [{given}] into [{adjusted}]"),
    );
    let finding = finding.note(format!(
        "where {which}, valid p-values can give a false finding at 5% in {}% of studies",
        rate as f64 / 10.0
    ));
    Some(finding.fix("for Holm's, multiply the k-th least of m by m - k + 1, take the running maximum, and put each back in its place"))
}

/// The claim, for a list of one length.
struct Study<'a> {
    t: &'a Terms,
    /// The length, and the level for each parameter that may be one.
    settings: Vec<(Term, Term)>,
    inputs: Vec<Term>,
    claims: Vec<Claim>,
    is_stable: bool,
}

impl<'a> Study<'a> {
    fn new(
        scope: &Scope<'a>,
        claim: Claim,
        Correction { position, sorting, .. }: Correction,
        length: usize,
    ) -> Option<Self> {
        let t = scope.theory.terms;
        let p = t.item_within(sorting.keys, position);
        let mut levels = t.find(&[claim.bound], Contents::INPUT, is_input);
        levels.retain(|&x| t.sort(x) != Sort::Int && !t.mentions(p, x) && !t.mentions(t.count(position), x));
        let level = t.number(Number::ratio(LEVEL, 1000));
        let settings: Vec<_> =
            levels.into_iter().map(|x| (x, level)).chain([(t.count(position), t.int(length as i64))]).collect();
        let at = |term: Term, index: usize| t.substitute(term, &[(position, t.int(index as i64))]);
        let mut known = settings.iter().copied().collect();
        let inputs: Vec<Term> = (0..length).map(|index| computed(t, at(p, index), &mut known)).collect();
        let own = |index| Claim { hypothesis: at(claim.hypothesis, index), bound: at(claim.bound, index), ..claim };
        let is_stable = sorting.ties == Term::NOTHING;
        let study = Self { t, settings, inputs, claims: (0..length).map(own).collect(), is_stable };
        (t.depends_on(p, position) && scope.allows(study.setting())).then_some(study)
    }

    fn setting(&self) -> Term {
        self.t.and(&self.settings.iter().map(|&(term, value)| self.t.equal(term, value)).collect::<Vec<_>>())
    }

    /// Whether exactly these hypotheses can be false.
    fn allows(&self, scope: &Scope, nulls: &std::ops::Range<usize>) -> bool {
        let t = self.t;
        let truth =
            |(at, claim): (usize, &Claim)| if nulls.contains(&at) { t.not(claim.hypothesis) } else { claim.hypothesis };
        scope.allows(t.and(&self.claims.iter().enumerate().map(truth).chain([self.setting()]).collect::<Vec<_>>()))
    }

    fn adjusted(&self, ps: &[i64]) -> Option<Vec<Number>> {
        let t = self.t;
        let values = ps.iter().map(|&p| t.number(Number::ratio(p, 1000)));
        let mut known = self.inputs.iter().copied().zip(values).chain(self.settings.iter().copied()).collect();
        self.claims.iter().map(|claim| t.as_number(computed(t, claim.bound, &mut known)).cloned()).collect()
    }

    /// How often, in thousandths, a false hypothesis can be believed, and p-values on which one is. The p-value of each
    /// false hypothesis is small alone as often as its size allows. They are independent, or else exclude one another
    /// there and are small together for the rest of what their size allows.
    fn errors(&self, nulls: &std::ops::Range<usize>, may_depend: bool) -> Option<(i64, Vec<i64>)> {
        let errs = |ps: &Vec<i64>| {
            self.adjusted(ps).is_some_and(|all| all[nulls.clone()].iter().any(|p| *p <= Number::ratio(LEVEL, 1000)))
        };
        let with_effects = |(are_seen, are_tied): (bool, bool)| {
            let greatest = |small: &std::ops::Range<usize>| {
                let p = |size: i64, at: usize| match at as i64 {
                    // How a sort orders equal p-values may not be known.
                    step if small.contains(&at) => size + if are_tied { 0 } else { step - small.start as i64 },
                    step if are_seen && !nulls.contains(&at) => 1 + step,
                    step => 1000 - step,
                };
                let mut tried =
                    TRIED.iter().map(|&size| (size, (0..self.inputs.len()).map(|at| p(size, at)).collect()));
                tried.find(|(_, ps)| errs(ps)).unwrap_or_default()
            };
            let alone: Vec<(i64, Vec<i64>)> = nulls.clone().map(|at| greatest(&(at..at + 1))).collect();
            let least = alone.iter().map(|found| found.0).min()?;
            let (total, most) = (alone.iter().map(|found| found.0).sum::<i64>(), alone.into_iter().max()?);
            if !may_depend {
                return Some((total * (1000 - total + least).max(0) / 1000, most.1));
            }
            let together = greatest(nulls).max(most.clone());
            Some(((total + together.0 - most.0).min(1000), together.1))
        };
        [(true, false), (false, false), (true, self.is_stable), (false, self.is_stable)]
            .into_iter()
            .filter_map(with_effects)
            .max()
    }
}

/// The term with these values put in, its runs listed and its lists sorted.
fn computed(t: &Terms, term: Term, known: &mut FxHashMap<Term, Term>) -> Term {
    if let Some(&value) = known.get(&term) {
        return value;
    }
    let value = match t.view(term) {
        _ if !t.has(term, Contents::VARIABLE) && !t.has(term, Contents::IF) || t.exhausted() => term,
        (head @ Head::Sequence(_), items) => t.rebuild(head, &listed(t, items, known)),
        (Head::If, &[condition, a, b]) => match computed(t, condition, known) {
            Term::TRUE => computed(t, a, known),
            Term::FALSE => computed(t, b, known),
            _ => term,
        },
        (head, args) => {
            let whole = t.rebuild(head, &args.iter().map(|&arg| computed(t, arg, known)).collect::<Vec<_>>());
            sorted(t, whole).or_else(|| known.get(&whole).copied()).unwrap_or(whole)
        }
    };
    known.insert(term, value);
    value
}

fn listed(t: &Terms, items: &[Term], known: &mut FxHashMap<Term, Term>) -> Vec<Term> {
    let mut all = Vec::new();
    for &item in items {
        match t.view(item) {
            (Head::Each, [position, inner @ ..])
                if let Some(count) =
                    t.as_int(computed(t, t.count(*position), known)).filter(|&n| n <= 2 * MAX_LENGTH as i64) =>
            {
                for at in 0..count {
                    all.extend(listed(t, t.args(t.substitute(t.tuple(inner), &[(*position, t.int(at))])), known));
                }
            }
            _ => all.push(computed(t, item, known)),
        }
    }
    all
}

/// An order or a rank in a list of numbers.
fn sorted(t: &Terms, term: Term) -> Option<Term> {
    let (sorting, at) = t.as_permuted(term)?;
    let keys: Vec<&Number> = t.items(sorting.keys)?.iter().map(|&key| t.as_number(key)).collect::<Option<_>>()?;
    let (mut order, at): (Vec<usize>, _) = ((0..keys.len()).collect(), usize::try_from(t.as_int(at)?).ok()?);
    order.sort_by_key(|&index| keys[index]);
    let found =
        if *t.head(term) == Head::Order { order.get(at).copied() } else { order.iter().position(|&index| index == at) };
    Some(t.int(found? as i64))
}
