//! Calls of ordinary functions. A pure one gives a term that the solver may unfold; any gives its contract.

use std::sync::Arc;

use statproof_core::{Contract, Expr, ExprKind, Function, Name, Node, Span, Type, Typing, written_name};
use statproof_logic::term::{Contents, Head, Signature, Term, join, untyped};
use statproof_logic::trace::{Basis, Obligation, ObligationKind};

use super::traits::{Captured, Change, Traits};
use super::units::{held_type, is_flat_list};
use crate::evaluate::Evaluator;

/// A call of an ordinary function.
#[derive(Clone, Debug)]
pub struct Use {
    pub function: Arc<Function>,
    /// Its arguments, then the values that it captures.
    pub inputs: Vec<Term>,
    pub in_contract: bool,
    pub is_pure: bool,
    /// A goal with nothing in it yet, made where the call is.
    pub obligation: Obligation,
}

impl Evaluator<'_> {
    pub(super) fn signature(&self, function: &Function, traits: &Traits) -> Box<Signature> {
        let captured = self.ordinary.known.captures.get(&function.span).into_iter().flatten();
        let captured =
            captured.filter_map(|x| if let Captured::Value(_, of) = x { Some(Some(of.clone())) } else { None });
        let stated = function.params.iter().map(held_type).chain(captured);
        let or_any = |(at, of): (usize, Option<Type>)| {
            of.filter(|of| *of != untyped()).unwrap_or_else(|| Type::Variable(format!("#{at}").into()))
        };
        let (name, id) = (format!("{} ", written_name(&function.name)).into(), function.span.start);
        Box::new(Signature {
            name,
            id,
            parameters: stated.enumerate().map(or_any).collect(),
            returns: traits.returns.clone(),
        })
    }

    /// The names of enclosing functions that this one uses, itself or through those that it calls, and their values.
    fn captured(&self, function: &Function, frame: usize) -> Vec<(Name, Term)> {
        let mut found: Vec<(Name, Term)> = Vec::new();
        let mut pending = vec![(function, frame)];
        while let Some((function, frame)) = pending.pop().filter(|_| frame != 0) {
            for name in names_in(function) {
                let value =
                    self.enclosing(&name, frame).filter(|_| function.params.iter().all(|param| param.name != name));
                if let Some(value) = value.filter(|_| found.iter().all(|known| known.0 != name)) {
                    if let Head::Closure(at) = self.t.head(value) {
                        pending.push((&self.closures[*at as usize].function, self.closures[*at as usize].frame));
                    }
                    found.push((name, value));
                }
            }
        }
        found
    }

    /// The values of what the function captures, if they are of the kinds that its own proof takes.
    fn captured_inputs(&mut self, function: &Function, frame: usize) -> Option<Vec<Term>> {
        let captured = self.captured(function, frame);
        let kind = |(name, value): &(Name, Term)| match self.t.head(*value) {
            Head::Closure(at) => Captured::Function(name.clone(), self.closures[*at as usize].function.clone()),
            _ => Captured::Value(name.clone(), self.t.type_of(self.resolve(*value))),
        };
        let kinds: Vec<Captured> = captured.iter().map(kind).collect();
        let known = self.ordinary.known.captures.get(&function.span).map_or(&[][..], Vec::as_slice);
        let agree = known.len() == kinds.len()
            && known.iter().zip(&kinds).all(|pair| match pair {
                (Captured::Value(a, _), Captured::Value(b, _)) => a == b,
                (Captured::Function(a, f), Captured::Function(b, g)) => a == b && f.span == g.span,
                _ => false,
            });
        let values = captured.iter().map(|x| x.1).filter(|&x| !matches!(self.t.head(x), Head::Closure(_))).collect();
        if !kinds.is_empty() {
            self.ordinary.captures.entry(function.span).or_insert(kinds);
        }
        agree.then_some(values)
    }

    /// Calls a function whose parameters are bound in the current frame. `None` if it is to be called like any other.
    pub(in crate::evaluate) fn call_ordinary(
        &mut self,
        function: &Arc<Function>,
        arguments: &[Term],
        span: Span,
    ) -> Option<Term> {
        let t = self.t;
        let frame = self.frames[self.frame].parent.filter(|_| !self.lenient && !function.name.is_empty())?;
        let objects = [arguments, &self.captured_inputs(function, frame)?].concat();
        let traits = self.ordinary.known.traits.get(&function.span).filter(|x| !x.has_other_effects)?.clone();
        let inputs: Vec<Term> = objects.iter().map(|&object| t.closed(self.resolve(object))).collect();
        let none = Contract::default();
        let contract = function.contract.as_ref().unwrap_or(&none);
        let mut passes_code = false;
        t.walk(&inputs, |part| {
            passes_code |= matches!(t.head(part), Head::Closure(_) | Head::Library(_));
            !passes_code
        });
        let is_concrete = !inputs.iter().any(|&input| t.has(input, Contents::VARIABLE))
            || !self.ordinary.is_unit && inputs.iter().any(|&input| t.items(input).is_some());
        let is_unfolded = contract.ensures.is_empty()
            && function.body.is_some()
            && (!traits.is_recursive || is_concrete && function.contract.is_none());
        if passes_code || is_unfolded || function.body.is_none() && !self.ordinary.is_unit {
            return None;
        }
        inputs.iter().for_each(|&input| self.note_influence(input));
        let name = written_name(&function.name);
        let signature = self.signature(function, &traits);
        let conforms = self.require_types(&signature, &inputs, function, span);
        let obligation = self.obligation(ObligationKind::Termination, Term::TRUE, span);
        let (in_contract, is_pure) = (self.specifying, traits.is_pure && conforms);
        self.record.uses.push(Use {
            function: function.clone(),
            inputs: inputs.clone(),
            in_contract,
            is_pure,
            obligation,
        });
        // A proof about p-values needs to see what is done to them.
        if !self.ordinary.is_unit && traits.is_pure && !traits.is_recursive {
            self.require_preconditions(function, contract, span);
            let known = self.trace.obligations.len();
            let result = self.inline(function, arguments, span);
            // Its own proof covers these.
            if conforms {
                self.trace.obligations.truncate(known);
            }
            return Some(result);
        }
        let returns = t.instance(&signature.parameters, &inputs).complete(&traits.returns);
        let value = match is_pure {
            true => t.make(Head::Call(signature), &inputs),
            false if self.specifying => {
                self.opaque(format!("`{name}`, which is not a pure function of these"), span, &inputs)
            }
            false => self.arbitrary(name, returns, span, &inputs),
        };
        if self.specifying {
            return Some(value);
        }
        self.require_preconditions(function, contract, span);
        if traits.gives_floats {
            self.pass_float(value);
        }
        self.apply_changes(function, &traits, &objects, span);
        let result = if is_flat_list(&t.type_of(value)) { self.allocate(value) } else { value };
        for (term, _) in self.postconditions(contract, result, span) {
            self.add_fact(term, span, Basis::Derived);
        }
        match t.head(result) {
            _ if !traits.shares => {}
            // It may also be a global, or what an earlier call gave.
            Head::Reference(own) => {
                let lists = self.objects_in(&objects);
                let globals = (0..self.cells.globals).filter(|&cell| self.cells.owners[cell as usize].is_none());
                let others: Vec<_> = lists.into_iter().chain(globals).map(|other| [*own, other]).collect();
                self.cells.views.extend(others);
            }
            _ => {
                // A later change to one of those lists would not show in the result.
                self.spoil(&objects, "a list that a function may also return", span);
                return Some(self.opaque(
                    "a result that may hold a list which is also known by another name",
                    span,
                    &[result],
                ));
            }
        }
        Some(result)
    }

    /// Whether the arguments are of the stated types. A proof about whole numbers says nothing of others.
    fn require_types(&mut self, signature: &Signature, inputs: &[Term], function: &Function, span: Span) -> bool {
        let t = self.t;
        let instance = t.instance(&signature.parameters, inputs);
        let mut conforms = true;
        for (of, &input) in signature.parameters.iter().zip(inputs) {
            let (wanted, given) = (instance.complete(of), t.type_of(input));
            let is_float = wanted == Type::Int && !self.specifying && self.holds_passed_float(input);
            if is_float || join(&wanted, &given).as_ref() != Some(&wanted) {
                conforms = false;
                let is_whole =
                    wanted == Type::Int && !self.checks_classes() && self.follows(t.equal(t.floor(input), input));
                let is_clear =
                    given != untyped() && !matches!(wanted, Type::Named(..)) && !t.has(input, Contents::OPAQUE);
                if is_clear
                    && !is_whole
                    && self.ordinary.is_unit
                    && !self.specifying
                    && self.program.language.typing != Typing::Static
                {
                    self.gap(
                        span,
                        format!(
                            "an argument here may not be of the type that `{}` states",
                            written_name(&function.name)
                        ),
                    );
                }
            }
        }
        conforms
    }

    fn require_preconditions(&mut self, function: &Function, contract: &Contract, span: Span) {
        for clause in contract.requires.iter().filter(|_| !self.specifying).collect::<Vec<_>>() {
            let goal = self.specify(&clause.expr);
            self.require(
                ObligationKind::Precondition(written_name(&function.name).into(), clause.expr.span),
                goal,
                span,
            );
        }
    }

    /// Forgets what the lists that the function changes hold.
    fn apply_changes(&mut self, function: &Function, traits: &Traits, objects: &[Term], span: Span) {
        let (t, name) = (self.t, written_name(&function.name));
        for (at, &object) in objects.iter().enumerate() {
            // A function that is only declared may write to any array.
            let is_open = function.body.is_none() && is_flat_list(&t.type_of(self.load(object)));
            let change = if is_open { Change::Items } else { traits.change(at) };
            if change == Change::Nothing {
                continue;
            }
            let own = self.linked(self.objects_in(&[object]));
            let others = self.objects_in(&[&objects[..at], &objects[at + 1..]].concat());
            if !self.program.language.has_objects() && others.iter().any(|other| own.contains(other)) {
                self.gap(span, format!("`{name}` changes an array that it may be given twice here"));
            }
            let stated = function.params.get(at).and_then(held_type);
            let changed = self.update(object, span, &mut |this, before| {
                let of = t.type_of(before);
                let after = this.arbitrary(
                    name,
                    stated.as_ref().and_then(|stated| join(stated, &of)).unwrap_or(of),
                    span,
                    &[before],
                );
                if change == Change::Items {
                    this.add_fact(t.equal(t.length(after), t.length(before)), span, Basis::Derived);
                }
                after
            });
            if !changed {
                self.spoil(&[object], format!("what `{name}` changes"), span);
            }
        }
    }

    /// A call of a function of the logic that is only declared, or of a parameter, which is taken to be pure.
    pub(in crate::evaluate) fn call_uninterpreted(&self, callee: Term, arguments: &[Term]) -> Option<Term> {
        let of = self.t.type_of(callee);
        let Type::Function(takes, returns) = &of else { return None };
        (self.ordinary.is_unit && takes.len() == arguments.len()).then(|| {
            let parameters = [std::slice::from_ref(&of), takes].concat();
            let signature = Signature { name: "apply".into(), id: u32::MAX, parameters, returns: (**returns).clone() };
            let inputs: Vec<Term> = [callee].iter().chain(arguments).map(|&x| self.resolve(x)).collect();
            self.t.make(Head::Call(Box::new(signature)), &inputs)
        })
    }
}

