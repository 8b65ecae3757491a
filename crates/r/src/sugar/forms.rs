//! Forms whose shape depends on their arguments, so that no template can state them.

use statproof_core::{Number, Span};

use super::hazards::sets_chunk_options;
use super::laziness::acts_on_its_frame;
use super::plots::is_part_of_a_plot;
use super::{Sugar, binary, call, call_with, steps, text};
use crate::syntax::{Arg, Kind, Node};

const ADJUSTMENTS: &str = "holm hochberg hommel bonferroni BH BY fdr none";

fn null(span: Span) -> Node {
    Node::new(span, Kind::Null)
}

fn number(span: Span, value: usize) -> Node {
    Node::new(span, Kind::Number(Number::ratio(value as i64, 1)))
}

fn called_at_once(body: &Node) -> Node {
    Node::new(body.span, Kind::Call(Node::new(body.span, Kind::Function(Vec::new(), body.clone())), Vec::new()))
}

fn reads_earlier(earlier: &[Arg], value: &Node) -> bool {
    earlier.iter().flat_map(|it| &it.name).any(|name| value.contains(&|it| it.is_symbol(name)))
}

fn extract(base: Node, position: Node) -> Node {
    Node::new(base.span, Kind::Extract(base, vec![Arg::positional(position)]))
}

impl Sugar {
    pub(super) fn rewrite_operator(&mut self, node: &Node) -> Option<Node> {
        let span = node.span;
        match &*node.kind {
            Kind::Call(callee, _) if sets_chunk_options(callee) => Some(null(span)),
            Kind::Subset(table, positions) => self.data_table(span, table, positions),
            Kind::Field(pronoun, name) if pronoun.is_symbol(".data") => Some(call(span, ".column", [text(span, name)])),
            Kind::Extract(pronoun, name) if pronoun.is_symbol(".data") && name.len() == 1 => {
                Some(call(span, ".column", [call(span, ".unmasked", [name[0].value.clone()])]))
            }
            Kind::Field(pronoun, name) if pronoun.is_symbol(".env") => {
                Some(call(span, ".unmasked", [Node::symbol(span, name.clone())]))
            }
            Kind::Binary(plus, plot, layer) if plus == "+" => {
                self.comparison_layer(span, plot, layer).or_else(|| self.thresholds_drawn(span, plot, layer))
            }
            Kind::Symbol(name) if name == ".GlobalEnv" => Some(call(span, "globalenv", [])),
            Kind::Symbol(name) if name == "p.adjust.methods" && !self.bindings.is_bound(name) => {
                Some(call(span, "c", ADJUSTMENTS.split(' ').map(|method| text(span, method))))
            }
            Kind::Unary(bang, inner) if bang == "!" => unquoted(inner),
            Kind::Binary(mark, loop_head, body) if mark == "%do%" || mark == "%dopar%" => {
                foreach(span, loop_head, body)
            }
            _ => None,
        }
    }

