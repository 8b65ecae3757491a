//! Claims about decisions at a level that several tests share.

use rustc_hash::FxHashSet;
use statproof_catalogue::Tail;
use statproof_core::{Expr, ExprKind, Node, Number, Operator, Span, StmtKind};
use statproof_logic::term::{Contents, Head, Term};
use statproof_report::{DraftKind, Side};

use super::claims::{Claims, Obstacle};
use super::computed::is_as_given;
use super::results::{is_of_p_values, items_of};
use super::site::Site;
use super::syntax::{definition, visit_around};
use super::text::{nameless_belief, operand, quote};
use super::{Draft, above, claim};
use crate::evaluate::{Usage, UsageKind};

/// Levels that are used for one test, or to count stars, in ten-thousandths.
const CUSTOMARY: [i64; 6] = [1000, 500, 100, 50, 10, 1];
pub const USUAL_LEVEL: &str = "0.05";

/// A comparison of a p-value, as it is written.
struct Decision<'a> {
    p: &'a Expr,
    threshold: &'a Expr,
    /// The first statement that runs only where the p-value is small.
    branch: Option<Span>,
}

impl<'a> Draft<'a> {
    /// A threshold that is divided among tests, or a p-value that is multiplied, promises more than that each test is
    /// valid alone. So does the least of several.
    pub(super) fn claim_corrected_decisions(&self, claims: &mut Claims) -> Result<(), Obstacle> {
        let t = self.context.t;
        let mut seen = FxHashSet::default();
        let is_p = |side: Term| match t.pieces(side) {
            Some(all) => all.iter().any(|piece| is_of_p_values(t, piece.value)),
            None => is_of_p_values(t, side),
        };
        for usage in self.usages(UsageKind::Comparison) {
            let &[small, large, _] = t.args(usage.value) else { continue };
            let (p, threshold) = if is_p(small) { (small, large) } else { (large, small) };
            let tests = t.tests_in(&[p]);
            let is_check = |&test: &Term| {
                self.context
                    .theory
                    .events_of(test)
                    .iter()
                    .all(|&at| self.event(at).role.is_some() || claims.set_aside.contains(&self.call_of(at)))
            };
            if tests.iter().all(is_check) {
                continue;
            }
            let written = quote(self.context.file, usage.span);
            if tests.iter().any(|&test| t.entry(test).is_unlisted()) {
                return Err(format!("`{written}` judges a test of which nothing can be proved"));
            }
            let is_hidden = || !t.find(&[p], Contents::TEST, |head| matches!(head, Head::PValue(..))).is_empty();
            let items = items_of(t, p);
            let is_whole = |&item: &Term| is_as_given(t, item);
            let is_adjusted = || {
                !t.find(&[p], Contents::TEST, |head| matches!(head, Head::Adjusted(_) | Head::Combined(_))).is_empty()
            };
            if !is_p(p) && is_hidden() && !is_adjusted() {
                return Err(format!("what `{written}` compares is not followed"));
            }
            let site = Site::at(self.context.file, usage.span);
            let Some(decision) = self.decision(usage.span, p == small).filter(|_| is_p(p)) else { continue };
            let is_raw = items.iter().all(is_whole);
            let share = self.share(decision.threshold, threshold).filter(|_| is_raw && !is_adjusted());
            if is_raw && share.is_none() || !self.owns(&site) {
                continue;
            }
            claims.settled.extend(tests);
            if seen.insert(usage.span) && self.claim_one_side(&site, &decision, p, claims).is_none() {
                // An array is compared item by item.
                let is_another_item =
                    |it: &Usage| (it.span, it.frame) == (usage.span, usage.frame) && it.value != usage.value;
                let is_repeated =
                    !t.free_positions(p).is_empty() || self.usages(UsageKind::Comparison).any(is_another_item);
                let is_list = t.pieces(p).is_some() || site.depth() == 0 && is_repeated;
                self.claim_decision(&site, &decision, (!is_list).then_some(p), share, claims);
            }
        }
        Ok(())
    }

    /// Half a p-value, in a condition that also asks for the sign of the statistic, is a test of one side.
    fn claim_one_side(&self, site: &Site, decision: &Decision, half: Term, claims: &mut Claims) -> Option<()> {
        let (t, file) = (self.context.t, self.context.file);
        let (Head::Sum(by), &[p]) = t.view(half) else { return None };
        let (Head::PValue(Tail::Both, _), &[test]) = t.view(p) else { return None };
        let StmtKind::If(condition, ..) = &site.statement.filter(|_| by[0] == Number::ratio(1, 2))?.kind else {
            return None;
        };
        let statistic = t.make(Head::Statistic, &[test]);
        let mut beside = self.usages(UsageKind::Comparison).filter(|usage| condition.span.contains(usage.span));
        let tail = beside.find_map(|usage| match *t.args(usage.value) {
            [Term::ZERO, large, _] if large == statistic => Some(Tail::Greater),
            [small, Term::ZERO, _] if small == statistic => Some(Tail::Less),
            _ => None,
        })?;
        let hypothesis = self.hypothesis(t.p_value(test, tail, 0), claims.style)?;
        let [condition, level] = [condition, decision.threshold].map(|part| quote(file, part.span));
        claims.clauses.push(above(DraftKind::Assumption, format!("assume planned({hypothesis})"), site.call));
        let belief = format!("implies({condition}, belief({hypothesis}, {level}))");
        claims.clauses.push(claim(&belief, Side::Above, site.call));
        Some(())
    }

