//! Finds the units of a file and evaluates each: the top-level code, then every function on arbitrary arguments.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::{ExprKind, Function, Name, Node, Pattern, Program, Span, Stmt, StmtKind};
use statproof_logic::term::{Head, SymbolKind, Term, Terms};
use statproof_logic::theory::Calculus;
use statproof_logic::trace::{Gap, ObligationKind, Trace};

use super::ordinary::{Known, connect};
use super::state::{Cell, State};
use super::tables::MissingLabels;
use super::typed_in::TypedIn;
use super::{Evaluator, Frame, Record};

/// One unit, evaluated.
pub struct Evaluated {
    /// `None` for the top-level code.
    pub function: Option<Arc<Function>>,
    pub has_contract: bool,
    pub inputs: Vec<Term>,
    pub result: Term,
    pub trace: Trace,
    pub record: Record,
}

/// A function, with the names that the functions around it bind.
struct Definition {
    function: Arc<Function>,
    captured: Vec<Name>,
}

/// The units, and the name of the first variable that held each value.
pub fn evaluate(t: &Terms, program: &Program, calculus: Calculus) -> (Vec<Evaluated>, FxHashMap<Term, Name>) {
    let mut definitions = Vec::new();
    find_definitions(&program.body, &[], &mut definitions);
    let (mut impure, mut typed_in) = (FxHashSet::default(), TypedIn::default());
    let (mut functions, mut missing_labels) = (Known::default(), MissingLabels::default());
    loop {
        let mut evaluator = Evaluator::new(t, program, calculus, &impure);
        evaluator.typed_in = typed_in.clone();
        evaluator.missing_labels = missing_labels.clone();
        evaluator.ordinary.known = functions.clone();
        let (mut units, changers) = evaluator.units(&definitions);
        let has_learnt = functions.learn(t, &units, &evaluator.ordinary) | missing_labels.learn(t, &units);
        let has_data = !evaluator.lenient && !program.language.uses_statwhy() && typed_in.learn(t, program, &units);
        let is_called =
            |span: &Span| units.iter().flat_map(|unit| &unit.record.calls).any(|x| x.function.span == *span);
        let newly: Vec<Span> = changers.into_iter().filter(is_called).collect();
        if newly.is_empty() && !has_data && !has_learnt || t.exhausted() {
            connect(t, program.language, &mut units);
            super::outlets::share_written_files(t, &mut units);
            units
                .iter_mut()
                .filter(|unit| unit.has_contract)
                .for_each(|unit| evaluator.changes.audit_globals(t, &mut unit.trace));
            if t.exhausted() {
                let why = "this file needs more work than the limit allows".to_owned();
                evaluator.file_gaps.push(Gap { span: Span::default(), why });
            }
            evaluator.file_gaps.sort_by_key(|gap| gap.span);
            evaluator.file_gaps.dedup_by_key(|gap| gap.span);
            units.iter_mut().for_each(|unit| unit.trace.gaps.extend(evaluator.file_gaps.iter().cloned()));
            return (units, evaluator.labels);
        }
        impure.extend(newly);
    }
}

fn find_definitions(body: &[Stmt], captured: &[Name], out: &mut Vec<Definition>) {
    walk_scope(body, &mut |node| {
        let Node::Expr(statproof_core::Expr { kind: ExprKind::Function(function), .. }) = node else { return };
        if !function.name.is_empty() || function.contract.is_some() {
            out.push(Definition { function: function.clone(), captured: captured.to_vec() });
        }
        let body = function.body.as_deref().unwrap_or_default();
        let mut names =
            [captured, &function.params.iter().map(|param| param.name.clone()).collect::<Vec<_>>()].concat();
        walk_scope(body, &mut |node| {
            names.extend(if let Node::Pattern(Pattern::Bind(name)) = node { Some(name.clone()) } else { None })
        });
        find_definitions(body, &names, out);
    });
}

/// Visits the syntax of one scope, without entering the functions in it or the drivers that only `run` sees.
fn walk_scope(body: &[Stmt], visit: &mut dyn FnMut(&Node)) {
    for statement in body {
        Node::Stmt(statement).walk(&mut |node| {
            visit(node);
            !matches!(node, Node::Expr(expr) if matches!(expr.kind, ExprKind::Function(_)))
                && !matches!(node, Node::Stmt(statement) if matches!(statement.kind, StmtKind::Driver(_)))
        });
    }
}

fn has_claim(body: &[Stmt]) -> bool {
    let mut found = false;
    walk_scope(body, &mut |node| found |= matches!(node, Node::Stmt(Stmt { kind: StmtKind::Claim(_), .. })));
    found
}