    pub(super) fn special_form(&mut self, span: Span, name: &str, arguments: &[Arg]) -> Option<Node> {
        let value = |at: usize| arguments[at].value.clone();
        Some(match (name, arguments) {
            ("switch", [subject, cases @ ..]) => self.switch(span, &subject.value, cases),
            ("match.arg", [_]) if self.has_contracts => {
                call(span, ".opaque", [text(span, "an abbreviated choice"), value(0)])
            }
            ("match.arg", [_, _]) if self.has_contracts => call_with(span, ".whole_choice", arguments.to_vec()),
            ("if_else" | "fifelse", [_, _, _, _]) if self.has_contracts => {
                call_with(span, ".if_else_or_missing", arguments.to_vec())
            }
            ("bind_rows", _)
                if self.has_contracts
                    && let Some(id) = arguments.iter().find(|it| it.is_named(".id")) =>
            {
                let tables = arguments.iter().filter(|it| !it.is_named(".id")).cloned().collect();
                call(span, ".with_id", [call_with(span, name, tables), id.value.clone()])
            }
            ("try", _) if self.has_contracts => call_with(span, ".try_or_message", arguments.to_vec()),
            ("require" | "requireNamespace", _) if self.has_contracts => {
                call(span, "invisible", [call(span, ".is_installed", [])])
            }
            ("sapply" | "vapply" | "mapply" | "Map", _) if arguments.iter().any(drops_names) => {
                let others = arguments.iter().filter(|it| !drops_names(it)).cloned().collect();
                call(span, "unname", [call_with(span, name, others)])
            }
            ("unlist", [_, option]) if self.has_contracts && drops_names(option) => {
                call(span, "unname", [call(span, name, [value(0)])])
            }
            ("fct_relevel", [_, levels @ ..])
                if self.has_contracts
                    && levels.iter().all(|it| it.name.is_none() && matches!(*it.value.kind, Kind::Text(_))) =>
            {
                let put_first = |labels, level: &Arg| call(span, "relevel", [labels, level.value.clone()]);
                levels.iter().rev().fold(call(span, "as.factor", [value(0)]), put_first)
            }
            ("fct_drop", [_]) if self.has_contracts => call(span, "droplevels", [value(0)]),
            ("case_when", _) => case_when(span, arguments)?,
            ("mapply" | "Map", _) => self.mapply(span, name == "mapply", arguments)?,
            ("ddply" | "dlply", _) => super::plyr::over_groups(span, name, arguments)?,
            ("[", [_, rest @ ..]) => Node::new(span, Kind::Subset(value(0), rest.to_vec())),
            ("[[", [_, rest @ ..]) => Node::new(span, Kind::Extract(value(0), rest.to_vec())),
            ("+" | "-" | "*" | "/" | "^" | "<" | "<=" | ">" | ">=" | "==" | "!=" | "&" | "|", [_, _]) => {
                Node { span, ..binary(name, value(0), value(1)) }
            }
            ("assign", [target, _]) if matches!(*target.value.kind, Kind::Text(_)) => binary("<-", value(0), value(1)),
            ("get", [variable]) => match &*variable.value.kind {
                Kind::Text(name) => Node::symbol(span, name.clone()),
                _ => call(span, ".column", [value(0)]),
            },
            ("attach", [_, ..]) if !self.has_contracts => {
                let mut before = Vec::new();
                // The table's own name is read before it masks anything.
                let table = self.hold(&value(0), &mut before);
                steps(span, before, call(span, ".attached", [table]))
            }
            (".attached", [table]) => {
                self.attached = table.value.as_symbol().cloned();
                null(span)
            }
            // How many groups rstatix will find is not known, and a proof must hold for any number.
            ("t_test", _) if self.has_contracts && !is_against_one_value(arguments) => {
                call_with(span, "t_tests", arguments.to_vec())
            }
            ("wilcox_test", _) if self.has_contracts && !is_against_one_value(arguments) => {
                call_with(span, "pairwise_wilcox_test", arguments.to_vec())
            }
            // What `with` assigns is gone when it ends.
            ("with", [table, code]) if acts_on_its_frame(&code.value) => {
                call(span, name, [table.value.clone(), called_at_once(&code.value)])
            }
            ("gather", [table, key, value, columns @ ..]) if columns.iter().all(|it| it.name.is_none()) => {
                let [key, value] = [key, value].map(|it| it.value.as_name().map(|name| text(span, name)));
                call(span, ".gather", [table.value.clone(), self.column_list(span, columns), key?, value?])
            }
            // A column may be computed from those before it.
            ("tibble", _) if (0..arguments.len()).any(|at| reads_earlier(&arguments[..at], &arguments[at].value)) => {
                self.columns_in_turn(span, arguments, |_, value| value.clone())
            }
            ("replicate", [count, code, rest @ ..]) if acts_on_its_frame(&code.value) => {
                let code = Arg { value: called_at_once(&code.value), ..code.clone() };
                call_with(span, name, [&[count.clone(), code], rest].concat())
            }
            ("within", [table, code]) => {
                let statements =
                    if let Kind::Braces(items) = &*code.value.kind { items } else { std::slice::from_ref(&code.value) };
                let column = |statement: &Node| match &*statement.kind {
                    Kind::Binary(arrow, name, value) if arrow == "<-" => {
                        Some(Arg { name: Some(name.as_name()?.clone()), value: value.clone() })
                    }
                    _ => None,
                };
                self.mutate(span, &table.value, &statements.iter().map(column).collect::<Option<Vec<_>>>()?)?
            }
            ("Vectorize", [function]) if let Kind::Function(params, _) = &*function.value.kind => {
                let passed = |it: &Arg| {
                    Some(Arg { value: Node::symbol(span, it.name.clone().filter(|name| name != "...")?), ..it.clone() })
                };
                let passed: Vec<Arg> = params.iter().map(passed).collect::<Option<_>>()?;
                let each = call_with(
                    span,
                    "mapply",
                    [vec![Arg { name: Some("FUN".into()), value: value(0) }], passed].concat(),
                );
                Node::new(span, Kind::Function(params.clone(), each))
            }
            ("glue" | "str_glue", _) if arguments.iter().all(|it| it.name.is_none()) => {
                super::formulas::glued(span, arguments)?
            }
            ("data", _) => self.data_sets(span, arguments)?,
            _ if is_part_of_a_plot(name) => {
                let is_defined = |it: &&Arg| it.value.as_symbol().is_none_or(|name| self.bindings.is_bound(name));
                call(span, ".layer", arguments.iter().filter(is_defined).map(|it| it.value.clone()))
            }
            ("distinct" | "count", _) if let Some(all) = self.with_groups_as_keys(arguments) => {
                call_with(span, name, all)
            }
            ("count", [_, keys @ ..]) if keys.iter().all(|it| it.name.is_none() && it.value.as_symbol().is_some()) => {
                let grouped = Arg::positional(call_with(span, "group_by", self.with_keys_of_groups(arguments)));
                let counted = Arg { name: Some("n".into()), value: call(span, "n", []) };
                call(span, "ungroup", [call_with(span, "summarise", vec![grouped, counted])])
            }
            ("distinct", [_, key, ..])
                if key.name.is_none()
                    && let all = self.with_keys_of_groups(arguments)
                    && all.len() > arguments.len() =>
            {
                call_with(span, name, all)
            }
            ("mutate_at" | "mutate_if" | "mutate_all", [table, how @ ..]) if !self.has_contracts => {
                super::columns::recoded(span, &table.value, &call_with(span, "list", how.to_vec()), None)
            }
            ("set", [table, column, new]) if column.is_named("j") && table.value.as_symbol().is_some() => {
                let store = |table| Node::assignment(extract(table, column.value.clone()), new.value.clone());
                if self.has_contracts {
                    return Some(store(value(0)));
                }
                let copy = Node::symbol(span, self.fresh("table"));
                let changed = steps(span, vec![Node::assignment(copy.clone(), value(0)), store(copy.clone())], copy);
                self.in_place(&table.value, changed)
            }
            ("setnames", [table, old, new])
                if !self.has_contracts
                    && table.value.as_symbol().is_some()
                    && matches!(*new.value.kind, Kind::Text(_)) =>
            {
                Node::assignment(extract(value(0), new.value.clone()), extract(value(0), old.value.clone()))
            }
            // emmeans' generic function.
            ("test", [_, option]) if !self.has_contracts && option.is_named("adjust") => {
                call_with(span, ".contrasts", arguments.to_vec())
            }
            ("top_n", [table, count, key]) if is_minus_one(&count.value) => {
                call(span, "slice_min", [table.value.clone(), key.value.clone()])
            }
            ("eval", [code]) if !self.has_contracts => self.pasted_code(span, &code.value)?,
            ("detach", _) => {
                self.attached = None;
                null(span)
            }
            ("rm" | "remove", _) if !self.has_contracts || is_clearing_the_workspace(name, arguments) => null(span),
            ("rm" | "remove", [_, ..]) => self.removal(span, arguments)?,
            _ => return None,
        })
    }

