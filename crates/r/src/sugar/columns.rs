//! Choosing, making and summarising the rows and columns of one table.

use statproof_catalogue::converts_each_item;
use statproof_core::{Name, Number, Span, is_among};

use super::groups::left_out;
use super::templates::as_function;
use super::{Sugar, binary, call, call_with, steps, text};
use crate::syntax::{Arg, Kind, Node};

/// Functions that read all of their arguments, and no other column.
const READ_ALL: &str = "abs as.character as.factor as.integer as.numeric c exp factor is.na log log10 log1p log2 max mean \
    median min p.adjust paste paste0 pmax pmin rank relevel round scale sd sqrt sum tolower toupper";

fn is_first_of_its_name(names: &[Node], at: usize) -> bool {
    names[..at].iter().all(|it| it.as_name() != names[at].as_name())
}

pub fn field(table: &Node, name: &Name) -> Node {
    Node::new(table.span, Kind::Field(table.clone(), name.clone()))
}

pub fn within(table: &Node, masked: &Node) -> Node {
    let pronouns = masked.replace(&|inner| match inner.as_call() {
        Some(("n", [])) => Some(call(inner.span, "nrow", [table.clone()])),
        Some(("cur_data" | "cur_data_all", [])) => Some(table.clone()),
        Some(("pick", [all])) if matches!(all.value.as_call(), Some(("everything", []))) => Some(table.clone()),
        _ => None,
    });
    call(masked.span, ".within", [table.clone(), pronouns])
}

pub fn rows(span: Span, table: &Node, chosen: Node) -> Node {
    let positions = [chosen, Node::new(span, Kind::Empty)].map(Arg::positional);
    // Through a call, so that data.table's reading of `[` does not apply.
    call_with(span, ".index", [&[Arg::positional(table.clone())], &positions[..]].concat())
}

/// The bare or quoted names in `a, c(b, "c")`.
pub fn column_names(arguments: &[Node]) -> Option<Vec<Node>> {
    let mut names = Vec::new();
    for argument in arguments {
        match argument.as_call() {
            Some(("c" | "." | "list" | "vars", inner)) => names.extend(column_names(&values(inner))?),
            _ => names.push(Node::symbol(argument.span, argument.as_name()?.clone())),
        }
    }
    Some(names)
}

pub fn values(arguments: &[Arg]) -> Vec<Node> {
    arguments.iter().map(|argument| argument.value.clone()).collect()
}

/// Without the options, whose names start with a dot.
pub fn without_options(arguments: &[Arg]) -> Vec<Arg> {
    let is_option = |it: &Arg| it.name.as_ref().is_some_and(|name| name.starts_with('.')) || it.value.is_empty();
    arguments.iter().filter(|it| !is_option(it)).cloned().collect()
}

impl Sugar {
    /// The names of the columns that these arguments list, as a vector. A variable may hold such names itself.
    pub(super) fn column_list(&self, span: Span, written: &[Arg]) -> Node {
        let given: Vec<Node> = values(written).into_iter().filter(|it| !matches!(*it.kind, Kind::Null)).collect();
        let is_variable = |it: &Node| it.as_symbol().is_some_and(|name| self.bindings.is_bound(name));
        match column_names(&given).filter(|_| written.iter().all(|it| it.name.is_none())) {
            Some(names) if !self.has_contracts || !given.iter().any(is_variable) => {
                call(span, "c", names.iter().map(quoted))
            }
            _ => {
                let kept = left_out(&values(written).into_iter().map(Arg::positional).collect::<Vec<_>>());
                let kept = kept.filter(|_| !self.has_contracts).map(|names| call(span, "c", names.iter().map(quoted)));
                call(span, ".opaque", [text(span, "this choice of columns")].into_iter().chain(kept))
            }
        }
    }

