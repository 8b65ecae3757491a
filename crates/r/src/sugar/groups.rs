//! Grouped tables. Their groups are read off the text of a pipeline; the evaluators know no grouped tables.

use statproof_core::{Number, Span};

use super::columns::{column_names, field, quoted, rows, within, without_options};
use super::{Sugar, call, call_with, is_among, steps};
use crate::syntax::{Arg, Kind, Node};

/// Verbs whose result has the groups of their first argument.
const KEEP_GROUPS: &str = "filter mutate select arrange rename distinct drop_na na.omit subset transmute do relocate \
    left_join inner_join full_join pivot_longer pivot_wider gather spread unnest nest slice group_modify droplevels \
    mutate_at mutate_if adjust_pvalue slice_head slice_tail";

/// Verbs whose result depends on the groups.
const BY_GROUP: &str =
    "filter mutate transmute summarise summarize reframe do slice slice_head slice_tail slice_min adjust_pvalue";

fn takes_groups(name: &str) -> bool {
    is_among(KEEP_GROUPS, name)
        || is_among(BY_GROUP, name)
        || is_among("ungroup pull group_by group_map group_split tukey_hsd as.data.frame", name)
        || name.ends_with("_test")
}

/// Whether a row's result depends on that row alone, so that groups make no difference.
pub fn is_rowwise(node: &Node) -> bool {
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
    pub calls: Vec<Span>,
}

/// The key by which `rowwise()` groups.
pub const EACH_ROW: &str = ".row";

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
                Grouping { columns: without_options(rest).iter().map(key).collect(), calls: vec![table.span] }
            }
            "rowwise" => Grouping { columns: vec![Node::symbol(table.span, EACH_ROW)], calls: vec![table.span] },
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
        let is_by_row = is_among("filter mutate transmute", name) && rest.iter().all(|it| is_rowwise(&it.value));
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
        is_among(BY_GROUP, name) && !is_by_row && !is_shown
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

    pub(super) fn nest(&mut self, span: Span, table: &Node, groups: &[Node]) -> Node {
        let data = |part: &Node| Arg { name: Some("data".into()), value: call(span, "list", [part.clone()]) };
        let nested = self.for_groups(span, table, groups, |_, part| Some(call_with(span, "tibble", vec![data(part)])));
        nested.unwrap_or_else(|| table.clone())
    }
}

/// The keys of `nest(data = -c(a, b))`.
pub fn left_out(given: &[Arg]) -> Option<Vec<Node>> {
    let negated = |it: &Arg| match &*it.value.kind {
        Kind::Unary(mark, inner) if mark == "-" || mark == "!" => Some(inner.clone()),
        _ => None,
    };
    column_names(&given.iter().map(negated).collect::<Option<Vec<_>>>()?)
}

pub fn parts(span: Span, table: &Node, groups: &[Node]) -> Node {
    let key = match groups {
        [only] if only.is_symbol(EACH_ROW) => call(span, "seq_len", [call(span, "nrow", [table.clone()])]),
        [only] => within(table, only),
        _ => within(table, &call(span, "list", groups.iter().cloned())),
    };
    let drop = Arg { name: Some("drop".into()), value: Node::new(span, Kind::Bool(true)) };
    call_with(span, "split", vec![Arg::positional(table.clone()), Arg::positional(key), drop])
}
