//! data.table's `table[rows, columns, by = groups]`.

use statproof_core::{Name, Span};

use super::columns::{column_names, field, filter, rows, within};
use super::groups::{Keys, Order};
use super::{Sugar, call, call_with, steps};
use crate::syntax::{Arg, Kind, Node};

/// What `name := value` or `` `:=`(name = value, ...) `` assigns. A column that is not named outright has no name.
pub fn assigned_columns(computed: &Node) -> Option<Vec<Arg>> {
    match (&*computed.kind, computed.as_call()) {
        (Kind::Binary(mark, name, value), _) if mark == ":=" => {
            Some(vec![Arg { name: name.as_name().cloned(), value: value.clone() }])
        }
        (_, Some((":=" | "let", columns))) => Some(columns.to_vec()),
        _ => None,
    }
}

/// The call and the names in `t.test(...)[c("statistic", "p.value")]`, which is a list, and so gives several columns.
fn named_parts(computed: &Node) -> Option<(&Node, Vec<Name>)> {
    let Kind::Subset(result, positions) = &*computed.kind else { return None };
    let ([only], true) = (&positions[..], result.as_call()?.0.ends_with(".test")) else { return None };
    let ("c", names) = only.value.as_call()? else { return None };
    let text = |it: &Arg| if let Kind::Text(name) = &*it.value.kind { Some(name.clone()) } else { None };
    Some((result, names.iter().map(text).collect::<Option<_>>()?))
}

impl Sugar {
    pub(super) fn data_table(&mut self, span: Span, input: &Node, positions: &[Arg]) -> Option<Node> {
        let is_plain = |it: &Arg| matches!(it.name.as_deref(), Some("exact" | "drop" | "with"));
        if !self.bindings.uses_data_table || positions.iter().any(is_plain) {
            return None;
        }
        let mut unnamed = positions.iter().filter(|it| it.name.is_none()).map(|it| &it.value);
        let named = |name| positions.iter().find(|it| it.is_named(name)).map(|it| &it.value);
        let [chosen, computed, by] =
            [unnamed.next(), unnamed.next(), named("by").or(named("keyby")).or(unnamed.next())]
                .map(|position| position.filter(|it| !it.is_empty()));
        // A data frame or a vector is indexed alike, but only by the program's own variables.
        if by.is_none() && ![chosen, computed].into_iter().flatten().any(|it| self.names_a_column(it)) {
            return None;
        }
        // A bare name as the only position is never a column.
        if by.is_none() && computed.is_none() && chosen.is_some_and(|it| matches!(*it.kind, Kind::Symbol(_))) {
            return None;
        }
        let groups = column_names(by.cloned().as_slice())?;
        let keys = Keys(&groups, if named("keyby").is_some() { Order::Sorted } else { Order::Seen });
        let mut before = Vec::new();
        let whole = self.hold(input, &mut before);
        let table = match chosen {
            Some(order) if matches!(order.as_call(), Some(("order", _))) => {
                self.hold(&rows(span, &whole, within(&whole, order)), &mut before)
            }
            Some(condition) => self.hold(&filter(span, &whole, std::slice::from_ref(condition)), &mut before),
            None => whole.clone(),
        };
        let Some(computed) = computed else { return Some(steps(span, before, table)) };
        let with_pronouns = |this: &mut Self, part: &Node| {
            let others = this.without_keys(span, part, &groups);
            computed.replace(&|inner| match inner.as_symbol()?.as_str() {
                ".SD" if named(".SDcols").is_some() => Some(call(span, ".some_columns", [part.clone()])),
                ".SD" => Some(others.clone()),
                ".N" => Some(call(span, "nrow", [part.clone()])),
                _ => None,
            })
        };
        let value = match computed.as_call() {
            _ if assigned_columns(computed).is_some() => {
                let changed = self.in_groups(span, &whole, Keys(&groups, Order::Kept), |this, part| {
                    let mut columns = assigned_columns(&with_pronouns(this, part))?;
                    // Its values are all computed from the table as it was, and for the chosen rows alone.
                    let is_read = |name: &Name| computed.contains(&|it| it.is_symbol(name));
                    let are_apart = columns.len() == 1 || !columns.iter().flat_map(|it| &it.name).any(is_read);
                    let is_followed = chosen.is_none() && are_apart && (groups.is_empty() || !this.has_contracts);
                    columns.iter_mut().for_each(|column| column.name = column.name.take().filter(|_| is_followed));
                    this.mutate(span, part, &columns)
                })?;
                // `:=` changes the table in place.
                if input.as_symbol().is_some() { self.in_place(input, changed) } else { changed }
            }
            Some(("." | "list", _)) => self.for_groups(span, &table, keys, |this, part| {
                let listed = with_pronouns(this, part);
                let name = |it: &Arg| it.name.clone().or_else(|| it.value.as_symbol().cloned());
                let columns: Vec<Arg> =
                    listed.as_call()?.1.iter().map(|it| Arg { name: name(it), ..it.clone() }).collect();
                // Unlike those of `summarise`, no item sees the ones before it.
                Some(call_with(
                    span,
                    "tibble",
                    columns.into_iter().map(|it| Arg { value: within(part, &it.value), ..it }).collect(),
                ))
            })?,
            _ if groups.is_empty() => within(&table, &with_pronouns(self, &table)),
            _ if let Some((result, names)) = named_parts(computed) => {
                self.for_groups(span, &table, keys, |this, part| {
                    let mut before = Vec::new();
                    let result = this.hold(&within(part, result), &mut before);
                    let column = |name: &Name| Arg { name: Some(name.clone()), value: field(&result, name) };
                    Some(steps(span, before, call_with(span, "tibble", names.iter().map(column).collect())))
                })?
            }
            _ => self.for_groups(span, &table, keys, |this, part| {
                let is_list = matches!(*computed.kind, Kind::Braces(_))
                    || matches!(computed.as_call(), Some(("lapply" | "tidy", _)));
                let column =
                    Arg { name: (!is_list).then(|| "V1".into()), value: within(part, &with_pronouns(this, part)) };
                Some(call_with(span, "tibble", vec![column]))
            })?,
        };
        Some(steps(span, before, value))
    }

    pub(super) fn in_place(&self, table: &Node, changed: Node) -> Node {
        let shared = if self.has_contracts { changed } else { call(table.span, ".in_place", [table.clone(), changed]) };
        Node::assignment(table.clone(), shared)
    }

    fn names_a_column(&self, node: &Node) -> bool {
        match &*node.kind {
            Kind::Symbol(name) => {
                !self.bindings.is_bound(name) && !name.contains('#') && !matches!(name.as_str(), "T" | "F" | "NA")
            }
            _ if assigned_columns(node).is_some() => true,
            Kind::Call(callee, arguments) => {
                callee.is_symbol(".") || arguments.iter().any(|argument| self.names_a_column(&argument.value))
            }
            Kind::Field(..) | Kind::Subset(..) | Kind::Extract(..) => false,
            _ => {
                let mut found = false;
                node.for_each_child(|child| found = found || self.names_a_column(child));
                found
            }
        }
    }
}
