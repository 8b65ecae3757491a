//! Reading contracts: assumptions, claims, and calls that are known by the callee's contract.

use std::sync::Arc;

use statproof_core::{Clause, Contract, Expr, Function, Span, Word, written_name};
use statproof_logic::term::{Contents, Head, Term};
use statproof_logic::theory::is_input;
use statproof_logic::trace::{Basis, EventKind, ObligationKind};

use super::{CallSite, Evaluator};

impl Evaluator<'_> {
    /// The value of a condition in a contract.
    pub(super) fn specify(&mut self, expr: &Expr) -> Term {
        let outer = std::mem::replace(&mut self.specifying, true);
        let before = self.state.clone();
        let value = self.eval(expr);
        // A clause that fails to evaluate must not end the path, and so hold vacuously.
        let failed = self.state.path != before.path && before.is_alive();
        let condition = self.truth(value);
        let evaluates = self.t.and(&self.state.path[before.path.len().min(self.state.path.len())..]);
        if failed && !self.state.is_alive() {
            self.state = before.clone();
            self.gap(expr.span, "this clause cannot be evaluated");
        }
        self.state.path = before.path;
        self.specifying = outer;
        self.count_intervals(condition);
        match evaluates {
            Term::FALSE if failed => self.t.truth(self.opaque("a clause that cannot be evaluated", expr.span, &[])),
            _ if failed => self.t.and(&[evaluates, condition]),
            _ => condition,
        }
    }

    pub(super) fn assume(&mut self, clause: &Clause) {
        let outer = std::mem::replace(&mut self.typed_in.is_assuming, true);
        let mut term = self.specify(&clause.expr);
        if self.learn_mappings(term) | self.learn_lengths(term) {
            term = self.specify(&clause.expr);
        }
        self.typed_in.is_assuming = outer;
        self.add_fact(term, clause.expr.span, Basis::Assumed(clause.reason.clone()));
    }

    /// Notes the arguments that a `requires` makes equally long. Whether there are new ones.
    fn learn_lengths(&mut self, assumption: Term) -> bool {
        let (t, known) = (self.t, self.same_lengths.len());
        let is_required =
            self.frame != 0 && self.stack.is_empty() && !self.follows_items() && !self.program.language.uses_statwhy();
        let holds_p_values = |length: Term| {
            let stated = t.find(&[assumption], Contents::STATEMENT, |head| *head == Head::Statement(Word::PValue));
            stated
                .iter()
                .any(|&x| matches!(t.view(t.args(x)[0]), (Head::Index, &[list, _]) if t.length(list) == length))
        };
        let is_of_an_argument = |x: Term| matches!(t.view(x), (Head::Length, &[of]) if is_input(t.head(of)));
        for part in t.conjuncts(assumption).into_iter().filter(|&part| is_required && *t.head(part) == Head::Zero) {
            let &[a, b] = t.args(t.args(part)[0]) else { continue };
            // A list of p-values keeps its own length, by which it is sorted and adjusted.
            let [kept, other] = if holds_p_values(b) { [b, a] } else { [a, b] };
            if is_of_an_argument(a)
                && is_of_an_argument(b)
                && part == t.equal(a, b)
                && !holds_p_values(other)
                && !self.same_lengths.values().any(|&length| length == other)
            {
                let kept = self.same_lengths.get(&kept).copied().unwrap_or(kept);
                self.same_lengths.entry(other).or_insert(kept);
            }
        }
        self.same_lengths.len() > known
    }

    /// The postconditions, with the returned value bound.
    pub(super) fn postconditions(&mut self, contract: &Contract, result: Term, span: Span) -> Vec<(Term, Span)> {
        self.in_frame(self.frame, |this| {
            let outer = std::mem::replace(&mut this.specifying, true);
            this.bind("result", result);
            this.specifying = outer;
            contract.result.iter().for_each(|pattern| this.assign(pattern, result, span));
            contract.ensures.iter().map(|clause| (this.specify(&clause.expr), clause.expr.span)).collect()
        })
    }

    /// Calls a function whose parameters are bound in the current frame.
    pub(super) fn call_by_contract(
        &mut self,
        function: &Arc<Function>,
        contract: &Contract,
        arguments: &[Term],
        span: Span,
    ) -> Term {
        let name = written_name(&function.name);
        if !self.specifying && arguments.iter().any(|&argument| self.may_overrun(argument)) {
            self.gap(
                span,
                "past the end R gives `NA`, which no sample holds; state the size of the whole, or use `head`",
            );
        }
        let mut preconditions = Vec::new();
        for clause in &contract.requires {
            let goal = self.specify(&clause.expr);
            preconditions.push(goal);
            if !self.specifying {
                self.require(ObligationKind::Precondition(name.into(), clause.expr.span), goal, span);
            }
        }
        let is_read_through =
            contract.ensures.is_empty() || self.impure.contains(&function.span) || self.is_method(function);
        if function.body.is_some() && is_read_through {
            return self.inline(function, arguments, span);
        }
        let arguments: Vec<Term> = arguments.iter().map(|&argument| self.resolve(argument)).collect();
        self.let_out_with_named(&arguments);
        let head = Head::Returned(self.origin(name, span), function.returns.clone());
        let result = self.t.make(head, &self.dependencies(&arguments));
        let obligation = self.obligation(ObligationKind::Claim, Term::TRUE, span);
        self.record.calls.push(CallSite {
            function: function.clone(),
            arguments,
            event: self.trace.history.len(),
            obligation,
        });
        self.add_event(EventKind::Reported { hypothesis: self.t.tuple(&[]), carrier: result }, name, span);
        // Inside a contract nobody checks the preconditions, so the postconditions hold only under them.
        let premise = if self.specifying { self.t.and(&preconditions) } else { Term::TRUE };
        for term in self.promises(function, contract, result, span) {
            self.add_fact(self.t.implies(premise, term), span, Basis::Derived);
            for promise in self.t.conjuncts(term).into_iter().filter(|_| premise == Term::TRUE) {
                if let (Head::Statement(Word::Familywise | Word::Fdr), &[hypotheses, ps]) = self.t.view(promise)
                    && self.t.mentions(ps, result)
                {
                    self.families.extend(self.t.listed_like(hypotheses, ps).map(|items| (ps, items)));
                }
            }
        }
        result
    }
}
