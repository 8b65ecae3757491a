//! Vectors and lists.

use statproof_core::SequenceKind::{Array, List};
use statproof_core::{Name, Number, Span, Type};
use statproof_logic::term::{Contents, Fold, Head, Sort, Term};

use super::failures::Kind;
use super::indexing::WHICH;
use crate::evaluate::calls::values;
use crate::evaluate::{Evaluator, Given};

impl Evaluator<'_> {
    /// Whether a value is taken for a single item: it is no collection, and nothing says that it may be one.
    pub(super) fn is_item_alone(&self, value: Term) -> bool {
        let t = self.t;
        match t.view(value) {
            (Head::Nothing | Head::Sequence(_) | Head::Range | Head::Record { .. }, _) => false,
            (Head::If, &[_, a, b]) => self.is_item_alone(a) && self.is_item_alone(b) && !self.varies_by_row(value),
            (Head::Summary(_), _) => true,
            (Head::Symbol(_) | Head::Returned(..), _) if matches!(t.type_of(value), Type::Sequence(..)) => false,
            (Head::Symbol(_) | Head::Returned(..), _) => !self.samples.contains(&value),
            (Head::Index, &[_, at]) => t.sort(at) == Sort::Int,
            (Head::Text(_) | Head::Format | Head::Closure(_) | Head::Library(_) | Head::Population(..), _) => true,
            (Head::Field(_) | Head::Apply(_), _) => t.has(value, Contents::TEST) && self.lenient,
            _ if t.has(value, Contents::POPULATION) => true,
            _ => t
                .itemwise_leaves(value)
                .into_iter()
                .all(|leaf| self.is_scalar(leaf) || leaf != value && self.is_item_alone(leaf)),
        }
    }

    /// The items that a loop sees: a scalar is a vector of one, and a table a list of columns.
    pub(in crate::evaluate) fn r_items(&mut self, value: Term, span: Span) -> Option<Vec<Term>> {
        match self.t.head(value) {
            _ if !self.has_vectors() => None,
            Head::Nothing => Some(Vec::new()),
            _ if !self.lenient && self.r.matrices.contains(&value) => {
                Some(self.iterate(self.opaque("the cells of a matrix", span, &[value]), span))
            }
            _ if self.may_be_undropped(value) => Some(self.iterate(self.sure_vector(value, span), span)),
            Head::Text(_) | Head::Format => Some(vec![value]),
            _ if self.is_table(value) => Some(self.columns_of(value, span)),
            _ => (self.is_scalar(value) && self.t.table_of(value).is_none()).then(|| vec![value]),
        }
    }

    /// The items of the parts, one after another.
    pub(super) fn concatenated(&mut self, parts: &[Term], span: Span) -> Vec<Term> {
        let t = self.t;
        let mut items = Vec::new();
        for &part in parts {
            match t.view(part) {
                (Head::Each, [position, inner @ ..]) => items.push(t.each(*position, &self.concatenated(inner, span))),
                (Head::When, &[guard, inner]) => {
                    items.extend(self.concatenated(&[inner], span).into_iter().filter_map(|item| t.when(guard, item)))
                }
                _ if self.is_one_item(part) => items.push(part),
                (Head::If, &[condition, a, b]) if !self.varies_by_row(part) => {
                    let branches = [t.when(condition, a), t.when(t.not(condition), b)];
                    items.extend(self.concatenated(&branches.into_iter().flatten().collect::<Vec<_>>(), span));
                }
                _ if let Some(values) = self.typed_in_values(part) => items.extend(values),
                _ if t.table_of(part).is_some() => {
                    let position = self.position_below(self.height(t.length(part)));
                    items.push(t.each(position, &[t.make(Head::Index, &[part, position])]));
                }
                _ => items.extend(self.iterate(part, span)),
            }
        }
        items
    }

    /// The length of a column is that of its table.
    pub(super) fn height(&self, count: Term) -> Term {
        let t = self.t;
        let (Head::Length, &[vector]) = t.view(count) else { return count };
        let table = t.table_of(vector).unwrap_or(t.base_table(vector));
        t.length(t.at_rows(table, t.placement(vector).rows))
    }

    /// The vector itself, where a sequence holds just its items.
    pub(in crate::evaluate) fn unstacked(&self, items: Term) -> Term {
        let t = self.t;
        if let (Head::Sequence(Array), &[all]) = t.view(items)
            && let (Head::Each, &[position, item]) = t.view(all)
            && let (Head::Index, &[vector, at]) = t.view(item)
            && at == position
            && !t.mentions(vector, position)
            && self.height(t.count(position)) == self.height(t.length(vector))
        {
            return vector;
        }
        let whole = t.items(items).and_then(|all| t.args(*all.first()?).first().copied());
        whole.filter(|&whole| self.typed_in_values(whole).as_deref() == t.items(items)).unwrap_or(items)
    }

    fn combined(&mut self, arguments: &[Given], span: Span) -> Term {
        let (t, parts) = (self.t, values(arguments));
        let is_list = |&part: &Term| matches!(t.head(part), Head::Sequence(List) | Head::Record { .. });
        let present: Vec<Term> = parts.iter().copied().filter(|&part| part != Term::NOTHING).collect();
        if let [only] = present[..]
            && t.is_single(only)
            && !self.is_item_alone(only)
        {
            return only;
        }
        // A list that a loop is filling keeps its kind.
        let is_being_filled = parts
            .first()
            .is_some_and(|&first| *t.head(first) == Head::Sequence(Array) && t.has(first, Contents::OPAQUE));
        let kind = if parts.iter().any(is_list) && !is_being_filled { List } else { Array };
        let vector = t.sequence(kind, &self.concatenated(&parts, span));
        if let Some(sample) = self.typed_in_sample(vector) {
            return sample;
        }
        if kind == Array && self.mixes_texts_and_numbers(vector) {
            return self.opaque("numbers that become texts beside one", span, &[vector]);
        }
        let has_number = t.pieces(vector).is_some_and(|all| all.iter().any(|it| t.sort(it.value).is_number()));
        let vector = if kind == Array && has_number { self.as_numbers(vector) } else { vector };
        if arguments.iter().all(|it| it.name.is_none() && !self.r.names.contains_key(&it.value)) {
            return vector;
        }
        let names: Vec<Term> = arguments.iter().map(|it| t.text(it.name.as_deref().unwrap_or_default())).collect();
        let fit = parts.iter().all(|&part| self.is_one_item(part))
            || self.lenient && t.items(vector).is_some_and(|all| all.len() == parts.len());
        self.give_names(vector, if fit { t.sequence(Array, &names) } else { Term::NOTHING })
    }

    /// Truth values as 1 and 0, which are no mask and not `TRUE`.
    pub(super) fn as_numbers(&self, value: Term) -> Term {
        let t = self.t;
        match t.view(value) {
            _ if self.lenient => value,
            (Head::Sequence(Array), items) => {
                t.sequence(Array, &t.map_items(items, &mut |it| self.as_numbers(it.value)))
            }
            _ if t.sort(value) == Sort::Bool => t.choose(value, Term::ONE, Term::ZERO),
            _ => value,
        }
    }

    pub(in crate::evaluate) fn r_list(&self, arguments: &[Given]) -> Term {
        if arguments.iter().all(|argument| argument.name.is_none()) {
            return self.t.sequence(List, &values(arguments));
        }
        let names: Box<[Name]> = arguments.iter().map(|argument| argument.name.clone().unwrap_or_default()).collect();
        self.t.make(Head::Record { names, positional: arguments.len() }, &values(arguments))
    }

    /// The result of a test, alone or as the only item of a list. Flattening keeps the names of its parts.
    fn sole_result(&self, value: Term) -> Option<Term> {
        match self.t.view(value) {
            (Head::Sequence(List), &[only]) => self.sole_result(only),
            (Head::Record { positional, .. }, parts) => (*positional < parts.len()).then_some(value),
            _ => None,
        }
        .or_else(|| self.own_names(value).iter().any(|name| name == "p.value").then_some(value))
    }

    pub(super) fn mixes_texts_and_numbers(&self, vector: Term) -> bool {
        let t = self.t;
        let items = t.pieces(vector).filter(|_| !self.lenient).unwrap_or_default();
        let (mut has_text, mut has_number) = (false, false);
        t.walk(&items.iter().map(|it| it.value).collect::<Vec<_>>(), |item| {
            let is_choice = *t.head(item) == Head::If && !t.sort(item).is_number();
            has_text |= self.r_kind(item) == Kind::Text;
            has_number |=
                t.sort(item).is_number() && !t.has(item, Contents::TEST) || matches!(t.head(item), Head::Bool(_));
            is_choice
        });
        has_text && has_number
    }

    fn has_inner_vectors(&self, vector: Term) -> bool {
        let is_vector = |item: Term| matches!(self.t.head(item), Head::Sequence(_) | Head::Record { .. });
        self.t.pieces(vector).is_some_and(|items| items.iter().any(|item| is_vector(item.value)))
    }

    /// A matrix is held as its rows or its columns, but R counts and numbers its cells.
    pub(super) fn is_r_matrix(&self, value: Term) -> bool {
        let t = self.t;
        let is_row = |row: &statproof_logic::term::Piece| *t.head(row.value) == Head::Sequence(Array);
        self.r.matrices.contains(&value)
            || matches!(t.head(value), Head::Apply(name) if name == super::frames::SIDE_BY_SIDE)
            || *t.head(value) == Head::Sequence(Array) && t.pieces(value).is_some_and(|rows| rows.iter().any(is_row))
    }

    pub(super) fn r_length(&mut self, value: Term) -> Term {
        let (t, value) = (self.t, self.as_one_vector(value));
        match t.view(value) {
            (Head::Nothing, _) => Term::ZERO,
            (Head::If, _) if !self.is_scalar(value) && t.table_of(value).is_none() => {
                self.each_alternative(value, &mut |this, value| this.r_length(value))
            }
            _ if !self.lenient && self.is_r_matrix(value) => {
                self.opaque("the number of cells", Span::default(), &[value])
            }
            (Head::Text(_) | Head::Format, _) => Term::ONE,
            (Head::Record { positional, .. }, _) if !t.has(value, Contents::TEST) => t.int(*positional as i64),
            (Head::Apply(name), &[mask]) if name == WHICH && t.pieces(mask).is_some() => t.fold(Fold::Sum, mask),
            _ if self.is_table(value) => t.length(self.column_names(value)),
            _ if self.is_scalar(value) && t.table_of(value).is_none() => Term::ONE,
            _ => t.length(value),
        }
    }

    /// Whether a value is this one truth value. No number is, but a parameter that is used as one may be either.
    fn is_exactly(&mut self, wanted: bool, value: Term, span: Span) -> Term {
        let (t, only) = (self.t, self.r_operand(value, span));
        let is_never = |it: Term| {
            matches!(t.head(it), Head::Number(_) | Head::Sum(_) | Head::Length | Head::Range | Head::Sequence(List))
                || matches!(self.r_kind(it), Kind::Null | Kind::Missing | Kind::Text)
                || t.items(it).is_some_and(|all| all.len() != 1)
        };
        let holds = if wanted { t.truth(only) } else { t.not(t.truth(only)) };
        match t.sort(only) {
            _ if is_never(value) || is_never(only) => Term::FALSE,
            _ if !self.is_item_alone(only) || *t.head(only) == Head::If => {
                t.truth(self.apply(if wanted { "r.isTRUE" } else { "r.isFALSE" }, &[only]))
            }
            Sort::Bool => holds,
            _ => t.and(&[holds, t.truth(self.apply("r.is.logical", &[only]))]),
        }
    }

    /// An argument is missing too where it is a parameter of the caller that was not given.
    fn is_absent(&self, value: Term, span: Span) -> Term {
        match self.t.head(value) {
            Head::Opaque(origin) if !self.lenient && origin.what.ends_with("which is not given") => {
                self.t.truth(self.opaque("whether an argument that is passed on is missing", span, &[value]))
            }
            _ => (value == self.library("r..absent")).into(),
        }
    }

    /// The results of a repetition as a vector, or side by side.
    fn simplified(&mut self, list: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let pieces = t.pieces(list)?;
        if pieces.iter().any(|it| self.is_item_alone(it.value) && !self.is_one_item(it.value)) {
            let why = "results that may be vectors; say `length(x) == 1` of a parameter in them";
            return Some(self.opaque(why, span, &[list]));
        }
        let is_there = |item: Term| self.is_of(item, &[Kind::Number, Kind::Text, Kind::Missing, Kind::Other]);
        if !self.lenient && pieces.iter().any(|it| is_there(it.value) != Term::TRUE) {
            return Some(self.opaque("results that stay a list if one is `NULL`", span, &[list]));
        }
        let are_alone = pieces.iter().all(|item| self.is_item_alone(item.value) || t.sort(item.value) == Sort::Unknown);
        let items = t.map_items(t.args(list), &mut |item| {
            t.items(item.value).filter(|one| one.len() == 1).map_or(item.value, |one| one[0])
        });
        let vector = self.named_like(list, t.sequence(Array, &items));
        Some(if are_alone || items != t.args(list) { vector } else { self.side_by_side(list) })
    }

    pub(super) fn vector_function(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let given = values(arguments);
        let has_names = arguments.iter().any(|argument| argument.name.is_some());
        let is_listed = |value: Term| t.pieces(value).is_some();
        Some(match (name, &given[..]) {
            ("c", _) => self.combined(arguments, span),
            ("append", [_, _]) => {
                let parts: Vec<Given> =
                    self.in_order(arguments, &["x", "values"])?.into_iter().map(Given::from).collect();
                self.combined(&parts, span)
            }
            (".selector", &[label]) if !self.lenient && t.sort(label).is_number() => return None,
            (".selector", &[label])
                if self.lenient
                    && let Some(flag) = self.flag_as_text(label) =>
            {
                t.choose(flag, t.text("TRUE"), t.text("FALSE"))
            }
            (".selector", &[label]) => label,
            ("isTRUE" | "isFALSE", &[value]) if self.lenient => {
                let holds = t.truth(self.r_operand(value, span));
                if name == "isTRUE" { holds } else { t.not(holds) }
            }
            ("isTRUE" | "isFALSE", &[value]) => {
                self.each_alternative(value, &mut |this, value| this.is_exactly(name == "isTRUE", value, span))
            }
            ("is.na", [Term::NOTHING]) if !self.lenient => t.sequence(Array, &[]),
            ("is.na", &[value]) if !self.lenient && self.is_scalar(value) && t.table_of(value).is_none() => t
                .on_branches(value, &|it| match t.head(it) {
                    _ if self.r_kind(it) == Kind::Missing => Term::TRUE,
                    Head::Number(_) | Head::Bool(_) | Head::Text(_) => Term::FALSE,
                    _ => t.truth(self.apply("isnan", &[it])),
                }),
            ("sum" | "prod" | "any" | "all" | "min" | "max", [Term::NOTHING]) if !self.lenient => {
                self.call_listed(&format!("r.{name}"), vec![t.sequence(Array, &[]).into()], span)
            }
            ("list", _) => self.r_list(arguments),
            ("min" | "max" | "sum" | "any" | "all", [_, _, ..]) => {
                // The least of all the items is the least of each part's least, however long the parts are.
                let is_extreme = matches!(name, "min" | "max")
                    && given.iter().any(|&part| part != given[0])
                    && given.iter().all(|part| self.is_item_alone(*part) && !self.r.several.contains(part));
                let all = if is_extreme { t.sequence(Array, &given) } else { self.combined(arguments, span) };
                self.call_listed(&format!("r.{name}"), vec![all.into()], span)
            }
            ("unlist", &[list])
                if self.lenient
                    && let Some(result) = self.sole_result(list) =>
            {
                result
            }
            ("unlist", &[list]) if is_listed(list) || matches!(t.head(list), Head::Record { .. }) => {
                let mut flat = t.sequence(Array, &self.iterate(list, span));
                for _ in 0..2 {
                    flat = t.sequence(Array, &self.concatenated(t.args(flat), span));
                }
                (self.lenient || !self.has_inner_vectors(flat)).then_some(())?;
                self.named_like(list, flat)
            }
            (".simplified", &[list]) => self.simplified(list, span)?,
            ("simplify2array", &[list]) => {
                let (vector, is_empty) = (self.simplified(list, span)?, t.equal(t.length(list), Term::ZERO));
                // With no results it stays a list, which R cannot compute with.
                let may_stay = self.ordinary.is_unit && !self.specifying && t.pieces(vector).is_some();
                match may_stay && !self.follows(t.not(is_empty)) {
                    true => t.choose(is_empty, t.sequence(List, &[]), vector),
                    false => vector,
                }
            }
            ("compact", &[list]) if is_listed(list) => {
                let present = |value: Term| t.not(t.on_branches(value, &|it| (it == Term::NOTHING).into()));
                t.rebuild(
                    t.head(list),
                    &t.map_items(t.args(list), &mut |item| t.make(Head::When, &[present(item.value), item.value])),
                )
            }
            ("unlist" | "as.vector" | "as.list", &[value]) if !self.lenient && self.is_r_matrix(value) => return None,
            ("unname" | "as.numeric" | "as.double", &[value]) if !self.lenient && self.is_table(value) => return None,
            ("unname" | "as.numeric" | "as.double", &[list])
                if !self.lenient
                    && let (Head::Record { positional, .. }, parts) = t.view(list) =>
            {
                let bare = (*positional == parts.len()).then(|| t.sequence(List, parts))?;
                self.vector_function(name, &[bare.into()], span)?
            }
            // The labels of a factor, without its levels.
            ("as.vector", &[value]) if !self.lenient && self.was_factor(value) => return None,
            ("unname" | "as.vector", &[value]) => self.renamed(value),
            ("as.list", &[vector]) if self.is_one_column(vector) => {
                let list = t.sequence(List, &self.iterate(vector, span));
                self.named_like(vector, list)
            }
            ("unlist" | "as.list" | "droplevels", &[value]) => self.named_like(value, value),
            ("as.numeric" | "as.double", &[value]) if !self.was_factor(value) => match t.view(value) {
                (Head::Sequence(List), items) => t.sequence(Array, items),
                (Head::Text(text), _) => t.number(Number::parse(text)?),
                _ if self.lenient => value,
                // Texts that are no numerals all become `NA`.
                _ if t.pieces(value).is_some_and(|all| all.iter().any(|it| t.as_text(it.value).is_some())) => {
                    return None;
                }
                _ => {
                    self.narrow_levels(value);
                    self.renamed(self.as_numbers(value))
                }
            },
            (".combinations", &[items, size]) => {
                let kind =
                    if matches!(t.head(items), Head::Sequence(List) | Head::Record { .. }) { List } else { Array };
                let items = self.iterate(items, span);
                let chosen = self.combinations(&items, usize::try_from(t.as_int(size)?).ok()?)?;
                t.sequence(List, &t.map_items(&chosen, &mut |some| t.sequence(kind, t.args(some.value))))
            }
            ("length", &[value]) => self.r_length(value),
            ("choose", &[n, k]) if t.as_int(k) == Some(2) => t.divide(t.multiply(n, t.subtract(n, Term::ONE)), k),
            ("is.null", &[value]) if t.items(value) == Some(&[]) => {
                t.truth(self.opaque("whether an empty vector is `NULL`", span, &[]))
            }
            ("is.null", &[value]) => t.equal(value, Term::NOTHING),
            (".is_absent", &[value]) => t.on_branches(value, &|it| self.is_absent(it, span)),
            (".may_be_omitted", &[value]) => t.on_branches(value, &|it| match t.head(it) {
                Head::Symbol(_) if !self.lenient => {
                    t.truth(self.opaque("whether a caller gives this argument", span, &[it]))
                }
                _ => Term::FALSE,
            }),
            // Rounding for display does not stop a value from being followed, where nothing is proved of it.
            ("signif" | "format" | "formatC" | "format.pval", &[value, ..]) if self.lenient => value,
            ("ifelse", &[condition, yes, no]) if !has_names && t.table_of(condition).is_some() => {
                let labels = self.choice_of_labels(&given, span);
                labels
                    .unwrap_or_else(|| self.keeping_missing(&[condition], t.choose(t.truth(condition), yes, no), span))
            }
            _ => return None,
        })
    }
}
