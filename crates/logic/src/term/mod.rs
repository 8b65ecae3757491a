//! Shared terms: two terms are equal exactly if their handles are.

mod algebra;
mod boolean;
mod data;
mod head;
mod marks;
mod order;
mod population;
mod rewrite;
mod sequence;
mod study;
mod table;
mod test;
mod types;

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::time::Duration;

pub use algebra::Linear;
use cpu_time::ThreadTime;
pub use data::{CONS, NIL};
use elsa::FrozenVec;
use hashbrown::HashTable;
pub use head::*;
use marks::Marks;
pub use order::Sorting;
use rustc_hash::FxBuildHasher;
pub use sequence::Piece;
use smallvec::SmallVec;
use statproof_core::{Number, Span, Type};
pub use study::Study;
pub use table::{A_PAIR, LEVEL_ORDERS, PAIRS, Placement, Rows, TALLY, Tabular, WITH_MISSING};
pub use test::TestParts;
pub use types::{Instance, NONE, SOME, entry_types, if_present, join, map_variables, undetermined, untyped};

/// How many terms one file may build, counting repeats, before its analysis is given up.
const MAX_WORK: u64 = 20_000_000;
/// A backstop for work that is not counted in full. It is CPU time, which a busy machine does not stretch.
const MAX_TIME: Duration = Duration::from_secs(if cfg!(debug_assertions) { 40 } else { 3 });
const WORK_BETWEEN_LOOKS: u64 = 1 << 12;
/// Passes over terms recurse, so a deeper one ends the analysis.
const MAX_DEPTH: u32 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Term(u32);

impl Term {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);
    pub const NOTHING: Self = Self(2);
    pub const ZERO: Self = Self(3);
    pub const ONE: Self = Self(4);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<bool> for Term {
    fn from(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }
}

struct Node {
    head: Head,
    args: SmallVec<[Term; 4]>,
    depth: u32,
    sort: Sort,
    contents: Contents,
}

/// The terms of one file.
pub struct Terms {
    nodes: FrozenVec<Box<Node>>,
    /// Each term with its hash, so that growing the table touches no node.
    index: RefCell<HashTable<(Term, u32)>>,
    /// Spare marks; walks nest, so each running one has its own.
    marks: RefCell<Vec<Marks>>,
    /// The free positions of terms. Nested loops share their parts, which would otherwise be searched over and over.
    free_in: RefCell<rustc_hash::FxHashMap<Term, Vec<Term>>>,
    /// The table of each vector that is computed item by item. Long conditions on rows are asked about over and over.
    tables: RefCell<rustc_hash::FxHashMap<Term, Option<Term>>>,
    placements: RefCell<rustc_hash::FxHashMap<Term, Placement>>,
    work: Cell<u64>,
    started: std::cell::OnceCell<ThreadTime>,
    serial: Cell<u32>,
    /// How many questions were given up for lack of budget. A failure after one is no refutation.
    pub abandoned: Cell<u32>,
    pub(crate) is_hurried: Cell<bool>,
    data_types: std::cell::OnceCell<Vec<statproof_core::DataType>>,
    types: RefCell<rustc_hash::FxHashMap<Term, Type>>,
}

impl Default for Terms {
    fn default() -> Self {
        let index = RefCell::new(HashTable::with_capacity(1024));
        let terms = Self {
            nodes: FrozenVec::new(),
            index,
            marks: RefCell::default(),
            free_in: RefCell::default(),
            tables: RefCell::default(),
            placements: RefCell::default(),
            data_types: Default::default(),
            types: RefCell::default(),
            work: Cell::new(0),
            started: Default::default(),
            serial: Cell::new(0),
            abandoned: Cell::new(0),
            is_hurried: Cell::new(false),
        };
        for head in
            [Head::Bool(false), Head::Bool(true), Head::Nothing, Head::Number(Number::ZERO), Head::Number(Number::ONE)]
        {
            terms.make(head, &[]);
        }
        terms
    }
}

