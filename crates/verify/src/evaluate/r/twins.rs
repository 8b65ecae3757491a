//! Tells a vector that has names from its twin, an equal vector that has none.
//!
//! The two are one term, and names are kept by term. So once a twin exists, the names count only for a value that is
//! traced, through variables and results, to the operation that gave them.

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_core::{Expr, ExprKind, Indexing, Span, Stmt, StmtKind};
use statproof_logic::term::{Head, Term};

use crate::evaluate::state::Cell;
use crate::evaluate::{Evaluator, Gap};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    /// The operation under way has given it its names.
    JustNamed,
    Named,
    Doubtful,
}

/// Where a variable was given the vector with its names.
struct Binding {
    path: Vec<Term>,
    positions: Vec<Term>,
    /// Whether the variable held the same term before, so that its change shows nowhere else.
    is_renaming: bool,
}

#[derive(Default)]
pub(super) struct Twins {
    /// The vectors that have been seen without names.
    bare: FxHashSet<Term>,
    /// The vectors that have been computed for the expressions under way.
    operands: Vec<(Term, Standing)>,
    /// Where those of the innermost statement start.
    floor: usize,
    bindings: FxHashMap<(Cell, Term), Binding>,
}

impl Twins {
    /// A function may run before a global is given its names.
    pub(super) fn end_unit(&mut self) {
        self.operands.clear();
        self.bindings.retain(|_, binding| !binding.is_renaming);
    }

    /// Whether all that stands for this vector among the operands from `first` on has its names.
    fn is_traced(&self, vector: Term, first: usize) -> bool {
        let mut standings = self.operands[first..].iter().rev().filter(|it| it.0 == vector).map(|it| it.1);
        match standings.next() {
            Some(Standing::JustNamed) => true,
            Some(Standing::Named) => standings.all(|it| it != Standing::Doubtful),
            _ => false,
        }
    }
}

impl Evaluator<'_> {
    fn may_have_twin(&self, value: Term) -> bool {
        self.has_vectors() && !self.lenient && matches!(self.t.head(value), Head::Sequence(_))
    }

    /// Whether the names that are kept for this term are those of the value at hand.
    pub(super) fn owns_its_names(&self, vector: Term) -> bool {
        let twins = &self.r.twins;
        !twins.bare.contains(&vector) || twins.is_traced(vector, twins.floor)
    }

    pub(super) fn note_named(&mut self, vector: Term) {
        if self.may_have_twin(vector) {
            self.r.twins.operands.push((vector, Standing::JustNamed));
        }
    }

    /// The result of an operation, which has no names unless the operation gave it some.
    pub(super) fn newly_made(&mut self, value: Term) -> Term {
        if self.may_have_twin(value) {
            let twins = &mut self.r.twins;
            let latest = twins.operands[twins.floor..].iter().rfind(|it| it.0 == value);
            if latest.is_none_or(|it| it.1 != Standing::JustNamed) {
                twins.bare.insert(value);
                twins.operands.push((value, Standing::Doubtful));
            }
        }
        value
    }

    /// Runs `evaluate`, which gives the value of `expr`, and leaves that value in place of its operands.
    pub(in crate::evaluate) fn tracing_names(&mut self, expr: &Expr, evaluate: impl FnOnce(&mut Self) -> Term) -> Term {
        use ExprKind::{Binary, Comprehension, Index, Unary, Var};
        let first = self.r.twins.operands.len();
        let value = evaluate(self);
        if matches!(expr.kind, Binary(..) | Unary(..) | Comprehension(_) | Index(Indexing::Subset, ..)) {
            self.newly_made(value);
        }
        let is_traced = self.r.twins.is_traced(value, first);
        self.r.twins.operands.truncate(first);
        match &expr.kind {
            Var(name) => self.read_from(name, value),
            _ => self.add_operand(value, |_| is_traced),
        }
    }

    /// The value that has been read from a variable.
    pub(in crate::evaluate) fn read_from(&mut self, name: &str, value: Term) -> Term {
        self.add_operand(value, |this| {
            let binding = this.bound_cell(name).and_then(|cell| this.r.twins.bindings.get(&(cell, value)));
            binding.is_some_and(|it| this.state.path.starts_with(&it.path) && this.positions.starts_with(&it.positions))
        })
    }

    fn add_operand(&mut self, value: Term, is_traced: impl FnOnce(&Self) -> bool) -> Term {
        if self.may_have_twin(value) {
            let has_names = self.r.names.contains_key(&value);
            self.r.twins.bare.extend((!has_names).then_some(value));
            let is_named = has_names && (!self.r.twins.bare.contains(&value) || is_traced(self));
            self.r.twins.operands.push((value, if is_named { Standing::Named } else { Standing::Doubtful }));
        }
        value
    }

    /// Runs a statement, which sees no operands of the expressions around it and leaves only what it may return.
    pub(in crate::evaluate) fn with_own_operands(&mut self, statement: &Stmt, run: impl FnOnce(&mut Self)) {
        let first = self.r.twins.operands.len();
        let outer = std::mem::replace(&mut self.r.twins.floor, first);
        run(self);
        self.r.twins.floor = outer;
        if matches!(statement.kind, StmtKind::Assign(..) | StmtKind::Expr(_) | StmtKind::Show(_) | StmtKind::Claim(_)) {
            self.r.twins.operands.truncate(first);
        }
    }

    /// A cell is about to be given this value.
    pub(in crate::evaluate) fn note_names_held(&mut self, cell: Cell, value: Term) {
        if !self.may_have_twin(value) {
            return;
        }
        let is_renaming = self.state.get(cell) == Some(value);
        if !self.r.names.contains_key(&value) {
            self.r.twins.bare.insert(value);
        } else if self.owns_its_names(value) {
            let binding = Binding { path: self.state.path.clone(), positions: self.positions.clone(), is_renaming };
            self.r.twins.bindings.insert((cell, value), binding);
        } else if let Some(lost) = self.r.twins.bindings.remove(&(cell, value))
            && is_renaming
            && (lost.positions.len() < self.positions.len() || cell < self.cells.globals)
        {
            // Later rounds and calls would not see the change.
            let span = self.unit.as_ref().map_or(Span::default(), |it| it.name_span);
            let why = "a variable may lose its names in a loop or a function".to_owned();
            self.file_gaps.push(Gap { span, why });
        }
    }
}
