//! The interpreter's state, and its variables.

mod call;
mod contract;
mod expression;
mod field;
mod improvise;
mod iterators;
mod pattern;
mod quantifier;
mod statement;
mod words;

use std::cell::RefCell;
use std::rc::Rc;

use statproof_core::{Language, Name, Program, Role, Values, written_name};

use crate::code::{Action, Closure, Code, Pattern, Slot, Step};
use crate::compile::compile;
use crate::fault::{Cause, Eval, Stop};
use crate::ledger::Ledger;
use crate::library::Symbol;
use crate::tables::Tables;
use crate::value::Value;

/// Deeper calls count as a run that does not end.
const MAX_CALL_DEPTH: usize = 10_000;
/// Calls and the expressions around them both take room on the stack.
const MAX_EVALUATION_DEPTH: usize = 80_000;
const STACK_BYTES: usize = 512 << 20;
/// For each top-level statement, where only its definitions are wanted.
const SETUP_STEPS: u64 = 1_000_000;
const STEPS_FOR_A_CELL: u64 = 200;

/// Runs `work` on a thread with room for the deepest calls that the interpreter allows, if the system has one.
pub(crate) fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope std::thread::Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Option<impl FnOnce() -> T> {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok()?;
    Some(|| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}

pub(crate) fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::grow(STACK_BYTES, work)
}

/// Which clauses are evaluated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Checks {
    None,
    /// What the unit at hand concludes: its `ensures` and `claim`s.
    Conclusions,
    /// The unit's own clauses. A false assumption is noted, and the run goes on.
    Survey,
    All,
}

pub(crate) struct Machine<'a> {
    pub language: &'static Language,
    pub source: &'a str,
    pub checks: Checks,
    pub ledger: Ledger,
    pub tables: Tables,
    pub role: Option<Role>,
    pub remembered: crate::stats::Remembered,
    /// Whether anything may have changed a global since [`Self::load`].
    pub changed: bool,
    top: Rc<Code>,
    /// The frames of all running functions, the globals first.
    stack: Vec<Value>,
    base: usize,
    closure: Rc<Closure>,
    depth: usize,
    nesting: usize,
    /// Whether a handler of R's warnings is waiting.
    pub catches_warnings: bool,
    /// The depth of the unit at hand.
    unit_depth: usize,
    fuel: i64,
    /// What each global means while the program has not bound it.
    libraries: Vec<Option<Value>>,
    opened: Vec<Name>,
    masks: Vec<Value>,
    returned: Value,
    /// The termination measures of the running functions that have one.
    measures: Vec<(*const Code, Vec<f64>)>,
    /// Whether a clause is being evaluated, and if so whether it is one of the unit's own.
    clause: Option<bool>,
    loaded: Vec<Value>,
    /// Whether the call or comprehension that is about to be evaluated will be gone through to its end.
    is_consumed: bool,
    /// What this run may have done otherwise than the program would, and what loading has.
    doubt: Option<&'static str>,
    loaded_doubt: Option<&'static str>,
}

impl<'a> Machine<'a> {
    pub fn new(program: &Program, source: &'a str, tables: Tables) -> Self {
        let top = compile(program, source);
        Self {
            language: program.language,
            source,
            checks: Checks::All,
            ledger: Ledger::default(),
            tables,
            role: None,
            remembered: Default::default(),
            changed: false,
            stack: vec![Value::Unset; top.variables.len()],
            base: 0,
            closure: Rc::new(Closure { code: top.clone(), cells: Vec::new() }),
            depth: 0,
            nesting: 0,
            catches_warnings: false,
            unit_depth: 0,
            fuel: 0,
            libraries: vec![None; top.variables.len()],
            opened: Vec::new(),
            masks: Vec::new(),
            returned: Value::Nothing,
            measures: Vec::new(),
            clause: None,
            loaded: Vec::new(),
            is_consumed: false,
            doubt: None,
            loaded_doubt: None,
            top,
        }
    }

    pub fn allow_steps(&mut self, steps: u64) {
        self.fuel = steps.min(i64::MAX as u64) as i64;
    }

    pub fn steps_left(&self) -> u64 {
        self.fuel.max(0) as u64
    }

