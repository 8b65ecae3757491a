//! Corrections that are written by hand: which p-values they rank, and which procedure they keep to.

use statproof_core::SequenceKind;
use statproof_logic::kernel::{Beliefs, Correction, Proof, STEPS};
use statproof_logic::term::{Contents, Head, Sorting, Term};
use statproof_logic::theory::Scope;

pub(super) fn stepwise(beliefs: &Beliefs, scope: &Scope) -> Option<Proof> {
    corrections(beliefs, scope).into_iter().find_map(|correction| {
        STEPS.iter().find_map(|steps| {
            let proof = super::bound(&beliefs.of_procedure(scope, correction, steps)?, scope)?;
            Some(Proof::Stepwise(correction, steps, Box::new(proof)))
        })
    })
}

/// The ways to read the first claim that sorts a list of unknown length, or compares its p-value with the others.
pub fn corrections(beliefs: &Beliefs, scope: &Scope) -> Vec<Correction> {
    let t = scope.theory.terms;
    let of_claim = |claim: usize| {
        let own = beliefs.claims[claim];
        let positions =
            t.has(own.bound, Contents::POSITION).then(|| t.free_positions(t.tuple(&[own.bound, own.hypothesis])))?;
        let (mut sortings, mut p_values, mut runs) = (Vec::new(), Vec::new(), Vec::new());
        t.walk(&[own.bound], |part| {
            match t.view(part) {
                _ if let Some((sorting, _)) = t.as_permuted(part) => sortings.push(sorting),
                (Head::Adjusted(_) | Head::Combined(_), _) => return false,
                (Head::Each, _) => runs.push(part),
                _ if is_p_value(scope, part) => p_values.push(part),
                _ => {}
            }
            t.has(part, Contents::POSITION)
        });
        let mut found = Vec::new();
        for position in positions {
            let mut own = sortings.clone();
            if own.is_empty() && runs.iter().any(|&run| t.depends_on(run, position)) {
                let listed = |&p: &Term| t.sequence(SequenceKind::List, &[t.each(position, &[p])]);
                let lists = p_values.iter().filter(|&&p| t.depends_on(p, position)).map(listed);
                own.extend(lists.map(|keys| Sorting { keys, ties: Term::NOTHING }));
            }
            own.dedup();
            own.retain(|sorting| t.length(sorting.keys) == t.count(position));
            found.extend(own.into_iter().take(2).map(|sorting| Correction { claim, position, sorting }));
        }
        (!found.is_empty()).then_some(found)
    };
    (0..beliefs.claims.len()).find_map(of_claim).unwrap_or_default()
}

pub fn is_p_value(scope: &Scope, term: Term) -> bool {
    matches!(scope.theory.terms.head(term), Head::PValue(..))
        || scope.theory.givens.iter().any(|given| given.term == term)
}
