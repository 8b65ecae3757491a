//! The scenarios in which a unit's assumptions hold and one of its claims is false.

mod stresses;

use std::cmp::Ordering;

use statproof_core::{Family, Operator};

use super::law::Form;
use super::solve::{Target, solve};
use super::survey::Findings;
use super::world::{Parameters, Part, World, differences, standard_form};
use crate::value::{Feature, Population, Quantity, Statement, brief};

/// Of a true hypothesis, in standard deviations: large, since a false claim then gets all the help that it can.
const EFFECT: f64 = 3.0;
/// The effect, in standard deviations, at which power is measured.
pub const POWER_EFFECT: f64 = 0.5;
/// With more atoms than this, only some of the ways to make them false are tried.
const MAX_ENUMERATED: usize = 6;
const MAX_CONFIGURATIONS: usize = 16;
/// Marks the scenario in which power is measured.
const POWER: &str = "every effect true";

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Scenario {
    pub world: World,
    /// All samples but those of this population are three times as large.
    pub small: Option<statproof_core::Name>,
    /// The correlation of samples that nothing says are independent.
    pub coupling: f64,
    /// The correlation of the outcomes in one table.
    pub outcomes: f64,
    /// A true-or-false argument that has its other value.
    pub flipped: Option<usize>,
    /// For each atom: on its boundary, or well to one side.
    sides: Vec<Ordering>,
    pub stress: &'static str,
}

pub(super) struct Search<'a> {
    findings: &'a Findings,
    atoms: Vec<&'a Statement>,
    parameters: Parameters,
    /// The standard deviation of the widest population.
    unit: f64,
}

impl<'a> Search<'a> {
    pub fn new(findings: &'a Findings) -> Self {
        let (mut atoms, mut parameters) = (Vec::new(), Parameters::default());
        for claim in &findings.claims {
            claim.for_each_atom(&mut |atom| {
                atoms.extend((!atoms.contains(&atom) && !differences(atom).is_empty()).then_some(atom))
            });
        }
        findings.populations.iter().for_each(|population| parameters.add_population(population));
        for statement in findings.claims.iter().chain(&findings.known) {
            statement
                .for_each_atom(&mut |atom| differences(atom).iter().for_each(|it| parameters.add(it, Part::Location)));
        }
        let deviation = |population: &Population| World::default().value(&population.feature(Feature::Variance)).sqrt();
        let measured =
            findings.populations.iter().filter(|it| findings.scales.is_empty() || it.family != Family::Bernoulli);
        let unit = measured.map(deviation).filter(|it| it.is_finite()).reduce(f64::max).unwrap_or(1.0);
        Self { findings, atoms, parameters, unit }
    }

    /// Unrelated populations lie far apart, so that testing the wrong one shows.
    pub fn start(&self, direction: f64) -> Scenario {
        let mut world = World::default();
        let mut seen = [0.0; 5];
        for (name, part) in &self.parameters.0 {
            let earlier = seen[*part as usize];
            seen[*part as usize] += 1.0;
            let value = match part {
                _ if direction == 0.0 => part.usual(),
                Part::Location if let Some(scale) = self.scale(name) => {
                    direction * (earlier % 3.0 + 0.4) * self.largest_effect() * scale * self.unit / 2.0
                }
                Part::Location => direction * (earlier + 0.4) * EFFECT * self.unit,
                Part::Size => part.usual() * (1.0 + earlier),
                Part::Probability
                    if earlier > 0.0 && self.findings.populations.iter().all(|it| it.family != Family::Categorical) =>
                {
                    0.2 + (0.3 + 0.37 * earlier) % 0.6
                }
                _ => part.usual(),
            };
            world.parameters.insert(name.clone(), value);
        }
        let mut adopt = |statement: &Statement| match statement {
            Statement::Member(family, population) => {
                drop(world.shapes.insert(population.name.clone(), standard_form(*family)))
            }
            Statement::Not(inner) if let Statement::Member(Family::Normal, population) = &**inner => {
                world.shapes.insert(population.name.clone(), Form::Logistic);
            }
            _ => {}
        };
        self.findings.known.iter().for_each(|known| conjuncts(known, &mut adopt));
        // A test of fit is right to accept a population of its family.
        self.findings.claims.iter().for_each(|claim| claim.for_each_atom(&mut adopt));
        Scenario { world, ..Scenario::default() }
    }

    fn scale(&self, parameter: &str) -> Option<f64> {
        self.findings.scales.iter().find(|(name, _)| name == parameter).map(|it| it.1)
    }

    /// In standard deviations. Under a link, a larger one would leave a group with no variation.
    fn largest_effect(&self) -> f64 {
        let is_discrete = |it: &Population| matches!(it.family, Family::Bernoulli | Family::Poisson);
        if !self.findings.scales.is_empty() && self.findings.populations.iter().any(is_discrete) { 0.6 } else { EFFECT }
    }

