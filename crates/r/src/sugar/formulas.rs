//! Formulas, and code that is pasted together as text, as in `as.formula(paste(name, "~ group"))`.

use statproof_core::{Name, Span};

use super::{Sugar, binary, call, text};
use crate::syntax::{Arg, Kind, Node, Parser};

impl Sugar {
    /// The call of `paste` that gave this text, if it holds a tilde.
    pub(super) fn pasted_formula<'a>(&'a self, node: &'a Node) -> Option<&'a Node> {
        if let Some(name) = node.as_symbol() {
            return self.known.get(name)?.pasted.as_ref();
        }
        let has_tilde = |piece: &Arg| matches!(&*piece.value.kind, Kind::Text(text) if text.contains('~'));
        let (name, pieces) = node.as_call()?;
        (matches!(name, "paste" | "paste0" | "str_c" | "sprintf") && pieces.iter().any(has_tilde)).then_some(node)
    }

    /// An expression for the text of a formula. Where that is not known, the formula itself.
    pub(super) fn written(&self, formula: &Node) -> Node {
        let inner = match formula.as_call() {
            Some(("as.formula" | "formula", [given])) => &given.value,
            _ => formula,
        };
        match spelled(inner).filter(|_| inner.is_formula()) {
            Some(written) => text(inner.span, &written),
            None => inner.clone(),
        }
    }

    /// A test or a model with a `subset` is that of the rows which it chooses.
    pub(super) fn with_subset(&self, span: Span, name: &str, head: &Node, arguments: &[Arg]) -> Option<Node> {
        let mut arguments = arguments.to_vec();
        let chosen = arguments.remove(arguments.iter().position(|it| it.is_named("subset"))?).value;
        let formula = arguments.first().filter(|it| it.value.is_formula() && name != "subset")?;
        // R applies it to variables from outside the table too.
        let is_outside = |it: &Node| it.as_symbol().is_some_and(|name| self.bindings.is_bound(name));
        (!self.has_contracts || !formula.value.contains(&is_outside)).then_some(())?;
        let is_second = name != "glm" && arguments.get(1).is_some_and(|it| it.name.is_none());
        let data = arguments.iter().position(|it| it.is_named("data")).or(is_second.then_some(1))?;
        arguments[data].value = call(span, "subset", [arguments[data].value.clone(), chosen]);
        Some(Node::new(span, Kind::Call(head.clone(), arguments)))
    }

    /// What `parse(text = paste(...))` gives, where each pasted value is taken for a name.
    pub(super) fn pasted_code(&self, span: Span, parsed: &Node) -> Option<Node> {
        let ("parse" | "str2lang", [code]) = parsed.as_call()? else { return None };
        match (&*code.value.kind, self.pasted_formula(&code.value).unwrap_or(&code.value)) {
            (Kind::Text(written), _) => parse(span, written, &[]),
            (_, paste) if matches!(paste.as_call(), Some(("paste" | "paste0" | "sprintf", _))) => pasted(span, paste),
            _ => Some(call(span, ".term", [code.value.clone()])),
        }
    }

    /// A formula is evaluated when it is used, but the names that were pasted into it are those of now.
    fn with_names_fixed(&mut self, formula: Node) -> Node {
        let (span, mut names) = (formula.span, Vec::new());
        formula.walk(&mut |part| {
            if let Some((".term", [name])) = part.as_call() {
                names.push((self.fresh("name"), name.value.clone()));
            }
        });
        let fixed = formula.replace(&|part| {
            let (".term", [name]) = part.as_call()? else { return None };
            let (fresh, _) = names.iter().find(|(_, own)| std::sync::Arc::ptr_eq(&own.kind, &name.value.kind))?;
            Some(call(part.span, ".term", [Node::symbol(part.span, fresh.clone())]))
        });
        let param = |(name, _): &(Name, Node)| Arg { name: Some(name.clone()), value: Node::new(span, Kind::Empty) };
        let function = Node::new(span, Kind::Function(names.iter().map(param).collect(), fixed));
        Node::new(span, Kind::Call(function, names.into_iter().map(|(_, name)| Arg::positional(name)).collect()))
    }

    pub(super) fn formula_from_text(&mut self, span: Span, name: &str, arguments: &[Arg]) -> Option<Node> {
        match (name, arguments) {
            ("as.formula" | "formula", [given]) => match &*given.value.kind {
                _ if given.value.is_formula() => Some(given.value.clone()),
                Kind::Text(written) => parse(span, written, &[]).filter(has_response),
                _ => {
                    let paste = self.pasted_formula(&given.value)?.clone();
                    let formula = self.with_names_fixed(pasted(span, &paste).filter(has_response)?);
                    if !self.has_contracts || given.value.as_symbol().is_none() {
                        return Some(formula);
                    }
                    // The variable, or what it was pasted from, may have changed since.
                    let changed = call(span, ".opaque", [text(span, "a formula whose text has changed")]);
                    Some(Node::new(span, Kind::If(binary("==", given.value.clone(), paste), formula, Some(changed))))
                }
            },
            ("reformulate", [first, second]) => {
                let swapped = first.is_named("response") || second.is_named("termlabels");
                let (terms, response) = if swapped { (second, first) } else { (first, second) };
                let pieces = [response.value.clone(), text(span, "~"), terms.value.clone()];
                Some(self.with_names_fixed(pasted(span, &call(span, "paste", pieces)).filter(has_response)?))
            }
            _ => None,
        }
    }
}