    /// Pays for `steps` of work, before it is done.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Eval<()> {
        self.fuel = self.fuel.saturating_sub_unsigned(steps as u64);
        if self.fuel < 0 { Err(Stop::new(Cause::Limit, "the limit of steps was reached")) } else { Ok(()) }
    }

    /// Larger data may take more work.
    pub fn earn_steps(&mut self, cells: usize) {
        self.fuel = self.fuel.saturating_add_unsigned(STEPS_FOR_A_CELL * cells as u64);
    }

    /// Pays for a value that has just been made.
    #[inline]
    pub fn pay_for(&mut self, value: Value) -> Eval {
        self.spend(value.cost())?;
        Ok(value)
    }

    /// Whether rows have labels and values have methods, as in [`Values::Lists`].
    pub fn has_lists(&self) -> bool {
        self.language.values == Values::Lists
    }

    fn start(&mut self, module: &str) {
        self.stack.clear();
        self.stack.resize(self.top.variables.len(), Value::Unset);
        self.opened.clear();
        if let Some(slot) = self.global("__name__") {
            self.stack[slot] = Value::text(module);
        }
    }

    fn global(&self, name: &str) -> Option<Slot> {
        self.top.variables.iter().position(|variable| variable.name == name)
    }

    /// Runs the file as a script.
    pub fn run_script(&mut self) -> Eval<()> {
        self.start("__main__");
        self.unit_depth = 0;
        match self.run_steps(self.top.clone().body.as_deref().unwrap_or_default()) {
            Err(Stop::Fault(fault)) if fault.cause == Cause::Exit => Ok(()),
            ended => ended,
        }
    }

    /// Runs the file for its definitions. A statement that fails costs only the names that it would have bound.
    pub fn load(&mut self) {
        self.start("module");
        let (checks, ledger) = (std::mem::replace(&mut self.checks, Checks::None), std::mem::take(&mut self.ledger));
        for step in self.top.clone().body.iter().flatten().filter(|step| !matches!(step.action, Action::Driver(_))) {
            self.allow_steps(SETUP_STEPS);
            if let Err(stop) = self.run_step(step) {
                let why = stop.into_fault().message;
                for slot in bound_by(step) {
                    let name = written_name(&self.top.variables[slot].name);
                    self.stack[slot] = Value::opaque(format!("with `{name}`, which has no value: {why}"));
                }
            }
        }
        (self.checks, self.ledger, self.changed, self.unit_depth) = (checks, ledger, false, 1);
        (self.loaded, self.loaded_doubt) = (snapshots(&self.stack), self.doubt);
    }

    /// Forgets the last run.
    #[inline]
    pub fn reset(&mut self) {
        self.ledger.clear();
        self.doubt = self.loaded_doubt;
        if std::mem::take(&mut self.changed) && !self.loaded.is_empty() {
            self.stack = snapshots(&self.loaded);
        }
    }

    /// The functions that the top level has defined, in the order of the source.
    pub fn functions(&self) -> Vec<Rc<Closure>> {
        let closure = |code: &Rc<Code>| Rc::new(Closure { code: code.clone(), cells: Vec::new() });
        self.top.children.iter().filter(|code| !code.name.is_empty()).map(closure).collect()
    }

    /// A variable of the running function or of the top level, by a name that is only known now.
    pub fn variable_named(&mut self, name: &str) -> Option<Value> {
        match self.closure.code.variables.iter().position(|variable| variable.name == name) {
            Some(slot) => self.read(slot).ok(),
            None => self.global(name).map(|slot| self.stack[slot].clone()),
        }
    }

    #[inline]
    fn read(&mut self, slot: Slot) -> Eval {
        match &self.stack[self.base + slot] {
            Value::Unset | Value::Cell(_) => self.read_outer(slot),
            value => Ok(value.clone()),
        }
    }

    fn read_outer(&mut self, slot: Slot) -> Eval {
        let variable = &self.closure.code.variables[slot];
        let global = variable.global.unwrap_or(slot);
        let set = |cell: &RefCell<Value>| Some(cell.borrow().clone()).filter(|value| !matches!(value, Value::Unset));
        if let Value::Cell(cell) = &self.stack[self.base + slot]
            && let Some(value) = set(cell)
        {
            return Ok(value);
        }
        if let Some(value) = variable.captured.and_then(|at| set(&self.closure.cells[at])) {
            return Ok(value);
        }
        match &self.stack[global] {
            Value::Unset => self.library(global),
            value => Ok(value.clone()),
        }
    }

    #[inline]
    fn library(&mut self, global: Slot) -> Eval {
        if let Some(value) = &self.libraries[global] {
            return Ok(value.clone());
        }
        let name = written_name(&self.top.variables[global].name);
        let prefixes = self.opened.iter().rev().map(Name::as_str).chain(self.language.preludes.iter().copied());
        let value = prefixes.map(|prefix| format!("{prefix}.{name}")).find_map(|path| Symbol::known(&path));
        let unknown =
            || Stop::unsupported(format!("`{name}`: it is neither defined here nor a function that it knows"));
        let value = value.ok_or_else(unknown)?;
        self.libraries[global] = Some(value.clone());
        Ok(value)
    }

    #[inline]
    fn write(&mut self, slot: Slot, value: Value) {
        match &mut self.stack[self.base + slot] {
            Value::Cell(cell) => *cell.borrow_mut() = value,
            place => *place = value,
        }
    }

    fn write_outer(&mut self, slot: Slot, value: Value) {
        let variable = &self.closure.code.variables[slot];
        self.changed = true;
        match variable.captured {
            Some(at) => *self.closure.cells[at].borrow_mut() = value,
            None => self.stack[variable.global.unwrap_or(slot)] = value,
        }
    }
}

/// Copies of the globals, among which two names of one list or mapping stay so.
fn snapshots(globals: &[Value]) -> Vec<Value> {
    let mut copies = rustc_hash::FxHashMap::default();
    let copy = |value: &Value| {
        let address = match value {
            Value::Sequence(list) => Rc::as_ptr(list).addr(),
            Value::Mapping(entries) => Rc::as_ptr(entries).addr(),
            _ => return value.snapshot(),
        };
        copies.entry(address).or_insert_with(|| value.snapshot()).clone()
    };
    globals.iter().map(copy).collect()
}

/// The globals that a top-level statement binds.
fn bound_by(step: &Step) -> Vec<Slot> {
    fn slots(pattern: &Pattern) -> Vec<Slot> {
        match pattern {
            Pattern::Bind(slot) => vec![*slot],
            Pattern::Sequence(items) | Pattern::All(items) => items.iter().flat_map(slots).collect(),
            _ => Vec::new(),
        }
    }
    match &step.action {
        Action::Assign(target, _) | Action::Update(target, ..) => slots(target),
        Action::Unsupported(_, names) => names.clone(),
        Action::If(_, then, otherwise) => then.iter().chain(otherwise).flat_map(bound_by).collect(),
        Action::Loop(repeat) => repeat.body.iter().flat_map(bound_by).collect(),
        _ => Vec::new(),
    }
}