    pub(super) fn mutate(&mut self, span: Span, table: &Node, columns: &[Arg]) -> Option<Node> {
        let mut before = Vec::new();
        let copy = self.hold(table, &mut before);
        let columns: Vec<Arg> =
            columns.iter().flat_map(|it| self.column_by_column(it).unwrap_or_else(|| vec![it.clone()])).collect();
        for Arg { name, value } in &columns {
            before.push(match name {
                Some(name) => Node::assignment(field(&copy, name), within(&copy, value)),
                // `across(...)` and the like change columns that are not named here.
                None => Node::assignment(copy.clone(), recoded(span, &copy, value, self.mixed_columns(value))),
            });
        }
        Some(steps(span, before, copy))
    }

    /// The columns that this may write from anything but their own items: their names, or `TRUE` for any.
    /// `FALSE` is for none, where different items may yet become equal.
    fn mixed_columns(&self, code: &Node) -> Option<Node> {
        self.has_contracts.then_some(())?;
        let [any, none] = [true, false].map(|it| Node::new(code.span, Kind::Bool(it)));
        let Some(("across", [chosen, function])) = code.as_call() else { return Some(any) };
        if chosen.name.is_some() || function.name.is_some() {
            return Some(any);
        }
        let converts = |name: &str| converts_each_item(name) && !self.bindings.is_bound(name);
        fn is_own(node: &Node, converts: &dyn Fn(&str) -> bool) -> bool {
            match (&*node.kind, node.as_call()) {
                (Kind::Symbol(name), _) => name == ".x" || name == ".",
                (Kind::Text(_) | Kind::Number(_) | Kind::Bool(_), _) => true,
                (_, Some((name, given))) => converts(name) && given.iter().all(|it| is_own(&it.value, converts)),
                _ => false,
            }
        }
        match &*function.value.kind {
            Kind::Symbol(name) | Kind::Exported(_, name) if converts(name) => {
                (!is_among("as.character as.factor factor", name)).then_some(none)
            }
            Kind::Unary(tilde, body) if tilde == "~" && is_own(body, &converts) => Some(none),
            _ => {
                let names = column_names(std::slice::from_ref(&chosen.value));
                let names = names.filter(|all| all.iter().all(|it| self.is_column_name(it)));
                Some(names.map_or(any, |names| call(code.span, "c", names.iter().map(quoted))))
            }
        }
    }

    /// `across(c(a, b), f)` as `a = f(a), b = f(b)`.
    fn column_by_column(&self, given: &Arg) -> Option<Vec<Arg>> {
        let ("across", [chosen, function]) = given.value.as_call().filter(|_| self.has_contracts)? else { return None };
        let is_named = matches!(*function.value.kind, Kind::Symbol(_) | Kind::Exported(..));
        (is_named && [given, chosen, function].iter().all(|it| it.name.is_none())).then_some(())?;
        let names = column_names(std::slice::from_ref(&chosen.value))?;
        let converted = |(at, column): (usize, &Node)| {
            let is_new = is_first_of_its_name(&names, at);
            let name = column.as_symbol().filter(|_| is_new && self.is_column_name(column))?;
            let applied = Kind::Call(function.value.clone(), vec![Arg::positional(column.clone())]);
            Some(Arg { name: Some(name.clone()), value: Node::new(given.value.span, applied) })
        };
        names.iter().enumerate().map(converted).collect()
    }

    /// For `.keep = "unused"`: `name = NULL` for each column that these read, if the text tells.
    pub(super) fn columns_used_up(&self, made: &[Arg], groups: &[Node]) -> Option<Vec<Arg>> {
        fn read(node: &Node, found: &mut Vec<Node>) {
            match &*node.kind {
                Kind::Symbol(_) => found.push(node.clone()),
                Kind::Call(_, arguments) => arguments.iter().for_each(|it| read(&it.value, found)),
                _ => node.for_each_child(|child| read(child, found)),
            }
        }
        let may_skip_or_find = |node: &Node| match (&*node.kind, node.as_call()) {
            (Kind::Call(..), call) => {
                !call.is_some_and(|(name, _)| is_among(READ_ALL, name) && !self.bindings.is_bound(name))
            }
            (Kind::Binary(mark, ..), _) => !is_among("+ - * / ^ %% %/% : < <= > >= == != & | %in%", mark),
            (kind, _) => matches!(kind, Kind::If(..) | Kind::Function(..)),
        };
        (!made.iter().any(|it| it.value.contains(&may_skip_or_find))).then_some(())?;
        let mut names = Vec::new();
        made.iter().for_each(|it| read(&it.value, &mut names));
        let stays = |name: &Name| made.iter().any(|it| it.is_named(name)) || groups.iter().any(|it| it.is_symbol(name));
        names.retain(|it| !it.as_symbol().is_some_and(stays));
        self.removals(&names).filter(|_| made.iter().all(|it| it.name.is_some()))
    }