    /// A name that is removed may come to mean an outer variable, or a library's: some value that is not known.
    /// Not so a function's name, nor one that `<<-` assigns, since those would then reach another binding.
    fn removal(&self, span: Span, arguments: &[Arg]) -> Option<Node> {
        let forget = |it: &Arg| {
            let name = it.value.as_name().filter(|_| it.name.is_none())?;
            let bindings = &self.bindings;
            let is_data =
                bindings.is_bound(name) && !bindings.may_be_function(name) && !bindings.is_assigned_outward(name);
            let unknown = call(span, ".opaque", [text(span, "a variable that `rm` has removed")]);
            is_data.then(|| Node::assignment(Node::symbol(span, name.clone()), unknown))
        };
        Some(steps(span, arguments.iter().map(forget).collect::<Option<_>>()?, null(span)))
    }

    fn switch(&mut self, span: Span, subject: &Node, cases: &[Arg]) -> Node {
        let mut before = Vec::new();
        let by_position = cases.iter().all(|case| case.name.is_none());
        let subject = call(span, if by_position { "trunc" } else { ".selector" }, [self.as_position(subject)]);
        let subject = self.hold(&subject, &mut before);
        let (mut arms, mut default, mut waiting) = (Vec::new(), null(span), None);
        for (at, case) in cases.iter().enumerate() {
            let label = match &case.name {
                Some(name) => text(case.value.span, name),
                None if by_position => number(case.value.span, at + 1),
                None => {
                    default = case.value.clone();
                    waiting = None;
                    continue;
                }
            };
            let matches = binary("==", subject.clone(), label);
            // An empty case falls through to the next.
            let condition = waiting.take().into_iter().fold(matches, |own, earlier| binary("||", earlier, own));
            if case.value.is_empty() { waiting = Some(condition) } else { arms.push((condition, case.value.clone())) }
        }
        let chain = |otherwise, (condition, then)| Node::new(span, Kind::If(condition, then, Some(otherwise)));
        steps(span, before, arms.into_iter().rev().fold(default, chain))
    }

