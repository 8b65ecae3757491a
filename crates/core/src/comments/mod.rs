//! Contracts written as `#@` comments, in any host language.
//!
//! A front end reads them with [`Contracts::read`], asks for those [`Contracts::above`] each statement and
//! [`Contracts::closing`] each block as it lowers the code in source order, and ends with [`Contracts::finish`].

mod clause;
mod resolve;
mod split;

use std::collections::VecDeque;

use clause::Directive;
pub use split::{Fragment, is_contract_comment};

use crate::{Allowance, Contract, Declaration, InputError, LoopContract, Program, Role, Span, Stmt, StmtKind};

/// The kind of statement that some clauses stand above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Function,
    Loop,
    Other,
}

/// What stands above one statement.
#[derive(Debug, Default)]
pub struct Above {
    /// `assume` and `claim`, which run before the statement.
    pub before: Vec<Stmt>,
    pub contract: Option<Contract>,
    pub loop_contract: LoopContract,
    /// The front end wraps the lowered statement in [`StmtKind::Role`].
    pub role: Option<Role>,
}

#[derive(Debug)]
struct Placed {
    span: Span,
    column: usize,
    keyword: &'static str,
    directive: Directive,
}

/// The clauses of one file, handed out in source order.
#[derive(Debug, Default)]
pub struct Contracts {
    waiting: VecDeque<Placed>,
    declarations: Vec<Declaration>,
    allowances: Vec<Allowance>,
    errors: Vec<InputError>,
    has_contracts: bool,
}

impl Contracts {
    /// `comments` are all the comments of `source` in order, each from its `#` to the end of its line.
    /// `parse` lowers one expression of the host language.
    pub fn read(
        source: &str,
        comments: &[Span],
        parse: &mut dyn FnMut(&Fragment) -> Result<crate::Expr, InputError>,
    ) -> Self {
        let mut contracts = Self::default();
        for written in split::clauses(source, comments, &mut contracts.errors) {
            let (span, column) = (written.span, written.column);
            match clause::read(&written, parse) {
                Ok((_, Directive::Declare(declaration))) => contracts.declarations.push(declaration),
                Ok((keyword, directive)) => contracts.waiting.push_back(Placed { span, column, keyword, directive }),
                Err(error) => contracts.errors.push(error),
            }
        }
        contracts.has_contracts = !contracts.errors.is_empty()
            || !contracts.declarations.is_empty()
            || contracts.waiting.iter().any(|it| !matches!(it.directive, Directive::Allow { .. } | Directive::Role(_)));
        contracts
    }

    /// Takes over what is left of the clauses of an included file.
    pub fn absorb(&mut self, mut included: Self) {
        included.refuse_before(u32::MAX);
        self.declarations.extend(included.declarations);
        self.allowances.extend(included.allowances);
        self.errors.extend(included.errors);
        self.has_contracts |= included.has_contracts;
    }

    /// Whether the file states something to prove or assume. `allow` and `role` alone leave it plain code.
    pub fn has_contracts(&self) -> bool {
        self.has_contracts
    }

    /// Takes every clause that is left before `statement`.
    pub fn above(&mut self, statement: Span, subject: Subject) -> Above {
        let mut above = Above::default();
        while let Some(placed) = self.waiting.pop_front_if(|next| next.span.start < statement.start) {
            let span = placed.span;
            match (placed.directive, subject) {
                (Directive::Statement(kind), _) => above.before.push(Stmt { span, kind }),
                (Directive::Requires(clause), Subject::Function) => {
                    above.contract.get_or_insert_default().requires.push(clause)
                }
                (Directive::Ensures(clause), Subject::Function) => {
                    above.contract.get_or_insert_default().ensures.push(clause)
                }
                (Directive::Decreases(measure), Subject::Function) => {
                    above.contract.get_or_insert_default().decreases.extend(measure)
                }
                (Directive::Decreases(measure), Subject::Loop) => above.loop_contract.decreases.extend(measure),
                (Directive::Invariant(clause), Subject::Loop) => above.loop_contract.invariants.push(clause),
                (Directive::Role(role), _) => {
                    if above.role.replace(role).is_some() {
                        self.errors.push(InputError::new(span, "this statement already has a role"));
                    }
                }
                (Directive::Allow { rule, rule_span, reason }, _) => {
                    self.allowances.push(Allowance { rule, rule_span, reason, covers: statement })
                }
                _ => self.unattached(span, placed.keyword),
            }
        }
        above
    }

    /// Takes the `assume` and `claim` clauses that end a block: those before byte `limit` that are indented by at
    /// least `column` bytes. A language with braces passes the closing brace and 0.
    pub fn closing(&mut self, limit: u32, column: usize) -> Vec<Stmt> {
        let mut closing = Vec::new();
        while let Some(placed) = self.waiting.pop_front_if(|next| next.span.start < limit && next.column >= column) {
            match placed.directive {
                Directive::Statement(kind) => closing.push(Stmt { span: placed.span, kind }),
                _ => self.unattached(placed.span, placed.keyword),
            }
        }
        closing
    }

    /// Refuses the clauses that are left before byte `limit`: they stand inside a statement.
    pub fn refuse_before(&mut self, limit: u32) {
        while let Some(placed) = self.waiting.pop_front_if(|next| next.span.start < limit) {
            self.unattached(placed.span, placed.keyword);
        }
    }

    fn unattached(&mut self, span: Span, keyword: &str) {
        let place = match keyword {
            "requires" | "ensures" => "directly above a function; between statements, use `assume` or `claim`",
            "invariant" => "directly above a loop",
            "decreases" => "directly above a loop or a function",
            "assume" | "claim" => "between two statements, indented like them",
            _ => "directly above a statement",
        };
        let error = InputError::new(span, format!("this `{keyword}` is attached to nothing"));
        self.errors.push(error.with_help(format!("put it {place}")));
    }

    /// Adds the declarations to `program`, and resolves the names in its contracts.
    /// `is_builtin` says whether the host language provides a name without an import.
    pub fn finish(
        mut self,
        mut program: Program,
        is_builtin: &dyn Fn(&str) -> bool,
    ) -> Result<Program, Vec<InputError>> {
        self.refuse_before(u32::MAX);
        program.declarations = self.declarations;
        program.allowances = self.allowances;
        // A clause that could not be read may have been a declaration, whose uses would all look wrong.
        if self.has_contracts && self.errors.is_empty() {
            self.errors = resolve::resolve(&mut program, is_builtin);
        }
        self.errors.sort_by_key(|error| error.span);
        if self.errors.is_empty() { Ok(program) } else { Err(self.errors) }
    }
}

impl Above {
    /// Appends the clauses that run first, then the lowered statement under its role.
    pub fn wrap(self, span: Span, lowered: Vec<Stmt>, into: &mut Vec<Stmt>) {
        into.extend(self.before);
        match self.role {
            Some(role) => into.push(Stmt { span, kind: StmtKind::Role(role, lowered) }),
            None => into.extend(lowered),
        }
    }
}