    /// The table with the columns of these names where `.before` or `.after` puts them, or else first.
    pub(super) fn moved(&self, span: Span, table: Node, names: Node, options: &[Arg]) -> Option<Node> {
        let place = options.iter().find(|it| it.is_named(".before") || it.is_named(".after"));
        let anchor = match place.map(|it| &it.value) {
            None => Node::new(span, Kind::Number(Number::ONE)),
            Some(position) if matches!(*position.kind, Kind::Number(_)) => position.clone(),
            Some(column) => self.is_column_name(column).then(|| quoted(column))?,
        };
        let is_after = Node::new(span, Kind::Bool(place.is_some_and(|it| it.is_named(".after"))));
        Some(call(span, ".moved", [table, names, anchor, is_after]))
    }

    pub(super) fn relocate(&self, span: Span, table: &Node, columns: &[Arg], options: &[Arg]) -> Option<Node> {
        let names = column_names(&values(columns)).filter(|all| !all.is_empty())?;
        let are_plain = columns.iter().all(|it| it.name.is_none()) && names.iter().all(|it| self.is_column_name(it));
        (are_plain && (0..names.len()).all(|at| is_first_of_its_name(&names, at))).then_some(())?;
        self.moved(span, table.clone(), call(span, "c", names.iter().map(quoted)), options)
    }

    /// Whether this is written as the name of a column, and is no variable that holds names.
    pub(super) fn is_column_name(&self, node: &Node) -> bool {
        let is_variable = |name: &Name| name.starts_with('.') || self.bindings.is_bound(name);
        node.as_name().is_some() && !node.as_symbol().is_some_and(is_variable)
    }

    /// `name = NULL` for each of these columns; `None` if one may be a variable.
    pub(super) fn removals(&self, names: &[Node]) -> Option<Vec<Arg>> {
        let removal = |it: &Node| {
            let name = it.as_name().filter(|_| self.is_column_name(it))?;
            Some(Arg { name: Some(name.clone()), value: Node::new(it.span, Kind::Null) })
        };
        names.iter().map(removal).collect()
    }

    pub(super) fn summarise(&mut self, span: Span, table: &Node, given: &[Arg]) -> Option<Node> {
        Some(self.columns_in_turn(span, given, |span, value| match value.as_call() {
            Some(("across", [chosen, function, ..])) => {
                let chosen = select(span, table, &[Arg::positional(chosen.value.clone())], true);
                within(table, &call(span, "lapply", [chosen, first_function(&function.value)]))
            }
            _ => within(table, value),
        }))
    }

    /// A table of columns that can each read the ones before.
    pub(super) fn columns_in_turn(&mut self, span: Span, given: &[Arg], compute: impl Fn(Span, &Node) -> Node) -> Node {
        let (mut before, mut columns) = (Vec::new(), Vec::<Arg>::new());
        for Arg { name, value } in given {
            let value = value.replace(&|inner| {
                let earlier = columns.iter().rfind(|it| it.name.is_some() && it.name.as_ref() == inner.as_symbol())?;
                Some(earlier.value.clone())
            });
            columns.push(Arg { name: name.clone(), value: self.hold(&compute(span, &value), &mut before) });
        }
        steps(span, before, call_with(span, "tibble", columns))
    }
}

