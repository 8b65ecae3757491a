//! The record of the operations that symbolic values have gone through, and its SMT-LIB text.

use std::cell::RefCell;
use std::fmt;

#[derive(Clone)]
pub struct Node {
    sort: &'static str,
    /// An SMT-LIB operator or literal. Empty for an arbitrary value.
    pub operator: String,
    operands: Vec<usize>,
    in_kernel: bool,
}

#[derive(Clone, Default)]
pub struct Script {
    nodes: Vec<Node>,
    assertions: Vec<usize>,
    in_kernel: bool,
}

thread_local! {
    // Symbolic values must be `Copy` like `f64`, so they are indices into this.
    static CURRENT: RefCell<Script> = RefCell::default();
}

pub fn push(sort: &'static str, operator: &str, operands: &[usize]) -> usize {
    CURRENT.with_borrow_mut(|script| {
        let in_kernel = script.in_kernel;
        script.nodes.push(Node { sort, operator: operator.into(), operands: operands.into(), in_kernel });
        script.nodes.len() - 1
    })
}

pub fn assert(node: usize) {
    CURRENT.with_borrow_mut(|script| script.assertions.push(node));
}

/// Runs the code under proof. Faults are planted only in what it records, never in the premises or the claim.
pub fn kernel<T>(code: impl FnOnce() -> T) -> T {
    CURRENT.with_borrow_mut(|script| script.in_kernel = true);
    let result = code();
    CURRENT.with_borrow_mut(|script| script.in_kernel = false);
    result
}

impl Script {
    pub fn record(code: impl FnOnce()) -> Self {
        CURRENT.take();
        code();
        CURRENT.take()
    }

    pub fn kernel_nodes(&mut self) -> impl Iterator<Item = &mut Node> {
        self.nodes.iter_mut().filter(|node| node.in_kernel)
    }
}

impl fmt::Display for Script {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let integers = self.nodes.iter().any(|node| node.sort == "Int");
        writeln!(out, "(set-logic {})", if integers { "QF_NIA" } else { "QF_BVFP" })?;
        for (index, Node { sort, operator, operands, .. }) in self.nodes.iter().enumerate() {
            let operands: String = operands.iter().map(|operand| format!(" t{operand}")).collect();
            match (operator.as_str(), operands.as_str()) {
                ("", _) => writeln!(out, "(declare-const t{index} {sort})")?,
                (_, "") => writeln!(out, "(define-fun t{index} () {sort} {operator})")?,
                _ => writeln!(out, "(define-fun t{index} () {sort} ({operator}{operands}))")?,
            }
        }
        self.assertions.iter().try_for_each(|node| writeln!(out, "(assert t{node})"))?;
        writeln!(out, "(check-sat)")
    }
}