/// The name of a `glm`'s family. One with a link of its own stays an expression.
pub(super) fn family(given: &Node) -> Node {
    match (given.as_name(), given.as_call()) {
        (Some(name), _) if ["binomial", "poisson", "gaussian"].contains(&name.as_str()) => text(given.span, name),
        (_, Some((name, []))) => text(given.span, name),
        (_, Some(("binomial", [link]))) if link.value.as_name().is_some_and(|it| it == "logit") => {
            text(given.span, "binomial")
        }
        _ => spelled(given).filter(|_| given.as_call().is_some()).map_or(given.clone(), |it| text(given.span, &it)),
    }
}

/// As R writes it back.
fn spelled(node: &Node) -> Option<String> {
    Some(match &*node.kind {
        Kind::Symbol(name) => name.to_string(),
        Kind::Number(number) => number.to_string(),
        Kind::Text(text) => format!("{:?}", text.as_str()),
        Kind::Field(whole, name) => format!("{}${name}", spelled(whole)?),
        Kind::Parenthesised(inner) => format!("({})", spelled(inner)?),
        Kind::Binary(mark, left, right) => {
            let space = if [":", "^", "/"].contains(&mark.as_str()) { "" } else { " " };
            format!("{}{space}{mark}{space}{}", spelled(left)?, spelled(right)?)
        }
        _ => {
            let (name, arguments) = node.as_call().filter(|call| !matches!(call.0, ".term" | "get"))?;
            let argument = |it: &Arg| {
                Some(it.name.iter().map(|name| format!("{name} = ")).collect::<String>() + &spelled(&it.value)?)
            };
            format!("{name}({})", arguments.iter().map(argument).collect::<Option<Vec<_>>>()?.join(", "))
        }
    })
}

fn pasted(span: Span, paste: &Node) -> Option<Node> {
    let (name, arguments) = paste.as_call()?;
    let mut holes = Vec::new();
    let mut spell = |piece: &Arg| match &*piece.value.kind {
        Kind::Text(text) => text.to_string(),
        _ => {
            holes.push(piece.value.clone());
            format!(".hole{}", holes.len() - 1)
        }
    };
    let mut pieces = arguments.iter().filter(|piece| piece.name.is_none()).map(&mut spell);
    let written = match (name, arguments.iter().find(|it| it.is_named("sep"))) {
        ("sprintf", _) => pieces.next().map(|format| pieces.fold(format, |all, it| all.replacen("%s", &it, 1)))?,
        (_, Some(separator)) => pieces.collect::<Vec<_>>().join(separator.value.as_name()?),
        _ => pieces.collect::<Vec<_>>().join(if name == "paste" { " " } else { "" }),
    };
    parse(span, &written, &holes)
}

/// `glue("p = {p}")` as a call of `paste0`.
pub fn glued(span: Span, pieces: &[Arg]) -> Option<Node> {
    let mut parts = Vec::new();
    for piece in pieces {
        let Kind::Text(written) = &*piece.value.kind else { return None };
        let mut rest = written.as_str();
        while let Some((before, after)) = rest.split_once('{') {
            let (code, after) = after.split_once('}')?;
            parts.extend([text(piece.value.span, before), parse(piece.value.span, code, &[])?]);
            rest = after;
        }
        parts.push(text(piece.value.span, rest));
    }
    Some(call(span, "paste0", parts))
}

fn has_response(formula: &Node) -> bool {
    matches!(&*formula.kind, Kind::Binary(tilde, ..) if tilde == "~")
}

fn parse(span: Span, written: &str, holes: &[Node]) -> Option<Node> {
    fn placed(node: &Node, span: Span, holes: &[Node]) -> Node {
        let hole = |name: &str| holes.get(name.strip_prefix(".hole")?.parse::<usize>().ok()?).cloned();
        match &*node.kind {
            Kind::Symbol(name) if let Some(name) = hole(name) => call(name.span, ".term", [name]),
            Kind::Text(name) if let Some(name) = hole(name) => name,
            Kind::Field(table, name) if let Some(name) = hole(name) => {
                Node::new(span, Kind::Extract(placed(table, span, holes), vec![Arg::positional(name)]))
            }
            _ => Node { span, ..node.map_children(|child| placed(child, span, holes)) },
        }
    }
    let node = Parser::new(written, 0).single_expression().ok()?;
    let is_torn = |it: &Node| it.as_name().is_some_and(|name| name.rfind(".hole").is_some_and(|at| at > 0));
    (!node.contains(&is_torn)).then(|| placed(&node, span, holes))
}
