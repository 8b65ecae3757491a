//! What R does otherwise than the evaluators would. With contracts, each place leaves the file's claims unknown.

use statproof_core::Name;

use super::data_table::assigned_columns;
use super::laziness::{Promises, assigns};
use super::{Sugar, call, is_among, text};
use crate::syntax::{Kind, Node};

const SYNTAX: &str = "$ [ [[ $<- [<- [[<- { ( <- <<- = if for while repeat function && || ~ ::";
const BY_REFERENCE: &str = "set setnames setorder setorderv setkey setkeyv setattr setnafill setcolorder";
const NEW_TABLES: &str = "fread data.table as.data.table copy read.csv read.table read.delim";
const IN_PLACE: &str = "data.table changes a table in place here, under every name that it has";

/// The table that a statement changes with `:=`.
fn changed_in_place(node: &Node) -> Option<&Node> {
    let Kind::Subset(table, positions) = &*node.kind else { return None };
    positions.iter().any(|position| assigned_columns(&position.value).is_some()).then_some(table)
}

/// Whether these statements make a new table under this name, and let nothing else hold it or any part of it.
fn is_unshared(table: &Name, statements: &[&Node]) -> bool {
    let mut is_new = false;
    for statement in statements {
        let mentions = |node: &Node| node.contains(&|it| it.is_symbol(table));
        match &*statement.kind {
            Kind::Binary(arrow, target, value) if arrow == "<-" && target.is_symbol(table) && !assigns(value) => {
                is_new = value.as_call().is_some_and(|(maker, _)| is_among(NEW_TABLES, maker))
            }
            _ if changed_in_place(statement).is_some_and(|it| it.is_symbol(table)) && !assigns(statement) => {}
            _ if matches!(statement.as_call(), Some(("setDT" | "print" | "str" | "head", [_])))
                && !assigns(statement) => {}
            // A function that names the table may be called later, and keep it.
            _ if statement.contains(&|it| matches!(*it.kind, Kind::Function(..)) && mentions(it)) => return false,
            _ => is_new &= !mentions(statement),
        }
    }
    is_new
}

impl Sugar {
    /// A call for each such place, which tells the verifier of it and does nothing when run.
    pub fn hazards(&self, program: &[&Node]) -> Vec<Node> {
        let promises = Promises::of(program, &self.bindings);
        let mut found = Vec::new();
        for (at, item) in program.iter().enumerate() {
            let table = changed_in_place(item).and_then(Node::as_symbol).filter(|_| self.bindings.uses_data_table);
            let is_followed = table.is_some_and(|table| is_unshared(table, &program[..at]));
            item.walk(&mut |node| {
                let is_exempt = is_followed && (node.span == item.span || assigned_columns(node).is_some());
                let why = hazard(node).or_else(|| promises.hazard(node)).filter(|_| !is_exempt);
                found.extend(why.map(|why| call(node.span, ".unfollowed", [text(node.span, why)])));
            });
        }
        found
    }
}

fn hazard(node: &Node) -> Option<&'static str> {
    match (&*node.kind, node.as_call()) {
        _ if changed_in_place(node).is_some() => Some(IN_PLACE),
        (Kind::Binary(arrow, target, _), _) if arrow == "<-" || arrow == "<<-" => {
            target.as_name().filter(|name| is_among(SYNTAX, name)).map(|_| "R's own syntax is redefined here")
        }
        (_, Some((name, _))) if is_among(BY_REFERENCE, name) => Some(IN_PLACE),
        (_, Some(("on.exit", parts))) if parts.iter().any(|it| it.value.contains(&is_return)) => {
            Some("`on.exit` replaces the function's result here")
        }
        _ => None,
    }
}

fn is_return(node: &Node) -> bool {
    matches!(node.as_call(), Some(("return", _)))
}
