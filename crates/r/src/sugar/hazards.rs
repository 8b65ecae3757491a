//! What R does otherwise than the evaluators would. With contracts, each place leaves the file's claims unknown.

use statproof_core::{Name, Span};

use super::bindings::is_statistical;
use super::clearing::{clears_its_frame, reads_after_clearing};
use super::data_table::assigned_columns;
use super::laziness::{Promises, assigns};
use super::rebinding::hides_an_assignment;
use super::{Bindings, Sugar, call, is_among, text};
use crate::syntax::{Arg, Kind, Node};

const SYNTAX: &str = "$ [ [[ $<- [<- [[<- { ( <- <<- = if for while repeat function && || ~ :: %>% %<>% %$% %T>%";
const BY_REFERENCE: &str = "set setnames setorder setorderv setkey setkeyv setattr setnafill setcolorder";
const NEW_TABLES: &str = "fread data.table as.data.table copy read.csv read.table read.delim";
const PACKAGES: &str = "stats rstatix car multcomp emmeans ggpubr";
const MAY_BE_GROUPED: &str = "this table may still be grouped; call `ungroup()` where its pipeline ends, or here";
const CLEARED: &str = "this may read a variable that `rm` has cleared, and then finds R's own of that name";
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
                let is_summary =
                    matches!(&*value.kind, Kind::Subset(_, given) if given.iter().any(|it| it.is_named("by")));
                is_new = is_summary && changed_in_place(value).is_none()
                    || value.as_call().is_some_and(|(maker, _)| is_among(NEW_TABLES, maker))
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

/// A call that tells the verifier of such a place, and does nothing when run.
pub fn unfollowed(span: Span, why: &str) -> Node {
    call(span, ".unfollowed", [text(span, why)])
}

impl Sugar {
    pub fn hazards(&self, program: &[&Node]) -> Vec<Node> {
        let promises = Promises::of(program, &self.bindings);
        let has_loose_groups = program.iter().any(|item| item.contains(&|it| self.lets_groups_out(it)));
        let stale = reads_after_clearing(program).into_iter();
        let mut found: Vec<Node> = stale.map(|span| unfollowed(span, CLEARED)).collect();
        for (at, item) in program.iter().enumerate() {
            let table = changed_in_place(item).and_then(Node::as_symbol).filter(|_| self.bindings.uses_data_table);
            let is_followed = table.is_some_and(|table| is_unshared(table, &program[..at]));
            item.walk(&mut |node| {
                let is_exempt = is_followed && (node.span == item.span || assigned_columns(node).is_some());
                let why = self
                    .hazard(node)
                    .or_else(|| self.data_hazard(node))
                    .or_else(|| super::options::hazard(node))
                    .or_else(|| hides_an_assignment(node).then_some("this may assign to any variable"))
                    .or_else(|| promises.hazard(node))
                    .filter(|_| !is_exempt);
                let why = why.or((has_loose_groups && self.trusts_groups(node)).then_some(MAY_BE_GROUPED));
                found.extend(why.map(|why| unfollowed(node.span, why)));
            });
        }
        found
    }

    fn is_own_function(&self, value: &Node) -> bool {
        matches!(*value.kind, Kind::Function(..)) || value.as_name().is_some_and(|it| self.bindings.may_be_function(it))
    }

    fn hazard(&self, node: &Node) -> Option<&'static str> {
        let is_off = |it: &Arg| it.is_named("drop") && !matches!(*it.value.kind, Kind::Bool(true));
        match (&*node.kind, node.as_call()) {
            _ if changed_in_place(node).is_some() => Some(IN_PLACE),
            (Kind::Subset(_, positions), _)
                if positions.iter().any(is_off)
                    && positions.get(1).is_some_and(|it| it.name.is_none() && !it.value.is_empty()) =>
            {
                Some("with `drop = FALSE` one column stays a table")
            }
            _ if let Some((_, target, value)) = node.as_assignment() => {
                let name = target.as_name()?;
                let is_method = || name.rsplit_once('.').is_some_and(|(generic, _)| is_statistical(generic));
                match &*value.kind {
                    _ if is_among(SYNTAX, name) => Some("R's own syntax is redefined here"),
                    Kind::Function(..) if is_method() => {
                        Some("this method may replace the one that a test dispatches to")
                    }
                    Kind::Extract(..) | Kind::Field(..) if is_statistical(name) => {
                        Some("this may replace the function of that name")
                    }
                    _ => None,
                }
            }
            (Kind::Function(_, body), _) if body.contains(&clears_its_frame) => {
                Some("after `rm` of all its variables, this function may read outer ones of the same names")
            }
            (Kind::Exported(package, name), _) if is_statistical(name) && !is_among(PACKAGES, package) => {
                Some("this package's function may differ from the one of that name that statproof knows")
            }
            _ if leaves_eval_undecided(node, &self.bindings) => {
                Some("whether later chunks run is decided when the document is rendered")
            }
            (_, Some((_, options)))
                if options.iter().any(|it| it.is_named("na.action") && self.is_own_function(&it.value)) =>
            {
                Some("this `na.action` may choose any rows")
            }
            (_, Some((name, _))) if is_among(BY_REFERENCE, name) => Some(IN_PLACE),
            (_, Some(("knit_child" | "read_chunk" | "knit_expand", _))) => Some("this runs code from another file"),
            (_, Some(("missing", [name]))) if name.value.as_symbol().is_none() => {
                Some("`missing` is followed only for a bare name")
            }
            (_, Some(("on.exit", parts))) if parts.iter().any(|it| it.value.contains(&is_return)) => {
                Some("`on.exit` replaces the function's result here")
            }
            _ => None,
        }
    }
}

fn is_return(node: &Node) -> bool {
    matches!(node.as_call(), Some(("return", _)))
}

pub fn sets_chunk_options(callee: &Node) -> bool {
    let is_options =
        |it: &Node| matches!(&*it.kind, Kind::Symbol(name) | Kind::Exported(_, name) if name == "opts_chunk");
    matches!(&*callee.kind, Kind::Field(options, _) if is_options(options))
}

pub fn leaves_eval_undecided(node: &Node, bindings: &Bindings) -> bool {
    let Kind::Call(callee, options) = &*node.kind else { return false };
    sets_chunk_options(callee) && options.iter().any(|it| is_undecided_eval(it, bindings))
}

fn is_undecided_eval(option: &Arg, bindings: &Bindings) -> bool {
    let is_constant = matches!(*option.value.kind, Kind::Bool(_))
        || ["T", "F"].iter().any(|it| option.value.is_symbol(it) && !bindings.is_assigned(it));
    // Options without a name come in a list.
    option.name.is_none() || option.is_named("eval") && !is_constant
}
