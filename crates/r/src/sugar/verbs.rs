//! The verbs of dplyr and tidyr, and base R's `subset` and `transform`, as indexing, assignments and loops.
//!
//! A table's groups are read off the text of its pipeline; the evaluators know no grouped tables.

use statproof_core::{Name, Number, Span};

use super::templates::{as_function, with_dot};
use super::{Sugar, binary, call, call_with, steps, text};
use crate::syntax::{Arg, Kind, Node};

/// Verbs whose result has the groups of their first argument.
const KEEP_GROUPS: &[&str] = &[
    "filter",
    "mutate",
    "select",
    "arrange",
    "rename",
    "distinct",
    "drop_na",
    "na.omit",
    "subset",
    "transmute",
    "do",
    "relocate",
    "left_join",
    "inner_join",
    "full_join",
    "pivot_longer",
    "pivot_wider",
    "gather",
    "spread",
    "unnest",
    "nest",
    "slice",
    "group_modify",
    "droplevels",
    "mutate_at",
    "mutate_if",
];

/// Functions that rstatix runs once for each group.
fn runs_by_group(name: &str) -> bool {
    name.ends_with("_test") || matches!(name, "t_tests" | "tukey_hsd")
}

/// Whether a row's result depends on that row alone, so that groups make no difference.
fn is_rowwise(node: &Node) -> bool {
    !node.contains(&|inner| {
        matches!(*inner.kind, Kind::Call(..))
            && !inner.as_call().is_some_and(|(name, _)| {
                ["as.", "is.", "map", "log", "paste", "str_"].iter().any(|prefix| name.starts_with(prefix))
                    || matches!(name, "ifelse" | "if_else" | "case_when" | "c" | "factor" | "round" | "signif")
                    || matches!(name, "abs" | "sqrt" | "exp" | "lapply" | "sapply" | "pmin" | "pmax" | "format")
                    || name.starts_with('.')
            })
            && !is_inside_lambda(node, inner)
    })
}

fn is_inside_lambda(whole: &Node, part: &Node) -> bool {
    whole.contains(&|it| (it.is_formula() || matches!(*it.kind, Kind::Function(..))) && it.span.contains(part.span))
}

#[derive(Default)]
pub struct Grouping {
    pub columns: Vec<Node>,
    /// The calls that made the groups.
    calls: Vec<Span>,
}

/// The key by which `rowwise()` groups.
const EACH_ROW: &str = ".row";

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

