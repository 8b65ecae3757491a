//! Past the limit of work, no goal is made and nothing is verified.

use statproof_core::Span;
use statproof_logic::kernel::Checker;
use statproof_logic::term::{Term, Terms};
use statproof_logic::theory::{Answer, Rules, Theory};
use statproof_logic::trace::{Obligation, ObligationKind, Trace};

/// How many goals a true claim gives, and whether it is verified.
fn checked_after(work: usize) -> (usize, bool) {
    let t = Terms::default();
    let (low, high) = (t.parameter("low"), t.parameter("high"));
    let claim = Obligation {
        goal: t.less(low, t.add(high, Term::ONE)),
        path: t.less(low, high),
        incidental: false,
        positions: Vec::new(),
        facts: 0,
        history: 0,
        span: Span::default(),
        kind: ObligationKind::Claim,
    };
    let trace = Trace { obligations: vec![claim], ..Trace::default() };
    let theory = Theory::new(&t, &trace, Rules::default());
    t.spend(work);
    let checker = Checker::new(&theory);
    assert!((0..checker.goals().len()).all(|goal| checker.decide(goal) == Answer::Yes));
    (checker.goals().len(), checker.finish().is_some())
}

#[test]
fn goals_stop_at_the_limit_and_their_absence_proves_nothing() {
    assert_eq!(checked_after(0), (1, true));
    assert_eq!(checked_after(u32::MAX as usize), (0, false));
}