impl Terms {
    /// The term exactly as given. Heads that have a constructor of their own are normalised only by that.
    pub fn make(&self, head: Head, args: &[Term]) -> Term {
        self.spend(1 + args.len() / 16);
        let short = FxBuildHasher.hash_one((&head, args)) as u32;
        let spread = |short: u32| u64::from(short) << 32 | u64::from(short);
        let same = |&(term, hash): &(Term, u32)| hash == short && self.view(term) == (&head, args);
        if let Some(&(term, _)) = self.index.borrow().find(spread(short), same) {
            return term;
        }
        let depth = 1 + args.iter().map(|&arg| self.node(arg).depth).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            self.work.set(MAX_WORK);
        }
        self.spend(4 + args.len() / 2);
        let (sort, contents) = (head.sort(self, args), head.contents(self, args));
        let term = Term(self.nodes.len() as u32);
        self.nodes.push(Box::new(Node { head, args: args.into(), depth, sort, contents }));
        self.index.borrow_mut().insert_unique(spread(short), (term, short), |entry| spread(entry.1));
        term
    }

    fn node(&self, term: Term) -> &Node {
        &self.nodes[term.index()]
    }

    pub fn view(&self, term: Term) -> (&Head, &[Term]) {
        let node = self.node(term);
        (&node.head, &node.args)
    }

    pub fn head(&self, term: Term) -> &Head {
        &self.node(term).head
    }

    pub fn args(&self, term: Term) -> &[Term] {
        &self.node(term).args
    }

    pub fn sort(&self, term: Term) -> Sort {
        self.node(term).sort
    }

    /// Whether the term holds any of these anywhere.
    pub fn has(&self, term: Term, contents: Contents) -> bool {
        self.node(term).contents.intersects(contents)
    }

    /// Charges work against the file's limit.
    pub fn spend(&self, work: usize) {
        let before = self.work.replace(self.work.get() + work as u64);
        if before / WORK_BETWEEN_LOOKS != self.work.get() / WORK_BETWEEN_LOOKS {
            self.look_at_clock();
        }
    }

    #[cold]
    fn look_at_clock(&self) {
        if self.started.get_or_init(ThreadTime::now).elapsed() > MAX_TIME {
            self.work.set(self.work.get().max(MAX_WORK));
        }
    }

    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// Whether the file's limit of work or depth has been reached. Terms stay correct, but are simplified less.
    pub fn exhausted(&self) -> bool {
        self.work.get() >= MAX_WORK
    }

    /// Every term that has been made so far, oldest first.
    pub fn all(&self) -> impl Iterator<Item = Term> + use<> {
        (0..self.nodes.len() as u32).map(Term)
    }

    /// A number that no other call returns, and never 0.
    pub fn serial(&self) -> u32 {
        self.serial.set(self.serial.get() + 1);
        self.serial.get()
    }

    pub fn number(&self, value: Number) -> Term {
        self.make(Head::Number(value), &[])
    }

    pub fn int(&self, value: i64) -> Term {
        self.number(value.into())
    }

    pub fn text(&self, text: &str) -> Term {
        self.make(Head::Text(text.into()), &[])
    }

    pub fn symbol(&self, name: &str, kind: SymbolKind, annotation: Option<Type>) -> Term {
        self.make(Head::Symbol(Box::new(Symbol { name: name.into(), kind, annotation })), &[])
    }

    /// A new value that is not understood. `why` completes "it depends on ...".
    pub fn opaque(&self, why: impl Into<Cause>, span: Span, parts: &[Term]) -> Term {
        let Cause { what, is_unknown_call } = why.into();
        self.make(Head::Opaque(Box::new(Origin { what, span, serial: self.serial(), is_unknown_call })), parts)
    }

    pub fn as_number(&self, term: Term) -> Option<&Number> {
        if let Head::Number(value) = self.head(term) { Some(value) } else { None }
    }

    pub fn as_int(&self, term: Term) -> Option<i64> {
        self.as_number(term)?.to_i64()
    }

    pub fn as_text(&self, term: Term) -> Option<&str> {
        if let Head::Text(text) = self.head(term) { Some(text) } else { None }
    }

    /// Visits each distinct subterm once, parents first, entering those for which `visit` is true.
    pub fn walk(&self, roots: &[Term], mut visit: impl FnMut(Term) -> bool) {
        let mut seen = self.marks.borrow_mut().pop().unwrap_or_default();
        seen.clear();
        let mut pending = std::mem::take(&mut seen.pending);
        pending.extend(roots.iter().rev());
        while let Some(term) = pending.pop() {
            if seen.insert(term) && visit(term) {
                pending.extend(self.args(term).iter().rev());
            }
        }
        self.spend(seen.len() / 4);
        seen.pending = pending;
        self.marks.borrow_mut().push(seen);
    }

    /// Whether a term, or a part of it outside its tests and the lengths of its loops, is as wanted.
    pub fn any_part(&self, term: Term, wanted: impl Fn(Term) -> bool) -> bool {
        let mut found = false;
        self.walk(&[term], |part| {
            found = found || wanted(part);
            !found && !matches!(self.head(part), Head::Test(_) | Head::Position(_))
        });
        found
    }

    /// The outermost subterms whose head is `wanted`; only parts that hold `contents` are searched.
    pub fn find(&self, roots: &[Term], contents: Contents, wanted: impl Fn(&Head) -> bool) -> Vec<Term> {
        let mut found = Vec::new();
        self.walk(roots, |term| {
            let hit = wanted(self.head(term));
            found.extend(hit.then_some(term));
            !hit && self.has(term, contents)
        });
        found
    }

    /// The first thing in these terms that is not understood.
    pub fn first_opaque(&self, roots: &[Term]) -> Option<&Origin> {
        let found = self.find(roots, Contents::OPAQUE, |head| matches!(head, Head::Opaque(_)));
        found.first().and_then(|&term| if let Head::Opaque(origin) = self.head(term) { Some(&**origin) } else { None })
    }
}