    /// How far from its boundary a quantity is at an effect of so many standard deviations.
    fn margin(&self, quantity: &Quantity, effect: f64) -> f64 {
        let mut own = Parameters::default();
        own.add(quantity, Part::Location);
        let has = |part| own.0.iter().any(|it| it.1 == part);
        match own.0.iter().find_map(|(name, _)| self.scale(name)) {
            Some(scale) => effect.min(self.largest_effect()) * scale * self.unit,
            None if has(Part::Probability) || has(Part::Correlation) => (effect / 2.0).min(0.3),
            None => effect * self.unit,
        }
    }

    /// The scenario with each atom on its side, if the assumptions allow it.
    fn place(&self, mut scenario: Scenario, effect: Option<f64>) -> Option<Scenario> {
        let (mut firm, mut soft) = (Vec::new(), Vec::new());
        self.findings.known.iter().for_each(|known| conjuncts(known, &mut |fact| firm.extend(self.targets_of(fact))));
        for (atom, side) in self.atoms.iter().zip(&scenario.sides) {
            for (at, quantity) in differences(atom).into_iter().enumerate() {
                let margin = self.margin(&quantity, effect.unwrap_or(EFFECT));
                let is_exact = effect.is_some() && (direction(atom).is_some() || scenario.stress != POWER);
                let far = if is_exact { margin } else { f64::INFINITY };
                // Either side makes `!=` true, so it takes the one that it starts on.
                let upward =
                    if direction(atom).is_some() { side.is_gt() } else { scenario.world.value(&quantity) >= 0.0 };
                match side {
                    Ordering::Equal => firm.extend(Target::zero(quantity)),
                    _ if at > 0 => {}
                    _ if upward => soft.push(Target { quantity, low: margin, high: far }),
                    _ => soft.push(Target { quantity, low: -far, high: -margin }),
                }
            }
        }
        solve(&mut scenario.world, &self.parameters, &[&soft[..], &firm].concat());
        solve(&mut scenario.world, &self.parameters, &firm);
        let world = &scenario.world;
        let proper = self.findings.populations.iter().all(|population| world.law(population).is_some());
        (proper && self.findings.known.iter().all(|known| world.holds(known))).then_some(scenario)
    }

    fn targets_of(&self, fact: &Statement) -> Vec<Target> {
        let (atom, truth) = if let Statement::Not(inner) = fact { (&**inner, false) } else { (fact, true) };
        let operator = match atom {
            Statement::Compare(operator, ..) => *operator,
            Statement::Same(..) => Operator::Equal,
            _ => Operator::NotEqual,
        };
        let allows = |side| crate::ops::satisfies(operator, side) == truth;
        let target = |quantity: Quantity| {
            let gap = if allows(Ordering::Equal) { 0.0 } else { self.margin(&quantity, 0.01) };
            let (low, high) = match (allows(Ordering::Less), allows(Ordering::Greater)) {
                (false, false) => (0.0, 0.0),
                (true, false) => (f64::NEG_INFINITY, -gap),
                (false, true) => (gap, f64::INFINITY),
                (true, true) => (self.margin(&quantity, EFFECT), f64::INFINITY),
            };
            Target { quantity, low, high }
        };
        differences(atom).into_iter().take(if truth { 2 } else { 1 }).map(target).collect()
    }

    fn refutes(&self, scenario: &Scenario) -> bool {
        self.findings.claims.iter().any(|claim| !scenario.world.holds(claim))
    }

    /// Which side of its boundary each atom is really on. Both sides of `!=` count as one.
    fn signature(&self, scenario: &Scenario) -> Vec<Ordering> {
        let side = |atom: &&Statement| {
            let side = differences(atom)
                .iter()
                .map(|it| scenario.world.side(it, &Quantity::Constant(0.0)))
                .find(|side| side.is_ne());
            side.map_or(Ordering::Equal, |side| if direction(atom).is_some() { side } else { Ordering::Greater })
        };
        self.atoms.iter().map(side).collect()
    }

    /// The ways to put some atoms on their boundaries, with the others clearly true.
    pub fn configurations(&self) -> Vec<Scenario> {
        let count = self.atoms.len();
        let mut nulls: Vec<Vec<bool>> = if count <= MAX_ENUMERATED {
            (0..1usize << count).rev().map(|bits| (0..count).map(|at| bits >> at & 1 == 1).collect()).collect()
        } else {
            let ranges = [0..count, 1..count, 0..count - 1, 0..count / 2, count / 2..count, 0..1, count - 1..count];
            ranges.into_iter().map(|null| (0..count).map(|at| null.contains(&at)).collect()).collect()
        };
        nulls.sort_by_key(|null| null.iter().filter(|on| !**on).count());
        let sides = |null: Vec<bool>| {
            let side = |(atom, on): (&&Statement, bool)| {
                if on { Ordering::Equal } else { direction(atom).unwrap_or(Ordering::Greater) }
            };
            self.atoms.iter().zip(null).map(side).collect()
        };
        let found = self.distinct(nulls.into_iter().map(sides).map(|sides| Scenario { sides, ..self.start(1.0) }), &[]);
        // A claim such as `>=` is true on its boundary.
        if found.is_empty() { self.opposites(&[]) } else { found }
    }

