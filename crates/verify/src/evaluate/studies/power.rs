//! The word `power`, and the libraries' calculations of power and sample size.

use statproof_catalogue::{Design, FISHER_PROPORTIONS, LINEAR_MODEL, Subject, Tail};
use statproof_core::{Number, Span, Word};
use statproof_execute::{Datum, solve_power};
use statproof_logic::term::{Contents, Head, Study, Tabular, Term};
use statproof_logic::trace::{Event, EventKind, Obligation, ObligationKind};
use statproof_numerics::design::{PlannedTest, Statistic, proportions_effect};

use super::Named;
use crate::evaluate::Evaluator;

/// A power that the unit computes or claims. It is judged once all the unit's tests are known.
pub(super) struct Use {
    effect: Term,
    /// For the word `power`: its test.
    design: Option<PlannedTest>,
    size: Term,
    place: Obligation,
    /// How many obligations came before it.
    after: usize,
}

impl Evaluator<'_> {
    fn note_power(&mut self, effect: Term, design: Option<PlannedTest>, size: Term, span: Span) {
        let place = self.obligation(ObligationKind::PlannedEffect, Term::TRUE, span);
        let after = self.trace.obligations.len();
        self.studies.powers.extend(self.state.is_alive().then_some(Use { effect, design, size, place, after }));
    }

    /// `power(effect, size, level)`, then any words for the design.
    pub(super) fn power_word(&mut self, args: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        let &[effect, size, ref rest @ ..] = args else { return None };
        let described = [&[effect], rest].concat();
        let planned = t.planned_test(&described);
        self.note_power(effect, planned, size, span);
        match t.as_number(size) {
            Some(size) => t.computed(planned?.power(size.to_f64())),
            None => planned.map(|_| t.study(Study::Power, &[&[size], &described[..]].concat())),
        }
    }

    pub(super) fn effect_size(&self, path: &str, proportions: &[Term]) -> Term {
        let h = || {
            let h = proportions_effect(self.t.approximate(proportions[0])?, self.t.approximate(proportions[1])?);
            Number::parse(&format!("{:.12}", h.abs())).map(|size| if h < 0.0 { -&size } else { size })
        };
        h().map_or_else(|| self.apply(path, proportions), |h| self.t.number(h))
    }

    pub(super) fn solve_power(&mut self, path: &str, named: &Named, span: Span) -> Term {
        let t = self.t;
        if named.get(&["power"]) == Term::NOTHING {
            let effect = named.get(&["effect_size", "delta", "d", "h", "r", "f", "p2"]);
            let effect = if self.lenient { t.tuple(&[effect, named.get(&["p1"])]) } else { effect };
            self.note_power(effect, None, named.get(&["nobs1", "nobs", "n", "n1"]), span);
        }
        let argument = |name: &str| match (named.get(&[name]), t.head(named.get(&[name]))) {
            (_, Head::Nothing) => Datum::Nothing,
            (_, &Head::Bool(truth)) => Datum::Bool(truth),
            (_, Head::Text(text)) => Datum::Text(text.to_string()),
            (value, _) => t.approximate(value).map_or(Datum::Other(name.into()), Datum::Real),
        };
        let solved = solve_power(path, &argument).and_then(|solved| match solved {
            Datum::Record(fields) => {
                let number = |field: &(_, Datum)| if let Datum::Real(x) = field.1 { t.computed(x) } else { None };
                let names = fields.iter().map(|field| field.0.clone()).collect();
                Some(t.make(
                    Head::Record { names, positional: 0 },
                    &fields.iter().map(number).collect::<Option<Vec<_>>>()?,
                ))
            }
            Datum::Real(x) => t.computed(x),
            _ => None,
        });
        solved.unwrap_or_else(|| self.apply(path, named.values))
    }

    fn events(&self) -> impl Iterator<Item = &Event> {
        self.trace.history.iter().filter(|event| event.role.is_none())
    }

    pub(super) fn tests_run(&self) -> impl Iterator<Item = (Term, Tail)> {
        self.events().filter_map(|event| match event.kind {
            EventKind::Test { test, tail } => Some((test, tail)),
            EventKind::Reported { .. } => None,
        })
    }

    pub(super) fn judge_power(&mut self, Use { effect, design, size, place, after }: Use) {
        let t = self.t;
        // The word may stand in a `define`. An assumption that held it would have added a fact before the next claim.
        let claim = self.trace.obligations.iter().skip(after).find(|clause| {
            matches!(clause.kind, ObligationKind::Claim | ObligationKind::Postcondition)
                && (clause.span.contains(place.span) || clause.facts == place.facts)
        });
        let claim = claim.map(|clause| clause.goal);
        if self.lenient {
            let is_observed = self.seems_observed(effect, size);
            self.trace.obligations.extend(is_observed.then_some(Obligation { goal: Term::FALSE, ..place }));
        } else if self.comes_from_tested_data(effect) {
            self.trace.obligations.push(Obligation { goal: t.make(Head::Fixed, &[t.tuple(&[effect])]), ..place });
        } else if let Some((planned, claim)) = design.zip(claim).filter(|_| self.events().next().is_some()) {
            let size = self.greatest_bound(claim, size).unwrap_or(size);
            let fitting = self.events().filter_map(|event| match event.kind {
                EventKind::Test { test, tail } => {
                    let is_run = match t.has(event.path, Contents::TEST) {
                        true if self.needs_small_p_value(event.path) => {
                            t.truth(self.opaque("the power of a test that an earlier one may stop", place.span, &[]))
                        }
                        true => Term::TRUE,
                        false => event.path,
                    };
                    Some(t.and(&[is_run, self.has_size(test, tail, planned, size, place.span)?]))
                }
                EventKind::Reported { .. } => Some(t.truth(self.opaque("the tests of a callee", place.span, &[]))),
            });
            let (goal, facts) = (t.or(&fitting.collect::<Vec<_>>()), self.trace.facts.len());
            let powered = Obligation { goal, facts, kind: ObligationKind::PoweredTest, ..place };
            self.trace.obligations.extend((goal != Term::TRUE).then_some(powered));
        }
    }

    /// Whether a path is taken only where some test shows enough, as after a look for futility or behind a gate.
    fn needs_small_p_value(&self, path: Term) -> bool {
        let t = self.t;
        t.conjuncts(path).into_iter().any(|part| {
            let (comparison, holds) = if *t.head(part) == Head::Not { (t.args(part)[0], false) } else { (part, true) };
            let (Head::Positive, &[excess]) = t.view(comparison) else { return false };
            let [(p, by)] = &t.linear(excess).addends[..] else { return false };
            matches!(t.head(*p), Head::PValue(..) | Head::Study(Study::Inverted(_))) && by.is_negative() == holds
        })
    }

    /// The greatest constant with which a claim compares a size that is not known. A claim of power is such a bound.
    fn greatest_bound(&self, claim: Term, size: Term) -> Option<Term> {
        let t = self.t;
        let bound = |comparison: Term| {
            let linear = t.linear(t.args(comparison)[0]);
            Some(-&(&linear.constant * &linear.coefficient(size)?.inverse()?)).filter(|_| linear.addends.len() == 1)
        };
        let comparisons = t.find(&[claim], Contents::VARIABLE, |head| *head == Head::Positive);
        comparisons.into_iter().filter_map(bound).max().map(|most| t.number(most))
    }

    /// For a test of the planned design and level: that its samples are as large as planned.
    fn has_size(&self, test: Term, tail: Tail, planned: PlannedTest, size: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let (entry, samples) = (t.entry(test), t.samples(test));
        let is_same_kind = match planned.statistic {
            Statistic::Student => entry.symmetric && matches!(entry.subject, Subject::Mean | Subject::Effect),
            Statistic::Normal | Statistic::Proportions(_) => entry.subject == Subject::Proportion,
        };
        let has_two_groups = entry.design == Design::Model || entry.design == Design::Independent && samples.len() == 2;
        let threshold = self.laxest_tail(test);
        let reaches_level = match threshold {
            Some(threshold) => threshold >= planned.tail() * (1.0 - 1e-9),
            None => planned.two_sided || tail != Tail::Both,
        };
        (is_same_kind && has_two_groups == planned.two_groups && reaches_level).then_some(())?;
        if !self.is_plain_use(test, threshold.is_some()) {
            return Some(t.truth(self.opaque("the power of a test that is used in this way", span, &[])));
        }
        Some(match t.fit_of(test).map(|fit| t.view(fit)) {
            Some((Head::Study(Study::Fit(_)), &[.., table])) if self.speaks_of_parts(table) => {
                t.truth(self.opaque("whether the groups of this model are equally large", span, &[]))
            }
            Some((Head::Study(Study::Fit(_)), &[.., table])) => t.at_most(t.multiply(t.int(2), size), t.length(table)),
            _ => t.and(&samples.iter().map(|&sample| self.is_as_long(sample, size)).collect::<Vec<_>>()),
        })
    }

    /// That a sample has this size, which may be stated of the rows that it is a column of.
    fn is_as_long(&self, sample: Term, size: Term) -> Term {
        let t = self.t;
        let placed = t.placement(sample);
        let rows = t.as_tabular(Tabular::Column, placed.values).map(|column| t.at_rows(column[0], placed.rows));
        t.or(&[sample].into_iter().chain(rows).map(|all| t.at_most(size, t.length(all))).collect::<Vec<_>>())
    }

    /// Whether something is stated of how many rows of a table meet a condition.
    fn speaks_of_parts(&self, table: Term) -> bool {
        let t = self.t;
        let facts: Vec<Term> = self.trace.facts.iter().map(|fact| fact.term).collect();
        let counts =
            t.find(&facts, Contents::TABLE, |head| matches!(head, Head::Length | Head::Summary(_) | Head::Fold(_)));
        let is_comparison = |head: &Head| matches!(head, Head::Equal | Head::Zero);
        let is_of_part = |&count: &Term| {
            count != t.length(table)
                && t.mentions(count, t.base_table(table))
                && !t.find(&[count], Contents::TABLE, is_comparison).is_empty()
        };
        counts.iter().any(is_of_part)
    }

    fn clauses(&self) -> Vec<Term> {
        let stated = |it: &&Obligation| matches!(it.kind, ObligationKind::Claim | ObligationKind::Postcondition);
        self.trace.obligations.iter().filter(stated).flat_map(|clause| [clause.goal, clause.path]).collect()
    }

    /// Whether the formulas for power are about this test, as the clauses use it: not an interaction's, Fisher's or one
    /// of equivalence, and with its p-value believed as it is or compared with a threshold.
    fn is_plain_use(&self, test: Term, has_threshold: bool) -> bool {
        let (t, clauses) = (self.t, self.clauses());
        let used =
            t.find(&clauses, Contents::TEST, |head| matches!(head, Head::PValue(..) | Head::Study(Study::Inverted(_))));
        let has_margin = |side: Tail| {
            used.iter().any(|&p| {
                let (tail, own, null) = match t.view(p) {
                    (&Head::PValue(tail, _), &[own]) => (tail, own, t.args(own)[1]),
                    (&Head::Study(Study::Inverted(tail)), &[own, null, ..]) => (tail, own, null),
                    _ => return false,
                };
                tail == side && t.samples(own) == t.samples(test) && ![Term::NOTHING, Term::ZERO].contains(&null)
            })
        };
        let beliefs = t.find(&clauses, Contents::STATEMENT, |head| *head == Head::Statement(Word::Belief));
        let is_believed = beliefs
            .iter()
            .any(|&belief| matches!(t.view(t.args(belief)[1]), (Head::PValue(..), &[own]) if own == test));
        (has_threshold || is_believed || used.is_empty())
            && !self.needs_another_test(test, &clauses)
            && !(has_threshold && self.bounds_statistic(test, &clauses))
            && t.fit_of(test).is_none_or(|fit| self.compares_two_arms(fit, t.args(test)[2]))
            && *t.entry(test) != FISHER_PROPORTIONS
            && !(has_margin(Tail::Greater) && has_margin(Tail::Less))
    }

    /// Whether each belief that rests on this test needs a second one to succeed too, as with co-primary outcomes.
    fn needs_another_test(&self, test: Term, clauses: &[Term]) -> bool {
        let t = self.t;
        let beliefs = t.find(clauses, Contents::STATEMENT, |head| *head == Head::Statement(Word::Belief));
        let mut conditions: Vec<Term> = beliefs.iter().flat_map(|&belief| self.conditions_of(belief)).collect();
        conditions.retain(|&condition| t.mentions(condition, test));
        let is_of_another = |part: Term| !t.mentions(part, test) && self.needs_small_p_value(part);
        !conditions.is_empty() && conditions.iter().all(|&all| t.conjuncts(all).into_iter().any(is_of_another))
    }

    /// For each clause that asserts a belief, what must hold for it to do so.
    fn conditions_of(&self, belief: Term) -> Vec<Term> {
        let t = self.t;
        let asserting = self.trace.obligations.iter().filter(|clause| t.mentions(clause.goal, belief));
        let others = |goal: Term| t.find(&[goal], Contents::STATEMENT, |head| matches!(head, Head::Statement(_)));
        let condition = |goal: Term| {
            let truths: Vec<_> = others(goal).into_iter().map(|it| (it, (it != belief).into())).collect();
            t.not(t.substitute(goal, &truths))
        };
        asserting.map(|clause| t.and(&[clause.path, condition(clause.goal)])).collect()
    }

    /// Whether the clauses compare a test's statistic with a constant other than 0.
    fn bounds_statistic(&self, test: Term, clauses: &[Term]) -> bool {
        let t = self.t;
        let statistics = t.find(clauses, Contents::TEST, |head| *head == Head::Statistic);
        t.find(clauses, Contents::TEST, |head| *head == Head::Positive).iter().any(|&comparison| {
            !t.linear(t.args(comparison)[0]).constant.is_zero()
                && statistics.iter().any(|&it| t.args(it) == [test] && t.mentions(comparison, it))
        })
    }

    /// Whether a model's term may be a difference of two means of independent rows.
    fn compares_two_arms(&self, fit: Term, term: Term) -> bool {
        let t = self.t;
        let is_of_rows =
            |&unit: &Term| t.args(fit).last().is_some_and(|&of| t.base_table(of) == t.base_table(t.args(unit)[0]));
        *t.head(fit) == Head::Study(Study::Fit(&LINEAR_MODEL))
            && t.as_text(term).is_none_or(|term| !term.contains(':') && !term.contains("Intercept") && term != "const")
            && !self.stated_units().iter().any(is_of_rows)
    }

    /// The greatest level in one tail with which the clauses compare a test's p-value.
    fn laxest_tail(&self, test: Term) -> Option<f64> {
        let t = self.t;
        let level = |comparison: Term| {
            let linear = t.linear(t.args(comparison)[0]);
            let [(p, factor)] = &linear.addends[..] else { return None };
            let tails = match t.view(*p) {
                (Head::PValue(Tail::Both, _), [own]) if *own == test => 2.0,
                (Head::PValue(..) | Head::Study(Study::Inverted(_)), [own, ..]) if *own == test => 1.0,
                _ => return None,
            };
            Some(-linear.constant.to_f64() / factor.to_f64() / tails)
        };
        t.find(&self.clauses(), Contents::TEST, |head| *head == Head::Positive)
            .into_iter()
            .filter_map(level)
            .reduce(f64::max)
    }
}