/// Whether a program states nothing to prove.
pub fn is_plain(program: &Program) -> bool {
    let mut plain = !program.language.uses_statwhy();
    for statement in &program.body {
        Node::Stmt(statement).walk(&mut |node| {
            plain &= match node {
                Node::Stmt(Stmt { kind: StmtKind::Claim(_), .. }) => false,
                Node::Stmt(Stmt { kind: StmtKind::Loop(repeat), .. }) => {
                    repeat.contract.invariants.is_empty() && repeat.contract.decreases.is_empty()
                }
                Node::Expr(statproof_core::Expr { kind: ExprKind::Function(function), .. }) => {
                    function.contract.is_none()
                }
                _ => true,
            };
            plain
        });
    }
    plain
}

impl<'a> Evaluator<'a> {
    fn new(t: &'a Terms, program: &'a Program, calculus: Calculus, impure: &'a FxHashSet<Span>) -> Self {
        Self {
            t,
            program,
            state: State::default(),
            cells: Default::default(),
            frames: vec![Frame { names: FxHashMap::default(), parent: None }],
            frame: 0,
            unit_frame: 0,
            unit: None,
            closures: Vec::new(),
            opened: Vec::new(),
            stack: Vec::new(),
            exits: Vec::new(),
            repetitions: Vec::new(),
            site: None,
            callers: Vec::new(),
            generators: FxHashSet::default(),
            yields: Vec::new(),
            importing: 0,
            economy: Default::default(),
            lenient: is_plain(program),
            positions: Vec::new(),
            depth: 0,
            role: None,
            specifying: false,
            catching: false,
            typed_in: TypedIn::default(),
            missing_labels: MissingLabels::default(),
            has_series: false,
            row_labels: Default::default(),
            series: Default::default(),
            shifted_labels: Default::default(),
            trying: false,
            samples: FxHashSet::default(),
            single_values: FxHashSet::default(),
            families: FxHashMap::default(),
            mappings: FxHashMap::default(),
            same_lengths: FxHashMap::default(),
            classes: Default::default(),
            tables: FxHashSet::default(),
            impure,
            file_gaps: Vec::new(),
            labels: FxHashMap::default(),
            files_read: FxHashMap::default(),
            modules_read: FxHashMap::default(),
            changes: Default::default(),
            r: Default::default(),
            studies: Default::default(),
            dialect: super::statwhy::Dialect::new(program, calculus),
            ordinary: Default::default(),
            trace: Trace::default(),
            record: Record::default(),
        }
    }

    /// The units, and the functions with a contract that change something outside themselves.
    fn units(&mut self, definitions: &[Definition]) -> (Vec<Evaluated>, Vec<Span>) {
        self.record.dialect.starts_empty = true;
        self.ordinary.is_unit = self.ordinary.known.traits.contains_key(&Span::default());
        self.block(&self.program.body);
        let has_contract = !self.lenient && has_claim(&self.program.body);
        let mut units = vec![self.finish(None, has_contract, Vec::new(), Term::NOTHING)];
        let mut known = FxHashMap::default();
        let is_needed = |definition: &&Definition| {
            !self.lenient || !self.program.modules.is_empty() || self.may_test(&definition.function, &mut known)
        };
        let definitions: Vec<&Definition> = definitions.iter().filter(is_needed).collect();
        if definitions.is_empty() {
            return (units, Vec::new());
        }

        // A function may run at any time, so it can rely only on the globals that never change.
        let globals = self.cells.owners.len() as Cell;
        self.cells.globals = globals;
        let is_imported =
            |cell: Cell| self.state.get(cell).is_some_and(|it| matches!(self.t.head(it), Head::Library(_)));
        let rewritten =
            self.cells.writes.iter().filter(|write| write.old.is_some() && !(self.lenient && is_imported(write.cell)));
        let mut unstable: Vec<Cell> = rewritten.map(|write| write.cell).collect();
        unstable.sort_unstable();
        unstable.dedup();
        let mut start = self.state.clone();
        start.path.clear();
        let mut changers = Vec::new();
        let mut settled = 0;
        for round in 0.. {
            self.state = start;
            for &cell in &unstable[settled..] {
                self.havoc(cell, "a global that changes while the program runs", Span::default());
            }
            (start, settled) = (self.state.clone(), unstable.len());
            for (at, definition) in definitions.iter().enumerate() {
                if round > 0 && !units[at + 1].has_contract && units[at + 1].record.outline.is_none() {
                    continue;
                }
                self.state = start.clone();
                let (first_write, first_cell) = (self.cells.writes.len(), self.cells.owners.len() as Cell);
                let (mut unit, changes_arguments) = self.function_unit(definition);
                let is_global = |&cell: &Cell| cell < globals || self.cells.owners[cell as usize] == Some(0);
                let written: Vec<Cell> =
                    self.cells.writes[first_write..].iter().map(|write| write.cell).filter(is_global).collect();
                let changes_captured = self.cells.writes[first_write..].iter().any(|write| {
                    write.old.is_some()
                        && (first_cell..first_cell + definition.captured.len() as Cell).contains(&write.cell)
                });
                if let Some(outline) = unit.record.outline.as_mut().filter(|_| changes_captured || !written.is_empty())
                {
                    outline.traits.has_other_effects = true;
                }
                changers.extend(
                    (changes_arguments || changes_captured || !written.is_empty()).then_some(definition.function.span),
                );
                unstable.extend(written.into_iter().filter(|cell| !unstable.contains(cell)).collect::<Vec<_>>());
                if round == 0 { units.push(unit) } else { units[at + 1] = unit }
            }
            if settled == unstable.len() {
                break;
            }
        }
        (units, changers)
    }

