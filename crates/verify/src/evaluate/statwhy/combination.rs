//! Why3-py's meta-analyses: combinations of the p-values of earlier experiments, and the Mantel-Haenszel test.

use statproof_catalogue::statwhy::combination;
use statproof_core::{Quantifier, SequenceKind, Span, Type, Word};
use statproof_logic::term::{Contents, Fold, Head, SymbolKind, Term};
use statproof_logic::trace::{Basis, EventKind, ObligationKind};

use super::{Evaluator, chain, data, form};

const MANTEL_HAENSZEL: &str = "exec_Mantel_Haenszel";

impl Evaluator<'_> {
    pub(super) fn meta_analysis(&mut self, name: &str, args: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        Some(match (name, args) {
            ("twice_pvalue", &[p]) => t.least(&[t.multiply(t.int(2), p), Term::ONE]),
            ("samplesizes", &[list]) => {
                t.and(&t.items(list)?.iter().map(|&size| t.less(Term::ZERO, size)).collect::<Vec<_>>())
            }
            ("independently_sampled" | "all_matrix2x2", _) => t.truth(self.apply(name, args)),
            ("odds_ratio", &[table]) => self.odds_ratio(table),
            (MANTEL_HAENSZEL, &[source, tables, side]) => self.stratified_command(source, tables, side, span)?,
            _ => self.combine(name, args, span)?,
        })
    }

    /// The strata of one list share their odds ratio, as the library supposes.
    fn odds_ratio(&self, table: Term) -> Term {
        let t = self.t;
        match t.view(table) {
            // A contract takes the first of a list of strata by a `match`, whose other case gives no table.
            (Head::If, &[_, some, none] | &[_, none, some]) if t.items(none).is_some_and(<[_]>::is_empty) => {
                self.odds_ratio(some)
            }
            (Head::Index, &[list, _]) => self.odds_ratio(list),
            (Head::Symbol(symbol), _) => {
                data(t, "Real", &[data(t, "Param", &[t.text(&format!("odds_ratio {}", symbol.name))])])
            }
            _ => data(t, "Real", &[data(t, "Const", &[self.apply("odds_ratio", &[table])])]),
        }
    }

    fn stratified_command(&mut self, source: Term, tables: Term, side: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let (operator, may_be) = match form(t, side).0 {
            "Two" => ("$!=", [true, true]),
            "Up" => ("$>", [false, true]),
            "Low" => ("$<", [true, false]),
            _ => return None,
        };
        let one = data(t, "Real", &[data(t, "Const", &[Term::ONE])]);
        let population = self.population(source);
        let drawn = self.each_item(tables, span, &mut |_, table| t.statement(Word::Sampled, &[table, population]));
        let sided = self.each_item(tables, span, &mut |this, table| {
            let possible = |(operator, may_be): (&str, bool)| {
                let formula = data(t, "Possible", &[data(t, operator, &[this.odds_ratio(table), one])]);
                if may_be { formula } else { data(t, "Not", &[formula]) }
            };
            let both: Vec<Term> = ["$<", "$>"].into_iter().zip(may_be).map(possible).collect();
            this.meaning(data(t, "Conj", &both), Term::NOTHING, span)
        });
        let stated = ["independently_sampled", "all_matrix2x2"].map(|name| t.truth(self.apply(name, &[tables])));
        let each = [drawn, sided].map(|goals| t.fold(Fold::All, t.tuple(&goals)));
        for goal in [t.less(Term::ZERO, t.length(tables))].into_iter().chain(stated).chain(each) {
            self.require(ObligationKind::Precondition(MANTEL_HAENSZEL.into(), span), goal, span);
        }
        let first = t.items(tables).and_then(|items| items.first().copied()).unwrap_or(tables);
        let formula = data(t, operator, &[self.odds_ratio(first), one]);
        let hypothesis = self.meaning(formula, Term::NOTHING, span);
        let carrier = t.make(Head::Returned(self.origin(MANTEL_HAENSZEL, span), Some(Type::Real)), &[]);
        let entry = t.tuple(&[t.text(MANTEL_HAENSZEL), formula, data(t, "Eq", &[carrier])]);
        self.add_entries(EventKind::Reported { hypothesis, carrier }, vec![entry], MANTEL_HAENSZEL, span);
        let belief = t.statement(Word::Belief, &[hypothesis, carrier]);
        self.add_fact(
            t.and(&[t.at_most(Term::ZERO, carrier), t.at_most(carrier, Term::ONE), belief]),
            span,
            Basis::Derived,
        );
        Some(carrier)
    }

    /// Each p-value must have been believed, in some world, of the formula in its own experiment; and all must be a
    /// sample of `uniform_pv`, so independent and not selected for their size.
    fn combine(&mut self, name: &str, args: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        let (procedure, &[list, experiments, _, ref sizes @ .., formula]) = (combination(name)?, args) else {
            return None;
        };
        let (ps, experiments) = (t.items(list)?, t.items(experiments)?);
        let uniform = self.population(data(t, "uniform_pv", &[]));
        let mut demands = vec![
            (ps.len() == experiments.len() && !ps.is_empty()).into(),
            t.statement(Word::Sampled, &[chain(t, ps), uniform]),
        ];
        for &sizes in sizes {
            // Weights that came from the results would make the combination too small.
            let is_fixed = !t.has(sizes, Contents::TEST) && !ps.iter().any(|&p| t.mentions(sizes, p));
            demands.push((is_fixed && t.items(sizes)?.len() == ps.len()).into());
            demands.push(self.meta_analysis("samplesizes", &[sizes], span)?);
        }
        let mut granted = vec![t.statement(Word::Independent, ps)];
        for (&p, &experiment) in ps.iter().zip(experiments) {
            let tested = data(t, "Conj", &[data(t, "sit", &[experiment]), formula]);
            let believed = data(t, "StatB", &[data(t, "Eq", &[p]), tested]);
            demands.push(self.somewhere(believed, span));
            granted.push(t.statement(Word::PValue, &[p, self.meaning(tested, Term::NOTHING, span)]));
        }
        let kind = ObligationKind::Precondition(name.into(), span);
        demands.into_iter().for_each(|goal| self.require(kind.clone(), goal, span));
        self.add_fact(t.and(&granted), span, Basis::Derived);
        Some(t.make(Head::Combined(procedure), &[&[t.sequence(SequenceKind::List, ps)], sizes].concat()))
    }

    /// `exists w. w |= formula`, with its variable declared as the assumptions declare theirs.
    fn somewhere(&mut self, formula: Term, span: Span) -> Term {
        let t = self.t;
        let facts: Vec<Term> = self.trace.facts.iter().map(|fact| fact.term).collect();
        let stated = t.find(&facts, Contents::BOUND, |head| *head == Head::Quantified(Quantifier::Exists));
        let world = stated.into_iter().find(|&x| t.mentions(x, formula)).map(|x| t.args(x)[0]);
        let world = world.unwrap_or_else(|| t.symbol("w", SymbolKind::Bound, None));
        t.quantified(Quantifier::Exists, world, self.satisfies(world, formula, span))
    }
}