    /// `p` is `None` where a whole list is compared.
    fn claim_decision(
        &self,
        site: &Site,
        decision: &Decision,
        p: Option<Term>,
        share: Option<[String; 2]>,
        claims: &mut Claims,
    ) {
        let file = self.context.file;
        let (written, threshold) = (quote(file, decision.p.span), quote(file, decision.threshold.span));
        let scaled =
            |p: &str| share.as_ref().map_or(p.to_owned(), |[_, parts]| format!("{} * {parts}", operand(p.to_owned())));
        let Some(p) = p else {
            let list = match file.program.language.has_vectors() || share.is_none() {
                true => scaled(&written),
                false => format!("[{} for p in {written}]", scaled("p")),
            };
            return claims.clauses.push(claim(&format!("familywise({list})"), Side::Above, site.call));
        };
        let level = share.as_ref().map_or(&threshold, |[level, _]| level);
        let belief = match self.hypothesis(p, claims.style) {
            Some(hypothesis) => format!("belief({hypothesis}, {level})"),
            None => nameless_belief(file, &scaled(&written)),
        };
        // Claims that the data choose to make are judged together.
        claims.clauses.push(match decision.branch.filter(|_| site.generators.is_empty()) {
            Some(branch) => claim(&belief, Side::Above, branch),
            None => {
                let is_nested = self.runs_a_test(site.call);
                let text = site.in_each_round(self.context, format!("implies({written} < {threshold}, {belief})"));
                claim(&text, if is_nested { Side::Below } else { Side::Above }, site.call)
            }
        });
    }

    fn decision(&self, span: Span, p_is_small: bool) -> Option<Decision<'a>> {
        let (mut branch, mut sides) = (None, None);
        let source = self.context.file.source;
        let opens_line = |at: &Span| {
            source.get(..at.start as usize).is_some_and(|it| {
                it.trim_end_matches([' ', '\t']).ends_with('\n') && !at.text(source).starts_with("elif")
            })
        };
        visit_around(self.context.file, span, &mut |node| match node {
            Node::Stmt(statement)
                if let StmtKind::If(test, then, otherwise) = &statement.kind
                    && test.span == span =>
            {
                let has_braces = !self.context.language().has_vectors()
                    || source[span.end as usize..].trim_start_matches([')', ' ', '\n']).starts_with('{');
                branch = if p_is_small { then } else { otherwise }
                    .first()
                    .map(|head| head.span)
                    .filter(|head| has_braces && opens_line(head));
            }
            Node::Expr(Expr { span: own, kind: ExprKind::Binary(operator, left, right) }) if *own == span => {
                let left_is_small = matches!(operator, Operator::Less | Operator::LessEqual);
                sides = Some(if left_is_small == p_is_small { (left, right) } else { (right, left) });
            }
            _ => {}
        });
        sides.map(|(p, threshold)| Decision { p, threshold, branch })
    }

    /// The level of which a threshold is a share, and the number of shares. `None` for a level of one test.
    fn share(&self, written: &'a Expr, threshold: Term) -> Option<[String; 2]> {
        let (t, file) = (self.context.t, self.context.file);
        let number = t.as_number(threshold);
        let defined = definition(file.program, written);
        if let ExprKind::Binary(Operator::Divide, level, parts) = &defined.kind
            && number.is_none_or(|number| *number < Number::ratio(1, 20))
        {
            return Some([quote(file, level.span), operand(quote(file, parts.span))]);
        }
        let is_share = match number {
            Some(level) => {
                *level < Number::ratio(1, 20)
                    && level.is_positive()
                    && CUSTOMARY.iter().all(|&it| *level != Number::ratio(it, 10_000))
                    && *level > Number::ratio(1, 10_000)
            }
            None => {
                matches!(t.head(threshold), Head::Product | Head::Inverse | Head::Power | Head::Sum(_))
                    && t.any_part(threshold, |part| *t.head(part) == Head::Inverse)
            }
        };
        is_share.then(|| [USUAL_LEVEL.to_owned(), format!("{USUAL_LEVEL} / {}", operand(quote(file, written.span)))])
    }
}
