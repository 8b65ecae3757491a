//! Grouped tables. Their groups are read off the text of a pipeline; the evaluators know no grouped tables.

use statproof_core::{Number, Span};

use super::columns::{column_names, field, quoted, rows, values, within, without_options};
use super::{Sugar, call, call_with, is_among, steps, text};
use crate::syntax::{Arg, Kind, Node};

/// Verbs whose result has the groups of their first argument.
const KEEP_GROUPS: &str = "filter mutate select arrange rename distinct drop_na na.omit subset transmute do relocate \
    left_join inner_join full_join pivot_longer pivot_wider gather spread unnest nest slice group_modify droplevels \
    mutate_at mutate_if adjust_pvalue slice_head slice_tail";

/// Verbs whose result depends on the groups.
const BY_GROUP: &str = "filter mutate transmute summarise summarize reframe do slice slice_head slice_tail slice_min \
    adjust_pvalue group_map group_modify group_split summarise_at summarise_all summarise_each summarize_at";

fn takes_groups(name: &str) -> bool {
    is_among(KEEP_GROUPS, name)
        || is_among(BY_GROUP, name)
        || is_among("ungroup pull group_by tukey_hsd as.data.frame", name)
        || name.ends_with("_test")
}

#[derive(Default)]
pub struct Grouping {
    pub columns: Vec<Node>,
    /// The calls that made the groups.
    pub calls: Vec<Span>,
}

/// The key by which `rowwise()` groups.
pub const EACH_ROW: &str = ".row";

/// The order in which the results for the groups come.
#[derive(Clone, Copy)]
pub enum Order {
    Sorted,
    /// That of their first rows, as with `.by` and data.table's `by`.
    Seen,
    /// Each row stays where it was.
    Kept,
}

#[derive(Clone, Copy)]
pub struct Keys<'a>(pub &'a [Node], pub Order);