    fn mapply(&mut self, span: Span, simplifies: bool, arguments: &[Arg]) -> Option<Node> {
        let is_function = |it: &Arg| it.is_named("FUN") || it.is_named("f");
        let function =
            arguments.iter().position(is_function).or_else(|| arguments.iter().position(|it| it.name.is_none()))?;
        let (mut before, mut passed, mut lists, mut simplifies) = (Vec::new(), Vec::new(), Vec::new(), simplifies);
        let position = Node::symbol(span, self.fresh("position"));
        for (at, Arg { name, value }) in arguments.iter().enumerate() {
            match name.as_deref() {
                _ if at == function => {}
                Some("USE.NAMES") => {}
                Some("SIMPLIFY") => simplifies = matches!(*value.kind, Kind::Bool(true)) || value.is_symbol("T"),
                Some("MoreArgs") => {
                    for Arg { name, value } in value.as_call().filter(|(maker, _)| *maker == "list")?.1 {
                        passed.push(Arg { name: name.clone(), value: self.hold(value, &mut before) });
                    }
                }
                _ if matches!(*value.kind, Kind::Number(_) | Kind::Text(_) | Kind::Bool(_)) => {
                    passed.push(Arg { name: name.clone(), value: value.clone() })
                }
                // A list of one is recycled.
                _ if let Some(("list", [only])) =
                    value.as_call().filter(|_| !self.has_contracts && arguments.len() > 2) =>
                {
                    passed.push(Arg { name: name.clone(), value: self.hold(&only.value, &mut before) })
                }
                _ => {
                    let items = self.hold(value, &mut before);
                    lists.push(items.clone());
                    passed.push(Arg { name: name.clone(), value: extract(items, position.clone()) });
                }
            }
        }
        let first = lists.first()?.clone();
        let function = self.function_or_its_name(&arguments[function].value, &mut before);
        let item = Node::new(span, Kind::Call(function, passed));
        let results = call(span, ".each", [position, call(span, ".positions", lists), item]);
        let results = call(span, ".named", [results, call(span, ".labels", [first])]);
        Some(steps(span, before, if simplifies { call(span, "simplify2array", [results]) } else { results }))
    }
}

