//! Contracts, their vocabulary and their declarations.

use statproof_core::{
    self as core, Argument, DeclarationKind, Expr, ExprKind, Family, Name, Operator, UnaryOperator, Word,
};

use super::Compiler;
use crate::code::{Action, Clause, Contract, Node, Once, Op, Pattern, Slot, Step};
use crate::value::{Population, Quantity, Value};

/// Abbreviations may use one another, so that writing them out can take exponential room.
const MAX_EXPANSIONS: usize = 50_000;

impl Compiler<'_> {
    pub(super) fn contract(&mut self, contract: &core::Contract) -> Contract {
        let (requires, decreases) = (self.clauses(&contract.requires), self.nodes(&contract.decreases));
        self.scoped(|compiler| {
            let mut result = vec![Pattern::Bind(compiler.scope().shadow(&"result".into()))];
            result.extend(contract.result.as_ref().map(|pattern| compiler.pattern(pattern, true)));
            let ensures = compiler.clauses(&contract.ensures);
            let remembered = compiler.scope().remembered.clone();
            Contract { requires, ensures, decreases, result: Pattern::All(result), remembered }
        })
    }

    pub(super) fn clauses(&mut self, clauses: &[core::Clause]) -> Vec<Clause> {
        clauses.iter().map(|clause| self.clause(clause)).collect()
    }

    pub(super) fn clause(&mut self, clause: &core::Clause) -> Clause {
        Clause { node: self.node(&clause.expr), reason: clause.reason.clone() }
    }

    pub(super) fn word(&mut self, word: Word, arguments: &[Argument]) -> Op {
        match (word, arguments) {
            (Word::Implies, [a, b]) => Op::Implies(self.pair(&a.value, &b.value)),
            (Word::Old, [inner]) => self.old(&inner.value),
            (Word::Belief | Word::Familywise | Word::Fdr, [hypothesis, p]) => {
                Op::Word(word, vec![self.once(&hypothesis.value), self.node(&p.value)])
            }
            _ => Op::Word(word, arguments.iter().map(|argument| self.node(&argument.value)).collect()),
        }
    }

    /// The node, and the slots that it reads without binding them itself.
    fn with_reads(&mut self, expr: &Expr) -> (Node, Vec<Slot>) {
        let scope = self.scope();
        let (earlier, older) = (scope.reads.len(), scope.variables.len());
        let node = self.node(expr);
        let scope = self.scope();
        let mut reads = scope.reads[earlier..].to_vec();
        reads.retain(|&slot| slot < older || !scope.assigned[slot]);
        reads.sort_unstable();
        reads.dedup();
        (node, reads)
    }

    fn once(&mut self, expr: &Expr) -> Node {
        let functions = self.scope().waiting.len();
        let (node, reads) = self.with_reads(expr);
        // What an inner function reads is not known yet.
        if self.scope().waiting.len() > functions {
            return node;
        }
        Node { span: expr.span, op: Op::Once(Box::new(Once { node, reads, value: Default::default() })) }
    }

    fn old(&mut self, expr: &Expr) -> Op {
        let (node, mut reads) = self.with_reads(expr);
        let scope = self.scope();
        reads.retain(|slot| scope.shadows.iter().all(|(_, shadow)| shadow != slot));
        let kept: Vec<_> = reads.into_iter().map(|slot| (slot, scope.add(&"old".into(), true))).collect();
        scope.remembered.extend(&kept);
        Op::Old(kept, Box::new(node))
    }

    pub(super) fn declared(&mut self, name: &Name, arguments: Option<&[Argument]>) -> Op {
        self.expansions += 1;
        let declaration = self.declarations.get(name.as_str()).filter(|_| self.expansions < MAX_EXPANSIONS);
        match (declaration.copied().map(|declaration| &declaration.kind), arguments) {
            (Some(DeclarationKind::Population { index, family, arguments }), None) => {
                let population = || population(name, index.is_some(), *family, arguments);
                Op::Constant(self.populations.entry(name.clone()).or_insert_with(population).clone())
            }
            (Some(DeclarationKind::Define { parameters: None, body }), None) => self.node(body).op,
            (Some(DeclarationKind::Define { parameters: Some(parameters), body }), Some(arguments)) => {
                self.expand(parameters, body, arguments)
            }
            _ => Op::Opaque(format!("this use of `{name}`").into()),
        }
    }

    fn expand(&mut self, parameters: &[Name], body: &Expr, arguments: &[Argument]) -> Op {
        let values: Vec<Node> = arguments.iter().map(|argument| self.node(&argument.value)).collect();
        self.scoped(|compiler| {
            let assign = |((parameter, argument), value): ((&Name, &Argument), Node)| {
                let slot = compiler.scope().shadow(argument.name.as_ref().unwrap_or(parameter));
                Step { span: value.span, action: Action::Assign(Pattern::Bind(slot), value) }
            };
            let steps = parameters.iter().zip(arguments).zip(values).map(assign).collect();
            Op::Block(steps, Box::new(compiler.node(body)))
        })
    }
}

fn population(name: &Name, indexed: bool, family: Family, arguments: &[Expr]) -> Value {
    if family == Family::Unknown {
        return Population::unknown(name, indexed).into();
    }
    match arguments.iter().map(quantity).collect() {
        Some(arguments) => Population { name: name.clone(), family, arguments, indexed }.into(),
        None => Value::opaque(format!("the parameters of `{name}`")),
    }
}

fn quantity(expr: &Expr) -> Option<Quantity> {
    Some(match &expr.kind {
        ExprKind::Int(x) | ExprKind::Real(x) => Quantity::Constant(x.to_f64()),
        ExprKind::Parameter(name) => Quantity::Parameter { name: name.clone(), indexed: false },
        ExprKind::Index(_, base, _) => match &base.kind {
            ExprKind::Parameter(name) => Quantity::Parameter { name: name.clone(), indexed: true },
            _ => return None,
        },
        ExprKind::Unary(UnaryOperator::Negate, inner) => {
            Quantity::binary(Operator::Subtract, Quantity::Constant(0.0), quantity(inner)?)
        }
        ExprKind::Binary(operator, left, right) => Quantity::binary(*operator, quantity(left)?, quantity(right)?),
        _ => return None,
    })
}