/// A table some of whose columns this code changes. Where it may adjust p-values, those in the table are no longer raw.
pub fn recoded(span: Span, table: &Node, code: &Node, mixed: Option<Node>) -> Node {
    let adjusts = |it: &Node| match &*it.kind {
        Kind::Symbol(name) | Kind::Exported(_, name) => {
            ["adj", "qvalue", "fdr", "bonf"].iter().any(|word| name.contains(word))
        }
        Kind::Binary(mark, ..) => mark == "*",
        _ => false,
    };
    if code.contains(&adjusts) {
        call(span, ".opaque", [text(span, "columns that may be adjusted"), table.clone()])
    } else {
        call(span, ".recode", [table.clone()].into_iter().chain(mixed))
    }
}

pub fn is_function_list(node: &Node) -> bool {
    matches!(node.as_call(), Some(("funs" | "list", _)))
}

/// `f`, `~ f(.)`, `list(name = f)` or `funs(f(.))`; several functions give a list.
fn first_function(node: &Node) -> Node {
    let span = node.span;
    let Some((maker @ ("funs" | "list"), functions)) = node.as_call() else { return as_function(node, false) };
    let item = Node::symbol(span, ".x");
    let applied = |Arg { name, value }: &Arg| {
        let value = match &*value.kind {
            Kind::Symbol(_) | Kind::Text(_) => {
                Node::new(span, Kind::Call(value.clone(), vec![Arg::positional(item.clone())]))
            }
            _ if maker == "funs" => value.clone(),
            _ => Node::new(span, Kind::Call(as_function(value, false), vec![Arg::positional(item.clone())])),
        };
        Arg { name: name.clone(), value }
    };
    let body = match functions {
        [only] => applied(only).value,
        _ => call_with(span, "list", functions.iter().map(applied).collect()),
    };
    as_function(&Node::new(span, Kind::Unary("~".into(), body)), false)
}

pub fn filter(span: Span, table: &Node, conditions: &[Node]) -> Node {
    let all = conditions.iter().cloned().reduce(|all, next| binary("&", all, next));
    all.map_or_else(|| table.clone(), |all| call(span, ".keep", [table.clone(), within(table, &all)]))
}

pub fn subset(span: Span, table: &Node, rest: &[Arg]) -> Option<Node> {
    let mut positional = rest.iter().filter(|it| it.name.is_none());
    let mut argument = |name| rest.iter().find(|it| it.is_named(name)).or_else(|| positional.next());
    let (condition, chosen) = (argument("subset").filter(|it| !it.value.is_empty()), argument("select"));
    let kept = filter(span, table, condition.map(|it| std::slice::from_ref(&it.value)).unwrap_or_default());
    Some(chosen.map_or(kept.clone(), |chosen| call(span, "select", [kept, chosen.value.clone()])))
}

pub fn quoted(name: &Node) -> Node {
    text(name.span, name.as_name().map_or("", Name::as_str))
}

pub fn select(span: Span, table: &Node, given: &[Arg], drops_the_rest: bool) -> Node {
    let mut before = Vec::new();
    let mut chosen = Vec::new();
    for Arg { name, value } in given {
        match (name, value.as_name()) {
            (Some(new), Some(old)) => {
                before.push(Node::assignment(field(table, new), field(table, old)));
                chosen.push(text(value.span, new));
            }
            _ => chosen.push(value.clone()),
        }
    }
    let columns = |names| call(span, ".index", [table.clone(), names]);
    let value = match (column_names(&chosen), chosen.first().and_then(Node::as_call)) {
        _ if !drops_the_rest => table.clone(),
        (Some(names), _) if !names.is_empty() => {
            let is_first = |&(at, _): &(usize, &Node)| is_first_of_its_name(&names, at);
            columns(call(span, "c", names.iter().enumerate().filter(is_first).map(|it| quoted(it.1))))
        }
        (_, Some(("all_of" | "any_of" | "one_of", [names]))) if chosen.len() == 1 => columns(names.value.clone()),
        _ => {
            let some = call(span, ".some_columns", [table.clone()]);
            match left_out(given).filter(|names| !names.is_empty()) {
                Some(names) => call(span, ".without", [some, table.clone(), call(span, "c", names.iter().map(quoted))]),
                None => some,
            }
        }
    };
    steps(span, before, value)
}
