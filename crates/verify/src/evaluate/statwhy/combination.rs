//! Why3-py's combinations of the p-values of earlier experiments.

use statproof_catalogue::{Control, Procedure, procedure_named};
use statproof_core::{Quantifier, SequenceKind, Span, Word};
use statproof_logic::term::{Contents, Head, SymbolKind, Term};
use statproof_logic::trace::{Basis, ObligationKind};

use super::{Evaluator, chain, data};

/// The procedure of `exec_combine_pvs_fisher` and its like.
fn combination(name: &str) -> Option<&'static Procedure> {
    let procedure = &procedure_named(name.strip_prefix("exec_combine_pvs_")?)?.procedure;
    (procedure.controls == Control::Combined).then_some(procedure)
}

impl Evaluator<'_> {
    /// Each p-value must have been believed, in some world, of the formula in its own experiment; and all must be a
    /// sample of `uniform_pv`, so independent and not selected for their size.
    pub(super) fn combine(&mut self, name: &str, args: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        let (procedure, &[list, experiments, _, formula]) = (combination(name)?, args) else { return None };
        let (ps, experiments) = (t.items(list)?, t.items(experiments)?);
        let uniform = self.population(data(t, "uniform_pv", &[]));
        let mut demands = vec![
            (ps.len() == experiments.len() && !ps.is_empty()).into(),
            t.statement(Word::Sampled, &[chain(t, ps), uniform]),
        ];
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
        Some(t.make(Head::Combined(procedure), &[t.sequence(SequenceKind::List, ps)]))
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
