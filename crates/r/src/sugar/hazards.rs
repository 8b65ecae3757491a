//! What R does otherwise than the evaluators would. With contracts, each place leaves the file's claims unknown.

use super::laziness::Promises;
use super::{Sugar, call, is_among, text};
use crate::syntax::{Arg, Kind, Node};

const SYNTAX: &str = "$ [ [[ $<- [<- [[<- { ( <- <<- = if for while repeat function && || ~ ::";
const BY_REFERENCE: &str = "set setnames setorder setorderv setkey setkeyv setattr setnafill setcolorder";
const IN_PLACE: &str = "data.table changes a table in place here, under every name that it has";

fn is_walrus(position: &Arg) -> bool {
    matches!(&*position.value.kind, Kind::Binary(mark, ..) if mark == ":=")
        || matches!(position.value.as_call(), Some((":=" | "let", _)))
}

impl Sugar {
    /// A call for each such place, which tells the verifier of it and does nothing when run.
    pub fn hazards(&self, program: &[&Node]) -> Vec<Node> {
        let promises = Promises::of(program, &self.bindings);
        let mut found = Vec::new();
        for item in program {
            item.walk(&mut |node| {
                let why = hazard(node).or_else(|| promises.hazard(node));
                found.extend(why.map(|why| call(node.span, ".unfollowed", [text(node.span, why)])));
            });
        }
        found
    }
}

fn hazard(node: &Node) -> Option<&'static str> {
    match (&*node.kind, node.as_call()) {
        (Kind::Subset(_, positions), _) if positions.iter().any(is_walrus) => Some(IN_PLACE),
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