    /// Each one-sided atom clearly false, with the others on their boundaries.
    fn opposites(&self, known: &[Scenario]) -> Vec<Scenario> {
        let opposite = |(at, atom): (usize, &&Statement)| {
            let mut sides = vec![Ordering::Equal; self.atoms.len()];
            sides[at] = direction(atom)?.reverse();
            Some(Scenario { sides, stress: "an effect in the other direction", ..self.start(1.0) })
        };
        self.distinct(self.atoms.iter().enumerate().filter_map(opposite).take(4), known)
    }

    fn distinct(&self, candidates: impl Iterator<Item = Scenario>, known: &[Scenario]) -> Vec<Scenario> {
        let mut seen: Vec<_> = known.iter().map(|scenario| self.signature(scenario)).collect();
        let mut is_new = |scenario: &Scenario| {
            let signature = self.signature(scenario);
            let new = !seen.contains(&signature);
            seen.push(signature);
            new
        };
        let placed =
            candidates.filter_map(|scenario| self.place(scenario, None)).filter(|scenario| self.refutes(scenario));
        let settled = |scenario: Scenario| Scenario { sides: self.signature(&scenario), ..scenario };
        placed.filter(|scenario| is_new(scenario)).map(settled).take(MAX_CONFIGURATIONS).collect()
    }

    /// Where the claims are about locations or proportions: all true, the weakest by a moderate effect.
    pub fn for_power(&self) -> Option<Scenario> {
        let sides = self.atoms.iter().map(|atom| direction(atom).unwrap_or(Ordering::Greater)).collect();
        let scenario = self.place(Scenario { sides, stress: POWER, ..self.start(0.0) }, Some(POWER_EFFECT))?;
        let is_shift = |(name, part): &(statproof_core::Name, Part)| {
            matches!(part, Part::Location | Part::Probability) || scenario.world.parameters[name] == part.usual()
        };
        let share = |atom: &&Statement| {
            let quantity = &differences(atom)[0];
            scenario.world.value(quantity).abs() / self.margin(quantity, POWER_EFFECT)
        };
        let is_moderate = (self.atoms.iter().map(share).reduce(f64::min)? - 1.0).abs() < 1e-3;
        let has_data = !self.findings.populations.is_empty();
        (is_moderate && has_data && self.parameters.0.iter().all(is_shift) && !self.refutes(&scenario))
            .then_some(scenario)
    }

    pub fn describe(&self, scenario: &Scenario) -> String {
        let about = |population: &Population| {
            let [mean, variance] =
                [Feature::Mean, Feature::Variance].map(|it| scenario.world.value(&population.feature(it)));
            format!(
                "{} has mean {} and variance {}",
                population.name,
                brief((mean * 1e6).round() / 1e6 + 0.0),
                brief(variance)
            )
        };
        let mut refuted: Vec<String> = self
            .findings
            .claims
            .iter()
            .filter(|claim| !scenario.world.holds(claim))
            .map(|it| format!("`{it}`"))
            .collect();
        let refuted = match refuted.len() {
            1 => format!("{} is false", refuted.remove(0)),
            count if count == self.findings.claims.len() => format!("all {count} hypotheses are false"),
            count => format!("{count} of {} hypotheses are false", self.findings.claims.len()),
        };
        let stress = Some(scenario.stress).filter(|stress| !stress.is_empty()).map(|stress| format!("with {stress}"));
        let outcomes =
            (scenario.outcomes != 0.0).then(|| format!("the outcomes have correlation {}", scenario.outcomes));
        // Under a model, each row has a mean of its own.
        let are_few = self.findings.populations.len() <= 4 && self.findings.scales.is_empty();
        let populations = self.findings.populations.iter().filter(|_| are_few).map(about);
        [refuted].into_iter().chain(stress).chain(outcomes).chain(populations).collect::<Vec<_>>().join("; ")
    }
}

/// The side of its boundary on which a one-sided atom is true.
fn direction(atom: &Statement) -> Option<Ordering> {
    match atom {
        Statement::Compare(Operator::Greater | Operator::GreaterEqual, ..) => Some(Ordering::Greater),
        Statement::Compare(Operator::Less | Operator::LessEqual, ..) => Some(Ordering::Less),
        _ => None,
    }
}

fn conjuncts(statement: &Statement, visit: &mut dyn FnMut(&Statement)) {
    match statement {
        Statement::All(parts) => parts.iter().for_each(|part| conjuncts(part, visit)),
        other => visit(other),
    }
}