fn drops_names(option: &Arg) -> bool {
    (option.is_named("USE.NAMES") || option.is_named("use.names")) && !matches!(*option.value.kind, Kind::Bool(true))
}

fn is_minus_one(node: &Node) -> bool {
    matches!(&*node.kind, Kind::Unary(mark, one) if mark == "-" && matches!(&*one.kind, Kind::Number(n) if n.is_one()))
}

/// `y ~ 1`.
fn is_against_one_value(arguments: &[Arg]) -> bool {
    arguments.iter().any(|it| matches!(&*it.value.kind, Kind::Binary(_, _, right) if it.value.is_formula() && matches!(*right.kind, Kind::Number(_))))
}

/// `rm(list = ls())` opens many scripts. Reading a variable after it is an error, not another value.
pub fn is_clearing_the_workspace(name: &str, arguments: &[Arg]) -> bool {
    matches!((name, arguments), ("rm" | "remove", [all]) if matches!(all.value.as_call(), Some(("ls", _))))
}

/// rlang's `!!sym(name)`, given what follows the first `!`. R reads `!!x > 0` as `!!(x > 0)`, and rlang does not.
fn unquoted(inner: &Node) -> Option<Node> {
    fn leftmost(node: &Node) -> Option<Node> {
        match (&*node.kind, node.as_call()) {
            (Kind::Binary(mark, left, right), _) => Some(binary(mark, leftmost(left)?, right.clone())),
            (_, Some(("sym" | "as.name" | "as.symbol", [name]))) => {
                Some(call(node.span, ".column", [call(node.span, ".unmasked", [name.value.clone()])]))
            }
            _ => None,
        }
    }
    let Kind::Unary(bang, operand) = &*inner.kind else { return None };
    leftmost(operand).filter(|_| bang == "!")
}

fn case_when(span: Span, cases: &[Arg]) -> Option<Node> {
    let default = cases.iter().find(|case| case.is_named(".default"));
    let default = default.map_or_else(|| Node::symbol(span, "NA"), |case| case.value.clone());
    let mut given = cases.iter().rev().filter(|case| case.name.is_none() && !case.value.is_empty());
    given.try_fold(default, |otherwise, case| {
        let Kind::Binary(_, condition, then) = &*case.value.kind else { return None };
        let always = matches!(*condition.kind, Kind::Bool(true)) || condition.is_symbol("T");
        let chosen = if always {
            then.clone()
        } else {
            call(span, ".if_else", [call(span, ".holds", [condition.clone()]), then.clone(), otherwise])
        };
        case.value.is_formula().then_some(chosen)
    })
}

/// `foreach(i = items, .combine = f) %do% body`.
fn foreach(span: Span, head: &Node, body: &Node) -> Option<Node> {
    let ("foreach", arguments) = head.as_call()? else { return None };
    let mut variables = arguments.iter().filter(|it| it.name.as_ref().is_some_and(|name| !name.starts_with('.')));
    let (Some(variable), None) = (variables.next(), variables.next()) else { return None };
    let param = Arg { name: variable.name.clone(), value: Node::new(span, Kind::Empty) };
    let function = Node::new(body.span, Kind::Function(vec![param], body.clone()));
    let results = call(span, "lapply", [variable.value.clone(), function]);
    Some(match arguments.iter().find(|it| it.is_named(".combine")) {
        Some(combine) => call_with(span, "do.call", [combine.value.clone(), results].map(Arg::positional).into()),
        None => results,
    })
}
