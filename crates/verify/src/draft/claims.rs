//! What plain code seems to conclude: from the p-values that it returns, compares or adjusts.

use statproof_catalogue::{Control, Dependence, Procedure};
use statproof_core::{Expr, ExprKind, Function, Node, Number, Operator, Span, StmtKind, written_name};
use statproof_logic::term::{Contents, Head, Sort, Term};

use statproof_report::{DraftClause, DraftKind};

use super::site::{Site, visit_around};
use super::{Draft, guess};
use crate::evaluate::{Usage, UsageKind};

fn claim(text: String, above: Span) -> DraftClause {
    DraftClause { kind: DraftKind::Claim, text, above }
}

fn promise(procedure: &Procedure) -> &'static str {
    if procedure.controls == Control::FalseDiscovery { "fdr" } else { "familywise" }
}

impl Draft<'_> {
    pub(super) fn postcondition(&self, function: &Function) -> Vec<DraftClause> {
        let (t, result) = (self.context.t, self.context.unit.result);
        let ps = t.find(&[result], Contents::TEST, |head| matches!(head, Head::PValue(..)));
        let text = match t.pieces(result) {
            _ if ps.is_empty() => return Vec::new(),
            Some(_) => {
                format!("{}(result)", self.procedure_behind(result).map_or("familywise", |found| promise(found.0)))
            }
            None if t.sort(result) == Sort::Bool => return Vec::new(),
            None => {
                let hypotheses: Vec<_> = ps.iter().map(|&p| self.hypothesis(p)).collect();
                let joined = if *t.head(result) == Head::Greatest { t.and(&hypotheses) } else { t.or(&hypotheses) };
                format!("belief({}, result)", self.written(joined))
            }
        };
        vec![claim(format!("ensures {text}"), function.name_span)]
    }

    pub(super) fn claims(&self) -> Vec<DraftClause> {
        let usages = || self.context.unit.record.usages.iter();
        let decisions = usages().filter(|usage| usage.kind == UsageKind::Comparison);
        let mut clauses: Vec<_> = decisions.filter_map(|usage| self.decision(usage)).collect();
        let mut variables: Vec<_> = self.context.file.labels.iter().collect();
        variables.sort_unstable();
        for (&value, name) in variables {
            let Some((procedure, adjusted)) = self.procedure_behind(value) else { continue };
            let holds_output = |usage: &Usage| {
                let outputs =
                    self.context.t.find(&[usage.value], Contents::TEST, |head| matches!(head, Head::Adjusted(_)));
                outputs.iter().any(|&output| self.context.t.args(output)[0] == adjusted)
            };
            let is_read = |usage: &&Usage| matches!(usage.kind, UsageKind::Comparison | UsageKind::Output);
            let Some(first) = usages().filter(is_read).find(|usage| holds_output(usage)) else { continue };
            let above = first.loops.first().map_or(first.span, |outermost| outermost.span);
            let call = usages().filter(|usage| usage.kind == UsageKind::Call).find(|usage| holds_output(usage));
            if let Some(call) = call.filter(|_| procedure.dependence != Dependence::Any)
                && let Some([raw, ..]) = Site::at(self.context.file.program, call.span).arguments
            {
                let word =
                    if procedure.dependence == Dependence::Positive { "positive_dependence" } else { "independent" };
                clauses.push(guess("assume", &format!("{word}({})", self.context.quote(raw.value.span)), call.span));
            }
            clauses.push(claim(format!("claim {}({})", promise(procedure), written_name(name)), above));
        }
        clauses
    }

    /// One of several decisions is claimed at the head of its branch, so that they are judged together.
    fn decision(&self, usage: &Usage) -> Option<DraftClause> {
        let t = self.context.t;
        let &[small, large, _] = t.args(usage.value) else { return None };
        let is_raw = |side: Term| matches!(t.head(side), Head::PValue(..));
        let (p, threshold) = if is_raw(small) { (small, large) } else { (large, small) };
        let event = *self.context.theory.events_of(*t.args(p).first().filter(|_| is_raw(p))?).first()?;
        let spoken = &self.tests[*self.by_event.get(&event)?];
        let (mut branch, mut compared) = (None, None);
        visit_around(self.context.file.program, usage.span, &mut |node| match node {
            Node::Stmt(statement) if let StmtKind::If(test, then, otherwise) = &statement.kind => {
                let head = if p == small { then } else { otherwise }.first();
                branch = head.filter(|_| test.span == usage.span).or(branch);
            }
            Node::Expr(Expr { span, kind: ExprKind::Binary(operator, left, right) }) if *span == usage.span => {
                let left_is_small = matches!(operator, Operator::Less | Operator::LessEqual);
                compared = Some(if left_is_small == (p == small) { left } else { right });
            }
            _ => {}
        });
        let hypothesis = self.written(self.hypothesis(p));
        let mut decisions = self.context.unit.record.usages.iter().filter(|other| other.kind == UsageKind::Comparison);
        if usage.loops.is_empty() && decisions.all(|other| t.args(other.value).contains(&p)) {
            let p = self.context.quote(compared?.span);
            // Levels that only the data know have no names, but the p-value stands for its hypothesis.
            let listed = self.context.language().notation.list.join(&p);
            let text = match spoken.is_nameless {
                true => format!("claim familywise({listed})"),
                false => format!("claim belief({hypothesis}, {p})"),
            };
            return Some(claim(text, usage.span));
        }
        // A threshold that is divided among several tests stands for the usual level.
        let level = t.as_number(threshold).filter(|level| **level >= Number::ratio(1, 20));
        let level = level.map_or_else(|| "0.05".to_owned(), Number::to_string);
        Some(claim(format!("claim belief({hypothesis}, {level})"), branch?.span))
    }

    /// The procedure of which this is the whole output, and its input.
    fn procedure_behind(&self, value: Term) -> Option<(&'static Procedure, Term)> {
        let t = self.context.t;
        match t.view(t.pieces(value)?.first()?.value) {
            (Head::Adjusted(procedure), [inputs, ..]) => Some((procedure, *inputs)),
            _ => None,
        }
    }

    fn hypothesis(&self, p: Term) -> Term {
        self.context.theory.at(Term::TRUE, self.context.theory.trace.facts.len()).hypothesis_behind(p)
    }

    fn written(&self, hypothesis: Term) -> String {
        let mut names = Vec::new();
        self.context.t.walk(&[hypothesis], |part| {
            names.extend(self.names.get(&part).map(|name| (part, name.clone())));
            true
        });
        self.context.show_named(hypothesis, &names)
    }
}
