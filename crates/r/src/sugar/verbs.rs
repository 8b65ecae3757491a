//! The verbs of dplyr and tidyr, and base R's `subset` and `transform`, as indexing, assignments and loops.

use statproof_core::Span;

use super::columns::{
    column_names, filter, is_function_list, quoted, rows, select, subset, values, within, without_options,
};
use super::groups::{Keys, Order, left_out};
use super::templates::{as_function, with_dot};
use super::{Sugar, binary, call, call_with, steps, text};
use crate::syntax::{Arg, Kind, Node};

/// Functions that rstatix runs once for each group.
fn runs_by_group(name: &str) -> bool {
    name.ends_with("_test") || matches!(name, "t_tests" | "tukey_hsd")
}

impl Sugar {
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
        if self.has_contracts
            && let Some(kept) = self.end_of_each_group(span, name, input, rest)
        {
            return Some(kept);
        }
        let ends_groups = match name {
            "summarise" | "summarize" | "reframe" | "do" | "group_modify" | "group_map" | "group_split" | "nest" => {
                true
            }
            "summarise_at" | "summarise_all" | "summarise_each" | "summarize_at" | "ungroup" | "pull" => true,
            "filter" | "subset" | "mutate" | "transmute" | "transform" | "select" | "rename" | "arrange" => false,
            "slice" | "slice_head" | "slice_min" | "group_by" | "group_by_at" | "rowwise" | "nest_by" | "drop_na"
            | "unnest" => false,
            "adjust_pvalue" => false,
            "relocate" if self.has_contracts => false,
            _ if runs_by_group(name) => true,
            _ => return None,
        };
        let mut grouping = self.grouping(input);
        // `nest` takes its keys from the groups only if it is given no columns.
        let has_other_keys = name == "nest" && !grouping.columns.is_empty() && !rest.is_empty();
        if self.has_contracts && !runs_by_group(name) && (has_other_keys || !super::options::reads_all(name, rest)) {
            return None;
        }
        if let Some(by) = rest.iter().find(|it| it.is_named(".by")) {
            grouping.columns = column_names(std::slice::from_ref(&by.value))?;
        }
        if (runs_by_group(name) || name == "adjust_pvalue") && grouping.columns.is_empty() {
            return None;
        }
        self.ungrouped.extend((name == "ungroup" && rest.is_empty()).then_some(input.span));
        if ends_groups {
            self.settled_groupings.extend(grouping.calls);
        }
        let (groups, given, mut before) = (grouping.columns, without_options(rest), Vec::new());
        let table = self.hold(input, &mut before);
        let is_rowwise = self.are_rowwise(&given);
        let by_rows = Keys(if is_rowwise { &[] } else { &groups }, Order::Kept);
        let by_groups =
            Keys(&groups, if rest.iter().any(|it| it.is_named(".by")) { Order::Seen } else { Order::Sorted });
        let has_option =
            |name, is: &dyn Fn(&Kind) -> bool| rest.iter().any(|it| it.is_named(name) && is(&it.value.kind));
        let is_placed = [".before", ".after"].into_iter().any(|option| has_option(option, &|_| true));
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
            "filter" => self.in_groups(span, &table, by_rows, |_, part| Some(filter(span, part, &values(&given))))?,
            "subset" => subset(span, &table, rest)?,
            "slice" | "slice_head" => {
                let [chosen] = given.as_slice() else { return None };
                self.in_groups(span, &table, by_groups, |_, part| match name {
                    "slice" => Some(rows(span, part, within(part, &chosen.value))),
                    _ => chosen.is_named("n").then(|| call(span, "head", [part.clone(), chosen.value.clone()])),
                })?
            }
            "slice_min" => {
                let key = &given.first().filter(|_| given.iter().skip(1).all(|it| !it.is_named("prop")))?.value;
                let least = binary("==", key.clone(), call(span, "min", [call(span, ".present", [key.clone()])]));
                let takes_one =
                    |it: &Arg| !it.is_named("n") || matches!(&*it.value.kind, Kind::Number(n) if n.is_one());
                given.iter().all(takes_one).then_some(())?;
                self.in_groups(span, &table, by_groups, |_, part| Some(filter(span, part, &[least])))?
            }
            "adjust_pvalue" => self.in_groups(span, &table, Keys(&groups, Order::Kept), |_, part| {
                Some(Node::new(span, Kind::Call(head.clone(), [&[Arg::positional(part.clone())], rest].concat())))
            })?,
            // Unlike `mutate`, it computes every column from the table as it was.
            "transform" => {
                let computed =
                    |it: &Arg| Arg { value: self.hold(&within(&table, &it.value), &mut before), ..it.clone() };
                let columns: Vec<Arg> = given.iter().map(computed).collect();
                let changed = self.mutate(span, &table, &columns)?;
                if self.has_contracts {
                    // A new column is added by `data.frame`, which checks all the names.
                    let changed = self.hold(&changed, &mut before);
                    let grows = binary(">", call(span, "ncol", [changed.clone()]), call(span, "ncol", [table]));
                    Node::new(span, Kind::If(grows, call(span, "data.frame", [changed.clone()]), Some(changed)))
                } else {
                    changed
                }
            }
            "transmute"
                if self.has_contracts || given.iter().all(|it| it.name.is_some() || it.value.as_symbol().is_some()) =>
            {
                let changed = self.in_groups(span, &table, by_rows, |this, part| this.mutate(span, part, &given))?;
                let made =
                    given.iter().map(|it| Some(Node::symbol(span, it.name.as_ref().or(it.value.as_symbol())?.clone())));
                let kept: Option<Vec<Arg>> =
                    groups.iter().cloned().map(Some).chain(made).map(|it| it.map(Arg::positional)).collect();
                select(span, &self.hold(&changed, &mut before), &kept?, true)
            }
            "mutate"
                if self.has_contracts
                    && has_option(".keep", &|it| matches!(it, Kind::Text(kept) if kept == "unused")) =>
            {
                let removed = self.columns_used_up(&given, &groups).filter(|_| !is_placed)?;
                let changed = self.in_groups(span, &table, by_rows, |this, part| this.mutate(span, part, &given))?;
                self.mutate(span, &changed, &removed)?
            }
            "mutate"
                if is_placed
                    && (self.has_contracts
                        || given.iter().all(|it| it.name.is_some())
                            && self.moved(span, table.clone(), table.clone(), rest).is_some()) =>
            {
                let changed = self.in_groups(span, &table, by_rows, |this, part| this.mutate(span, part, &given))?;
                let made: Option<Vec<Node>> = given.iter().map(|it| Some(text(span, it.name.as_ref()?))).collect();
                let new = call(span, "setdiff", [call(span, "c", made?), call(span, "names", [table])]);
                self.moved(span, changed, new, rest)?
            }
            "relocate" => self.relocate(span, &table, &given, rest)?,
            "select"
                if self.has_contracts
                    && let [first @ .., last] = &given[..]
                    && matches!(last.value.as_call(), Some(("everything", [])))
                    && let Some(moved) = self.relocate(span, &table, first, &[]) =>
            {
                moved
            }
            "mutate" | "transmute" => {
                self.in_groups(span, &table, by_rows, |this, part| this.mutate(span, part, &given))?
            }
            "arrange" => {
                let first =
                    if has_option(".by_group", &|it| matches!(it, Kind::Bool(true))) { &groups[..] } else { &[] };
                rows(span, &table, within(&table, &call(span, "order", [first, &values(&given)].concat())))
            }
            "pull" => match given.as_slice() {
                [column] if column.value.as_symbol().is_some() => within(&table, &column.value),
                [column] => Node::new(span, Kind::Extract(table.clone(), vec![Arg::positional(column.value.clone())])),
                _ => return None,
            },
            "drop_na" if self.has_contracts && !given.is_empty() => {
                let is_there = |column| Node::new(span, Kind::Unary("!".into(), call(span, "is.na", [column])));
                filter(span, &table, &column_names(&values(&given))?.into_iter().map(is_there).collect::<Vec<_>>())
            }
            "drop_na" => call(span, "na.omit", [table]),
            "unnest" => {
                let columns = column_names(&values(&given))?;
                call(span, ".unnest", [table].into_iter().chain(columns.iter().map(quoted)))
            }
            // The columns of the groups stay.
            "select"
                if !groups.is_empty()
                    && (self.has_contracts || given.iter().all(|it| it.value.as_symbol().is_some())) =>
            {
                let keys =
                    groups.iter().filter(|key| !key.is_symbol(super::groups::EACH_ROW)).cloned().map(Arg::positional);
                select(span, &table, &keys.chain(given.iter().cloned()).collect::<Vec<_>>(), true)
            }
            "select"
                if self.has_contracts
                    && !given.is_empty()
                    && given.iter().all(|it| it.name.is_none())
                    && let Some(removed) = left_out(&given).and_then(|it| self.removals(&it)) =>
            {
                self.mutate(span, &table, &removed)?
            }
            "rename" => {
                let copied = select(span, &table, &given, false);
                let pairs = given.iter().filter_map(|it| Some([text(span, it.name.as_ref()?), quoted(&it.value)]));
                pairs.fold(copied, |table, [new, old]| call(span, ".renamed", [table, new, old]))
            }
            "select" => select(span, &table, &given, true),
            "summarise" | "summarize" | "reframe" => {
                let may_keep_groups = name != "reframe" && !groups.is_empty() && !has_option(".groups", &|_| true);
                let is_checked = self.has_contracts && may_keep_groups && !self.ungrouped.contains(&span);
                self.for_groups(span, &table, by_groups, |this, part| {
                    let summary = this.summarise(span, part, &given)?;
                    Some(if is_checked { call(span, ".one_row", [summary]) } else { summary })
                })?
            }
            "summarise_at" | "summarise_all" | "summarise_each" | "summarize_at" => {
                let function = given.iter().find(|it| is_function_list(&it.value)).or(given.last())?;
                let chosen = given.iter().filter(|it| it.value.span != function.value.span).map(|it| it.value.clone());
                let across = call(span, "across", [call(span, "c", chosen), function.value.clone()]);
                self.for_groups(span, &table, by_groups, |this, part| {
                    this.summarise(span, part, &[Arg::positional(across)])
                })?
            }
            "do" => self.for_groups(span, &table, by_groups, |_, part| {
                let item = |it: &Arg| match with_dot(&it.value, part) {
                    value if it.name.is_some() => Arg { name: it.name.clone(), value: call(span, "list", [value]) },
                    value => Arg::positional(value),
                };
                Some(call_with(span, "tibble", given.iter().map(item).collect()))
            })?,
            "group_split" => self.parts(span, &table, Keys(&[groups, values(&given)].concat(), Order::Sorted)),
            "group_map" | "group_modify" => {
                let function = as_function(&given.first()?.value, false);
                let apply = |this: &mut Self, part: &Node| {
                    let arguments =
                        [this.without_keys(span, part, &groups), Node::new(span, Kind::Null)].map(Arg::positional);
                    Node::new(span, Kind::Call(function.clone(), arguments.into()))
                };
                if name == "group_map" {
                    let part = Node::symbol(span, self.fresh("group"));
                    call(span, ".each", [part.clone(), self.parts(span, &table, by_groups), apply(self, &part)])
                } else {
                    self.for_groups(span, &table, by_groups, |this, part| Some(apply(this, part)))?
                }
            }
            _ => self.for_groups(span, &table, by_groups, |_, part| {
                let mut arguments = arguments.to_vec();
                arguments[at].value = part.clone();
                Some(Node::new(span, Kind::Call(head.clone(), arguments)))
            })?,
        };
        let is_exact = runs_by_group(name) || super::options::reads_all(name, rest);
        let what = || text(span, &format!("`{name}` with these options"));
        Some(steps(span, before, if is_exact { value } else { call(span, ".roughly", [value, what()]) }))
    }
}