fn first(of: Node) -> Node {
    let one = Node::new(of.span, Kind::Number(Number::ONE));
    Node::new(of.span, Kind::Extract(of, vec![Arg::positional(one)]))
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
fn without_options(arguments: &[Arg]) -> Vec<Arg> {
    let is_option = |it: &Arg| it.name.as_ref().is_some_and(|name| name.starts_with('.')) || it.value.is_empty();
    arguments.iter().filter(|it| !is_option(it)).cloned().collect()
}

impl Sugar {
    pub(super) fn grouping(&self, table: &Node) -> Grouping {
        if let Some(name) = table.as_symbol() {
            let columns = self.known.get(name).map(|known| known.groups.clone()).unwrap_or_default();
            return Grouping { columns, calls: Vec::new() };
        }
        let Some((name, [input, rest @ ..])) = table.as_call() else { return Grouping::default() };
        match name {
            "group_by" | "nest_by" | "group_by_at" => {
                let key = |it: &Arg| {
                    it.name.as_ref().map_or(it.value.clone(), |name| Node::symbol(it.value.span, name.clone()))
                };
                Grouping { columns: without_options(rest).iter().map(key).collect(), calls: vec![table.span] }
            }
            "rowwise" => Grouping { columns: vec![Node::symbol(table.span, EACH_ROW)], calls: vec![table.span] },
            "summarise" | "summarize" if !rest.iter().any(|it| it.is_named(".groups")) => {
                let mut grouping = self.grouping(&input.value);
                grouping.columns.pop();
                grouping
            }
            _ if KEEP_GROUPS.contains(&name) => self.grouping(&input.value),
            _ => Grouping::default(),
        }
    }

    pub(super) fn verb(&mut self, span: Span, name: &str, head: &Node, arguments: &[Arg]) -> Option<Node> {
        if let (".index", [table, positions @ ..]) = (name, arguments) {
            let mut positions = positions.to_vec();
            positions.push(Arg { name: Some("exact".into()), value: Node::new(span, Kind::Bool(true)) });
            return Some(Node::new(span, Kind::Subset(table.value.clone(), positions)));
        }
        let is_table = |it: &Arg| matches!(it.name.as_deref(), Some(".data" | "data" | "x"));
        let at = arguments.iter().position(|it| it.name.is_none() && !it.value.is_formula());
        let at =
            if runs_by_group(name) { arguments.iter().position(is_table).or(at)? } else { at.filter(|at| *at == 0)? };
        let (input, rest) = (&arguments[at].value, &arguments[1..]);
        let ends_groups = match name {
            "summarise" | "summarize" | "reframe" | "do" | "group_modify" | "group_map" | "group_split" | "nest" => {
                true
            }
            "summarise_at" | "summarise_all" | "summarise_each" | "summarize_at" | "ungroup" | "pull" => true,
            "filter" | "subset" | "mutate" | "transmute" | "transform" | "select" | "rename" | "arrange" => false,
            "slice" | "slice_head" | "slice_min" | "group_by" | "group_by_at" | "rowwise" | "nest_by" | "drop_na"
            | "unnest" => false,
            _ if runs_by_group(name) => true,
            _ => return None,
        };
        let mut grouping = self.grouping(input);
        if let Some(by) = rest.iter().find(|it| it.is_named(".by")) {
            grouping.columns = column_names(std::slice::from_ref(&by.value))?;
        }
        if runs_by_group(name) && grouping.columns.is_empty() {
            return None;
        }
        if ends_groups {
            self.settled_groupings.extend(grouping.calls);
        }
        let (groups, given, mut before) = (grouping.columns, without_options(rest), Vec::new());
        let table = self.hold(input, &mut before);
        let by_rows = || if given.iter().all(|it| is_rowwise(&it.value)) { Vec::new() } else { groups.clone() };
        let value = match name {
            "ungroup" => table,
            "group_by" | "group_by_at" | "rowwise" | "nest_by"
                if self.has_contracts && !self.settled_groupings.contains(&span) =>
            {
                call(span, ".opaque", [text(span, "a grouped table that outlives its pipeline"), table])
            }
            "group_by" | "group_by_at" | "rowwise" => {
                let computed: Vec<Arg> = given.into_iter().filter(|it| it.name.is_some()).collect();
                self.mutate(span, &table, &computed)?
            }
            "nest_by" => self.nest(span, &table, &values(&given)),
            "nest" => self.nest(span, &table, &Some(groups).filter(|it| !it.is_empty()).or_else(|| left_out(&given))?),
            "filter" => {
                self.in_groups(span, &table, &by_rows(), |_, part| Some(filter(span, part, &values(&given))))?
            }
            "subset" => subset(span, &table, rest)?,
            "slice" | "slice_head" => {
                let [chosen] = given.as_slice() else { return None };
                self.in_groups(span, &table, &groups, |_, part| match name {
                    "slice" => Some(rows(span, part, within(part, &chosen.value))),
                    _ => chosen.is_named("n").then(|| call(span, "head", [part.clone(), chosen.value.clone()])),
                })?
            }
            "slice_min" => {
                let key = &given.first().filter(|_| given.iter().skip(1).all(|it| !it.is_named("prop")))?.value;
                let least = binary("==", key.clone(), call(span, "min", [key.clone()]));
                let takes_one =
                    |it: &Arg| !it.is_named("n") || matches!(&*it.value.kind, Kind::Number(n) if n.is_one());
                given.iter().all(takes_one).then_some(())?;
                self.in_groups(span, &table, &groups, |_, part| Some(filter(span, part, &[least])))?
            }
            "mutate" | "transmute" | "transform" => {
                self.in_groups(span, &table, &by_rows(), |this, part| this.mutate(span, part, &given))?
            }
            "arrange" => rows(span, &table, within(&table, &call(span, "order", values(&given)))),
            "pull" => match given.as_slice() {
                [column] if column.value.as_symbol().is_some() => within(&table, &column.value),
                [column] => Node::new(span, Kind::Extract(table.clone(), vec![Arg::positional(column.value.clone())])),
                _ => return None,
            },
            "drop_na" => call(span, "na.omit", [table]),
            "unnest" => {
                let columns = column_names(&values(&given))?;
                call(span, ".unnest", [table].into_iter().chain(columns.iter().map(quoted)))
            }
            "select" | "rename" => select(span, &table, &given, name == "select"),
            "summarise" | "summarize" | "reframe" => {
                self.for_groups(span, &table, &groups, |this, part| this.summarise(span, part, &given))?
            }
            "summarise_at" | "summarise_all" | "summarise_each" | "summarize_at" => {
                let function = given.iter().find(|it| is_function_list(&it.value)).or(given.last())?;
                let chosen = given.iter().filter(|it| it.value.span != function.value.span).map(|it| it.value.clone());
                let across = call(span, "across", [call(span, "c", chosen), function.value.clone()]);
                self.for_groups(span, &table, &groups, |this, part| {
                    this.summarise(span, part, &[Arg::positional(across)])
                })?
            }
            "do" => self.for_groups(span, &table, &groups, |_, part| {
                let item = |it: &Arg| match with_dot(&it.value, part) {
                    value if it.name.is_some() => Arg { name: it.name.clone(), value: call(span, "list", [value]) },
                    value => Arg::positional(value),
                };
                Some(call_with(span, "tibble", given.iter().map(item).collect()))
            })?,
            "group_split" => parts(span, &table, &[groups, values(&given)].concat()),
            "group_map" | "group_modify" => {
                let function = as_function(&given.first()?.value, false);
                let apply = |part: &Node| {
                    let arguments = [part.clone(), Node::new(span, Kind::Null)].map(Arg::positional);
                    Node::new(span, Kind::Call(function.clone(), arguments.into()))
                };
                if name == "group_map" {
                    let part = Node::symbol(span, self.fresh("group"));
                    call(span, ".each", [part.clone(), parts(span, &table, &groups), apply(&part)])
                } else {
                    self.for_groups(span, &table, &groups, |_, part| Some(apply(part)))?
                }
            }
            _ => self.for_groups(span, &table, &groups, |_, part| {
                let mut arguments = arguments.to_vec();
                arguments[at].value = part.clone();
                Some(Node::new(span, Kind::Call(head.clone(), arguments)))
            })?,
        };
        Some(steps(span, before, value))
    }

    /// The rows that `change` gives for each group, one below the other.
    fn in_groups(
        &mut self,
        span: Span,
        table: &Node,
        groups: &[Node],
        change: impl FnOnce(&mut Self, &Node) -> Option<Node>,
    ) -> Option<Node> {
        if groups.is_empty() {
            return change(self, table);
        }
        let part = Node::symbol(table.span, self.fresh("group"));
        let changed = change(self, &part)?;
        Some(call(span, "bind_rows", [call(span, ".each", [part, parts(span, table, groups), changed])]))
    }

    /// The same, with each group's keys as the first columns.
    pub(super) fn for_groups(
        &mut self,
        span: Span,
        table: &Node,
        groups: &[Node],
        summary: impl FnOnce(&mut Self, &Node) -> Option<Node>,
    ) -> Option<Node> {
        self.in_groups(span, table, groups, |this, part| {
            let keys = groups.iter().filter_map(Node::as_symbol).filter(|name| *name != EACH_ROW);
            let mut columns: Vec<Arg> =
                keys.map(|name| Arg { name: Some(name.clone()), value: first(field(part, name)) }).collect();
            let summary = summary(this, part)?;
            if columns.is_empty() {
                return Some(summary);
            }
            columns.push(Arg::positional(summary));
            Some(call_with(span, "tibble", columns))
        })
    }

    fn nest(&mut self, span: Span, table: &Node, groups: &[Node]) -> Node {
        let data = |part: &Node| Arg { name: Some("data".into()), value: call(span, "list", [part.clone()]) };
        let nested = self.for_groups(span, table, groups, |_, part| Some(call_with(span, "tibble", vec![data(part)])));
        nested.unwrap_or_else(|| table.clone())
    }

    pub(super) fn mutate(&mut self, span: Span, table: &Node, columns: &[Arg]) -> Option<Node> {
        let mut before = Vec::new();
        let copy = self.hold(table, &mut before);
        for Arg { name, value } in columns {
            before.push(match name {
                Some(name) => Node::assignment(field(&copy, name), within(&copy, value)),
                // `across(...)` and the like change columns that are not named here.
                None => Node::assignment(copy.clone(), call(span, ".recode", [copy.clone()])),
            });
        }
        Some(steps(span, before, copy))
    }

    pub(super) fn summarise(&mut self, span: Span, table: &Node, given: &[Arg]) -> Option<Node> {
        let (mut before, mut columns) = (Vec::new(), Vec::<Arg>::new());
        for Arg { name, value } in given {
            // A summary can read the ones before it.
            let value = value.replace(&|inner| {
                let earlier = columns.iter().rfind(|it| it.name.is_some() && it.name.as_ref() == inner.as_symbol())?;
                Some(earlier.value.clone())
            });
            let value = match value.as_call() {
                Some(("across", [chosen, function, ..])) => {
                    let chosen = select(span, table, &[Arg::positional(chosen.value.clone())], true);
                    let results = call(span, "lapply", [chosen, first_function(&function.value)]);
                    within(table, &results)
                }
                _ => within(table, &value),
            };
            columns.push(Arg { name: name.clone(), value: self.hold(&value, &mut before) });
        }
        Some(steps(span, before, call_with(span, "tibble", columns)))
    }
}

fn is_function_list(node: &Node) -> bool {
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

/// The keys of `nest(data = -c(a, b))`.
fn left_out(given: &[Arg]) -> Option<Vec<Node>> {
    let negated = |it: &Arg| match &*it.value.kind {
        Kind::Unary(mark, inner) if mark == "-" || mark == "!" => Some(inner.clone()),
        _ => None,
    };
    column_names(&given.iter().map(negated).collect::<Option<Vec<_>>>()?)
}

fn parts(span: Span, table: &Node, groups: &[Node]) -> Node {
    let key = match groups {
        [only] if only.is_symbol(EACH_ROW) => call(span, "seq_len", [call(span, "nrow", [table.clone()])]),
        [only] => within(table, only),
        _ => within(table, &call(span, "list", groups.iter().cloned())),
    };
    let drop = Arg { name: Some("drop".into()), value: Node::new(span, Kind::Bool(true)) };
    call_with(span, "split", vec![Arg::positional(table.clone()), Arg::positional(key), drop])
}

pub fn filter(span: Span, table: &Node, conditions: &[Node]) -> Node {
    let all = conditions.iter().cloned().reduce(|all, next| binary("&", all, next));
    all.map_or_else(|| table.clone(), |all| call(span, ".keep", [table.clone(), within(table, &all)]))
}

fn subset(span: Span, table: &Node, rest: &[Arg]) -> Option<Node> {
    let mut positional = rest.iter().filter(|it| it.name.is_none());
    let mut argument = |name| rest.iter().find(|it| it.is_named(name)).or_else(|| positional.next());
    let (condition, chosen) = (argument("subset").filter(|it| !it.value.is_empty()), argument("select"));
    let kept = filter(span, table, condition.map(|it| std::slice::from_ref(&it.value)).unwrap_or_default());
    Some(chosen.map_or(kept.clone(), |chosen| call(span, "select", [kept, chosen.value.clone()])))
}

fn quoted(name: &Node) -> Node {
    text(name.span, name.as_name().map_or("", Name::as_str))
}

fn select(span: Span, table: &Node, given: &[Arg], drops_the_rest: bool) -> Node {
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
        (Some(names), _) if !names.is_empty() => columns(call(span, "c", names.iter().map(quoted))),
        (_, Some(("all_of" | "any_of" | "one_of", [names]))) if chosen.len() == 1 => columns(names.value.clone()),
        _ => call(span, ".some_columns", [table.clone()]),
    };
    steps(span, before, value)
}
