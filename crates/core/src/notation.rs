//! How a language writes the terms and clauses that findings quote and fixes insert.

/// What goes before and after something.
pub type Around = [&'static str; 2];

#[derive(Clone, Copy, Debug)]
pub struct Notation {
    pub nothing: &'static str,
    /// False, then true.
    pub truths: [&'static str; 2],
    /// Operators, with the spaces around them.
    pub not: &'static str,
    pub and: &'static str,
    pub or: &'static str,
    pub power: &'static str,
    pub member: &'static str,
    /// The function that counts items.
    pub length: &'static str,
    pub list: Around,
    pub tuple: Around,
    /// An assumption of a function, and one of the top-level code.
    pub requires: Around,
    pub assume: Around,
    pub invariant: &'static str,
    pub decreases: &'static str,
    /// The quotes of a text that stands at the margin in place of a comment.
    pub prose_quotes: [&'static str; 2],
}

impl Notation {
    /// That of `#@` clauses in the manual. A front end overrides what it writes otherwise.
    pub const USUAL: Self = Self {
        nothing: "None",
        truths: ["False", "True"],
        not: "not ",
        and: " and ",
        or: " or ",
        power: " ** ",
        member: ".",
        length: "len",
        list: ["[", "]"],
        tuple: ["(", ")"],
        requires: ["#@ requires ", ""],
        assume: ["#@ assume ", ""],
        invariant: "#@ invariant",
        decreases: "#@ decreases",
        prose_quotes: ["\"\"\"", "'''"],
    };
}