/// The variables that a function's code and contracts read.
pub(super) fn names_in(function: &Function) -> Vec<Name> {
    fn visit(node: Node, names: &mut Vec<Name>) {
        let mut clauses: Vec<&Expr> = Vec::new();
        match node {
            Node::Expr(Expr { kind: ExprKind::Var(name), .. }) => names.push(name.clone()),
            Node::Expr(Expr { kind: ExprKind::Function(inner), .. }) => return names.extend(names_in(inner)),
            Node::Stmt(statement) => match &statement.kind {
                statproof_core::StmtKind::Claim(clause) | statproof_core::StmtKind::Assume(clause) => {
                    clauses.push(&clause.expr)
                }
                statproof_core::StmtKind::Loop(repeat) => {
                    clauses
                        .extend(repeat.contract.invariants.iter().map(|x| &x.expr).chain(&repeat.contract.decreases));
                }
                _ => {}
            },
            _ => {}
        }
        clauses.into_iter().for_each(|clause| visit(Node::Expr(clause), names));
        node.parts(&mut |part| visit(part, names));
    }
    let mut names = Vec::new();
    for contract in function.contract.iter() {
        let clauses = contract.requires.iter().chain(&contract.ensures).map(|clause| &clause.expr);
        clauses.chain(&contract.decreases).for_each(|clause| visit(Node::Expr(clause), &mut names));
    }
    function.body.iter().flatten().for_each(|statement| visit(Node::Stmt(statement), &mut names));
    names.sort();
    names.dedup();
    names
}