fn first(of: Node) -> Node {
    let one = Node::new(of.span, Kind::Number(Number::ONE));
    Node::new(of.span, Kind::Extract(of, vec![Arg::positional(one)]))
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
                let by_row = (self.has_contracts && name == "nest_by").then(|| Node::symbol(table.span, EACH_ROW));
                Grouping {
                    columns: without_options(rest).iter().map(key).chain(by_row).collect(),
                    calls: vec![table.span],
                }
            }
            // A summary of each row is grouped by these keys again.
            "rowwise" => {
                let keys = if rest.is_empty() { self.grouping(&input.value).columns } else { values(rest) };
                let keys = keys.into_iter().filter(|key| self.has_contracts && !key.is_symbol(EACH_ROW));
                Grouping {
                    columns: keys.chain([Node::symbol(table.span, EACH_ROW)]).collect(),
                    calls: vec![table.span],
                }
            }
            "summarise" | "summarize" => {
                let mut grouping = self.grouping(&input.value);
                let kept = rest.iter().find(|it| it.is_named(".groups")).map(|it| it.value.as_name());
                match kept.map(|kept| kept.map_or("", |it| it.as_str())) {
                    None | Some("drop_last") => _ = grouping.columns.pop(),
                    Some("drop") => grouping.columns.clear(),
                    Some("rowwise") => grouping.columns = vec![Node::symbol(table.span, EACH_ROW)],
                    Some(_) => {}
                }
                grouping
            }
            "ungroup" if !rest.is_empty() => {
                let mut grouping = self.grouping(&input.value);
                grouping.columns.retain(|key| rest.iter().all(|it| it.value.as_name() != key.as_name()));
                grouping
            }
            _ if is_among(KEEP_GROUPS, name) => self.grouping(&input.value),
            _ => Grouping::default(),
        }
    }

    /// Groups are read off the code, so they do not reach into the program's own functions. `run` refuses such a call.
    pub(super) fn with_groups_marked(&self, node: &Node) -> Option<Node> {
        let Kind::Call(head, arguments) = &*node.kind else { return None };
        let is_grouped = |it: &Arg| !self.grouping(&it.value).columns.is_empty();
        let is_own = head.as_symbol().is_some_and(|name| self.bindings.is_defined_function(name));
        (is_own && !self.has_contracts && arguments.iter().any(is_grouped)).then_some(())?;
        let what = || text(node.span, "a function on a grouped table; call `ungroup()` first, or group it inside");
        let marked = |it: &Arg| match is_grouped(it) {
            true => Arg { value: call(it.value.span, ".roughly", [it.value.clone(), what()]), ..it.clone() },
            false => it.clone(),
        };
        Some(Node::new(node.span, Kind::Call(head.clone(), arguments.iter().map(marked).collect())))
    }

    /// The table and the columns that a verb is given, with the keys of the table's groups before those.
    pub(super) fn with_keys_of_groups(&self, arguments: &[Arg]) -> Vec<Arg> {
        let Some((table, columns)) = arguments.split_first() else { return Vec::new() };
        let is_new = |key: &Node| {
            key.as_symbol()
                .is_some_and(|name| name != EACH_ROW && columns.iter().all(|it| it.value.as_name() != Some(name)))
        };
        let keys = self.grouping(&table.value).columns.into_iter().filter(is_new).map(Arg::positional);
        [table.clone()].into_iter().chain(keys).chain(columns.iter().cloned()).collect()
    }

    /// Whether a table that is still grouped leaves the pipeline that is written here, or a part of this one.
    pub(super) fn lets_groups_out(&self, parent: &Node) -> bool {
        let continued = parent.as_call().filter(|(name, _)| takes_groups(name)).and_then(|(_, given)| given.first());
        let mut found = false;
        parent.for_each_child(|child| {
            let is_continued = continued.is_some_and(|first| first.value.span == child.span);
            found |= !is_continued && child.as_call().is_some() && !self.grouping(child).columns.is_empty();
        });
        found
    }

    /// Whether this verb works group by group, on a table whose groups its own pipeline does not show.
    pub(super) fn trusts_groups(&self, node: &Node) -> bool {
        let Some((name, [input, rest @ ..])) = node.as_call() else { return false };
        let is_by_row = is_among("filter mutate transmute", name) && self.are_rowwise(rest);
        let mut start = &input.value;
        while let Some((_, [earlier, ..])) = start.as_call().filter(|(name, _)| is_among(KEEP_GROUPS, name)) {
            start = &earlier.value;
        }
        let is_shown = match start.as_call() {
            Some((name, given)) => {
                is_among("group_by rowwise nest_by summarise summarize", name) || name == "ungroup" && given.len() == 1
            }
            None => false,
        };
        let depends_on_groups = match name {
            "distinct" => rest.iter().any(|it| it.is_named(".keep_all")),
            "count" | "nest" => rest.is_empty(),
            _ => is_among(BY_GROUP, name),
        };
        depends_on_groups && !is_by_row && !is_shown
    }

    /// The arguments of `distinct` or `count`, which add the table's groups to their keys, if any is not among those.
    pub(super) fn with_groups_as_keys(&self, arguments: &[Arg]) -> Option<Vec<Arg>> {
        let (table, rest) = arguments.split_first().filter(|_| self.has_contracts)?;
        let is_key = |group: &Node| rest.iter().any(|it| it.name.is_none() && it.value.as_name() == group.as_name());
        let mut groups = self.grouping(&table.value).columns;
        groups.retain(|group| !group.is_symbol(EACH_ROW) && !is_key(group));
        (!groups.is_empty() && !without_options(rest).is_empty()).then(|| {
            [table.clone()].into_iter().chain(groups.into_iter().map(Arg::positional)).chain(rest.to_vec()).collect()
        })
    }

    /// The first or the last row of each group, as a table that is seen to have one row for each.
    pub(super) fn end_of_each_group(&mut self, span: Span, verb: &str, input: &Node, rest: &[Arg]) -> Option<Node> {
        let is_by = |it: &&Arg| it.is_named(if verb.starts_with("slice_") { "by" } else { ".by" });
        let [chosen] = rest.iter().filter(|it| !is_by(it)).collect::<Vec<_>>()[..] else { return None };
        let is_one = |node: &Node| matches!(&*node.kind, Kind::Number(n) if n.is_one());
        let is_end =
            |at: &Node| matches!(at.as_call(), Some(("n", []))).then_some(true).or(is_one(at).then_some(false));
        let is_last = match (verb, &*chosen.value.kind, chosen.name.as_deref()) {
            ("slice_head" | "slice_tail", _, Some("n")) if is_one(&chosen.value) => verb == "slice_tail",
            ("slice", _, None) => is_end(&chosen.value)?,
            ("filter", Kind::Binary(mark, number, at), None) if mark == "==" => {
                is_end(at).filter(|_| matches!(number.as_call(), Some(("row_number", []))))?
            }
            _ => return None,
        };
        let by = rest.iter().find(is_by);
        let keys = column_names(&by.map_or_else(|| self.grouping(input).columns, |by| vec![by.value.clone()]))?;
        let are_columns = keys.iter().all(|key| !key.is_symbol(EACH_ROW) && (by.is_none() || self.is_column_name(key)));
        // Last rows come in the order in which their groups are first seen, and `filter` has them otherwise.
        (are_columns && !keys.is_empty() && !(is_last && verb == "filter")).then_some(())?;
        let flag = |value: bool| Node::new(span, Kind::Bool(value));
        let names = call(span, "c", keys.iter().map(quoted));
        let kept = call(span, ".distinct", [input.clone(), names, flag(true), flag(is_last)]);
        // `filter` keeps the order of the rows, and `by` that in which the groups are first seen.
        if verb == "filter" || by.is_some() {
            return Some(kept);
        }
        let mut before = Vec::new();
        let kept = self.hold(&kept, &mut before);
        let columns = keys.iter().filter_map(Node::as_symbol).map(|key| field(&kept, key));
        Some(steps(span, before, rows(span, &kept, call(span, "order", columns))))
    }

    /// The rows that `change` gives for each group, one below the other.
    pub(super) fn in_groups(
        &mut self,
        span: Span,
        table: &Node,
        groups: Keys,
        change: impl FnOnce(&mut Self, &Node) -> Option<Node>,
    ) -> Option<Node> {
        if groups.0.is_empty() {
            return change(self, table);
        }
        let part = Node::symbol(table.span, self.fresh("group"));
        let changed = change(self, &part)?;
        let keeps_order = matches!(groups.1, Order::Kept);
        let mut before = Vec::new();
        let table =
            if keeps_order { self.hold(&call(span, ".numbered", [table.clone()]), &mut before) } else { table.clone() };
        let rows = call(span, "bind_rows", [call(span, ".each", [part, self.parts(span, &table, groups), changed])]);
        Some(steps(span, before, if keeps_order { call(span, ".in_row_order", [rows]) } else { rows }))
    }

    /// The same, with each group's keys as the first columns.
    pub(super) fn for_groups(
        &mut self,
        span: Span,
        table: &Node,
        groups: Keys,
        summary: impl FnOnce(&mut Self, &Node) -> Option<Node>,
    ) -> Option<Node> {
        self.in_groups(span, table, groups, |this, part| {
            let summary = summary(this, part)?;
            let is_missing = |name: &str| name != EACH_ROW && !(this.has_contracts && restates(&summary, name));
            let keys = groups.0.iter().filter_map(Node::as_symbol).filter(|name| is_missing(name));
            let mut columns: Vec<Arg> = keys
                .map(|name| Arg {
                    name: Some(name.clone()),
                    value: call(span, ".key", [first(field(part, name)), field(part, name)]),
                })
                .collect();
            if columns.is_empty() {
                return Some(summary);
            }
            columns.push(Arg::positional(summary));
            Some(call_with(span, "tibble", columns))
        })
    }

    pub(super) fn parts(&self, span: Span, table: &Node, Keys(groups, order): Keys) -> Node {
        let key = match groups {
            [.., last] if last.is_symbol(EACH_ROW) => call(span, "seq_len", [call(span, "nrow", [table.clone()])]),
            [only] => within(table, only),
            _ => within(table, &call(span, "list", groups.iter().cloned())),
        };
        let drop = Arg { name: Some("drop".into()), value: Node::new(span, Kind::Bool(true)) };
        let given = vec![Arg::positional(table.clone()), Arg::positional(key), drop];
        let splitter = match order {
            Order::Sorted => ".groups_sorted",
            Order::Seen => ".groups_seen",
            Order::Kept => ".groups_kept",
        };
        call_with(span, splitter, given)
    }

    /// A group as a function is given it: without the columns that made it, so that the others move up.
    pub(super) fn without_keys(&mut self, span: Span, part: &Node, groups: &[Node]) -> Node {
        let keys = groups.iter().filter_map(Node::as_symbol).filter(|name| self.has_contracts && *name != EACH_ROW);
        let removed: Vec<Arg> =
            keys.map(|key| Arg { name: Some(key.clone()), value: Node::new(span, Kind::Null) }).collect();
        let rest = if removed.is_empty() { None } else { self.mutate(span, part, &removed) };
        rest.unwrap_or_else(|| part.clone())
    }

    pub(super) fn nest(&mut self, span: Span, table: &Node, groups: &[Node]) -> Node {
        let data = |part: Node| Arg { name: Some("data".into()), value: call(span, "list", [part]) };
        let nested = self.for_groups(span, table, Keys(groups, Order::Sorted), |this, part| {
            Some(call_with(span, "tibble", vec![data(this.without_keys(span, part, groups))]))
        });
        nested.unwrap_or_else(|| table.clone())
    }
}

/// Whether the table that `do` is given has a column of this name, which then stands in place of the group's key.
fn restates(summary: &Node, key: &str) -> bool {
    let Some(("tibble", [Arg { name: None, value }])) = summary.as_call() else { return false };
    matches!(value.as_call(), Some(("tibble" | "data.frame", columns)) if columns.iter().any(|it| it.is_named(key)))
}

/// The keys of `nest(data = -c(a, b))`.
pub fn left_out(given: &[Arg]) -> Option<Vec<Node>> {
    let negated = |it: &Arg| match &*it.value.kind {
        Kind::Unary(mark, inner) if mark == "-" || mark == "!" => Some(inner.clone()),
        _ => None,
    };
    column_names(&given.iter().map(negated).collect::<Option<Vec<_>>>()?)
}