    /// Evaluates a function on arbitrary arguments, and tells whether it may change them.
    fn function_unit(&mut self, Definition { function, captured }: &Definition) -> (Evaluated, bool) {
        if let Some(unit) = self.unit_from_call(function) {
            return (unit, false);
        }
        let t = self.t;
        let symbol =
            |param: &statproof_core::Param| t.symbol(&param.name, SymbolKind::Input, super::ordinary::held_type(param));
        let inputs: Vec<Term> =
            function.params.iter().map(|param| self.default_test(param).unwrap_or_else(|| symbol(param))).collect();
        let contract = function.contract.clone().unwrap_or_default();
        self.unit = Some(function.clone());
        let (result, changed) = self.in_frame(0, |this| {
            for name in captured {
                this.bind(name, t.opaque(format!("`{name}` of the enclosing function"), function.name_span, &[]));
            }
            let mut received = this.receive(function, &inputs);
            let receiver = this.arbitrary_receiver(function);
            let bind = |this: &mut Self, passed: &[Term]| {
                function.params.iter().zip(passed).for_each(|(param, &input)| this.bind(&param.name, input));
                receiver.iter().for_each(|&object| this.bind(&function.params[0].name, object));
            };
            // The contract sees the arguments in a frame of its own, which the body's assignments do not reach.
            this.in_frame(this.frame, |this| {
                bind(this, &received.passed(t));
                contract.requires.iter().for_each(|clause| this.assume(clause));
                this.note_singles_of(function, &contract);
                this.admit(&contract, &mut received);
                let passed = received.passed(t);
                bind(this, &passed);
                this.ordinary.entries = vec![(this.state.clone(), Default::default())];
                if function.body.is_none() {
                    return (Term::NOTHING, false);
                }
                let result = this.in_frame(this.frame, |this| {
                    this.unit_frame = this.frame;
                    bind(this, &passed);
                    this.entered(&[], &[], |this| this.inline(function, &passed, function.name_span))
                });
                if !this.state.is_alive() && !contract.ensures.is_empty() {
                    this.conclude(function, received, Term::NOTHING, true);
                    this.state.path.clear();
                    this.require(ObligationKind::Termination, Term::FALSE, function.name_span);
                    return (Term::NOTHING, false);
                }
                for (goal, span) in this.postconditions(&contract, result, function.name_span) {
                    this.trace.obligations.push(this.obligation(ObligationKind::Postcondition, goal, span));
                }
                let changed = function
                    .params
                    .iter()
                    .zip(&passed)
                    .skip(receiver.iter().len())
                    .any(|(param, &input)| this.find(&param.name) != Some(input));
                let changed = this.conclude(function, received, result, changed) || changed;
                (this.resolve(result), changed || this.has_entries())
            })
        });
        let has_contract =
            function.contract.is_some() || !self.lenient && has_claim(function.body.as_deref().unwrap_or_default());
        (self.finish(Some(function.clone()), has_contract, inputs, result), changed)
    }

    pub(super) fn finish(
        &mut self,
        function: Option<Arc<Function>>,
        has_contract: bool,
        inputs: Vec<Term>,
        result: Term,
    ) -> Evaluated {
        if let Some(function) = &function {
            self.note_usage(super::UsageKind::Result, result, function.name_span);
        }
        self.finish_study();
        self.require_levels_in_slices();
        self.forget_floats();
        if has_contract {
            self.audit();
        }
        self.changes.end_unit();
        self.row_labels.end_unit();
        self.exits.clear();
        self.ordinary.entries.clear();
        self.samples.clear();
        self.tables.clear();
        self.mappings.clear();
        self.same_lengths.clear();
        self.forget_parameters();
        let (trace, record) = (std::mem::take(&mut self.trace), std::mem::take(&mut self.record));
        Evaluated { function, has_contract, inputs, result, trace, record }
    }
}
