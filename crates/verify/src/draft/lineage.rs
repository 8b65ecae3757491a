//! The vectors and tables through which a sample's values have come.

use rustc_hash::FxHashSet;
use statproof_catalogue::{converts_each_item, converts_items, edits_rows, last_name};
use statproof_core::is_among;
use statproof_logic::term::{Contents, Head, Piece, Sort, Tabular, Term, Terms};

use crate::evaluate::{COUNTED_FROM_ONE, HOLDS, STORES};

/// Beside those that the catalogue lists, these give rows of their first argument.
const PASS_ROWS_ON: &str = "DataFrame Series abs as.data.frame as.vector as_tibble assign copy descending drop flip \
    full_join head iloc inner_join join left_join loc melt merge na.omit nlargest nsmallest pivot_longer relabel rename \
    reset_index rev reversed select set_index slice_head slice_max slice_min slice_tail sort_index sort_values tail \
    to_list to_numpy tolist top_n tuple ungroup unlist";
const JOINS: &str = "append bind_rows concat concatenate hstack r_ rbind rbindlist vstack";

/// The value, and all that it takes values from. Neither a summary nor an unknown function is looked into.
pub fn lineage(t: &Terms, value: Term) -> Vec<Term> {
    follow(value, |step| parents(t, step))
}

/// The same within one table: it ends at the columns that the table came with.
pub fn measures(t: &Terms, value: Term) -> Vec<Term> {
    let picks_rows = |at: &Term| *t.head(*at) == Head::Slice || t.sort(*at) == Sort::Bool || is_by_place(t, *at);
    follow(value, |step| match t.view(step) {
        _ if let Some(values) = computed(t, step) => vec![values],
        _ if column_name(t, step).is_some() => Vec::new(),
        // Any other index may name a column.
        (Head::Index | Head::Table(Tabular::Column), [_, at @ ..]) if !at.iter().all(picks_rows) => Vec::new(),
        (Head::Sequence(_), _) => {
            let whole = |item: &Piece| match t.view(item.value) {
                (Head::Index, &[whole, at]) if item.positions.contains(&at) => Some(whole),
                _ => None,
            };
            parents(t, step).into_iter().chain(t.pieces(step).iter().flatten().filter_map(whole)).collect()
        }
        _ => parents(t, step),
    })
}

pub fn follow(start: Term, next: impl Fn(Term) -> Vec<Term>) -> Vec<Term> {
    let (mut all, mut seen, mut at) = (vec![start], FxHashSet::from_iter([start]), 0);
    while let Some(&step) = all.get(at) {
        all.extend(next(step).into_iter().filter(|&it| seen.insert(it)));
        at += 1;
    }
    all
}

fn parents(t: &Terms, value: Term) -> Vec<Term> {
    if let Some(parts) = joined(t, value) {
        return parts;
    }
    match t.view(value) {
        (Head::Table(Tabular::Column), &[table, _]) => computed(t, value).into_iter().chain([table]).collect(),
        (
            Head::Table(Tabular::Rows | Tabular::Assigned | Tabular::Grouped) | Head::Field(_) | Head::Index,
            [whole, ..],
        ) => {
            vec![*whole]
        }
        (Head::If, [_, branches @ ..]) => branches.to_vec(),
        (Head::Sequence(_), _) => {
            let items = t.pieces(value).into_iter().flatten().filter(|item| !item.positions.is_empty());
            items.map(|item| item.value).collect()
        }
        (Head::Opaque(_), &[mark, whole, ..]) if t.as_text(mark) == Some(STORES) => vec![whole],
        _ if let Some(call) = Call::of(t, value) => {
            call.subject.filter(|_| call.passes_rows_on()).into_iter().collect()
        }
        _ => t.itemwise_leaves(value).into_iter().filter(|&leaf| t.has(leaf, Contents::VARIABLE)).collect(),
    }
}

/// The vectors or tables that this one holds end to end.
pub fn joined(t: &Terms, value: Term) -> Option<Vec<Term>> {
    // R's table of rows that are not followed is a list of all that went into it.
    if let (Head::Field(_), &[table]) = t.view(value) {
        return t.items(table).map(<[Term]>::to_vec);
    }
    let call = Call::of(t, value).filter(|call| is_among(JOINS, call.name))?;
    let is_side_by_side =
        call.option(t, "axis").is_some_and(|axis| axis == Term::ONE || t.as_text(axis) == Some("columns"));
    let first = call.subject.filter(|_| !is_side_by_side)?;
    Some(match t.pieces(first).filter(|_| call.name != "append") {
        // What a loop adds without changing it is there many times.
        Some(all) => all
            .iter()
            .flat_map(|it| {
                let is_same = it.positions.iter().any(|&at| !t.mentions(t.tuple(&[it.value, it.guard]), at));
                vec![it.value; 1 + usize::from(is_same)]
            })
            .collect(),
        None => [first].into_iter().chain(call.given.first().copied()).collect(),
    })
}

/// What a column was set to, where that is not followed row by row.
pub fn computed(t: &Terms, column: Term) -> Option<Term> {
    let &[values, _, _] = t.items(t.as_tabular(Tabular::Column, column)?[1])? else { return None };
    Some(values)
}

pub fn column_name(t: &Terms, value: Term) -> Option<&str> {
    match t.view(value) {
        (Head::Field(name), _) => Some(name.as_str()).filter(|name| !is_among("values loc iloc", name)),
        (Head::Table(Tabular::Column) | Head::Index, &[_, name]) => t.as_text(name),
        _ => None,
    }
}

/// The index by which this value was taken from another, unless it is known to be a name.
pub fn positions(t: &Terms, value: Term) -> Option<Term> {
    match t.view(value) {
        (Head::Index, &[_, at, ..]) => Some(at),
        // A vector that was read is indexed like a table.
        (Head::Table(Tabular::Column), &[_, at]) => is_by_place(t, at).then_some(at),
        (Head::Table(Tabular::Rows), &[_, condition, _]) => {
            t.conjuncts(condition).into_iter().find_map(|part| crate::plain::index_of(t, part))
        }
        _ => None,
    }
}

/// Whether an index is seen to be a list of positions.
fn is_by_place(t: &Terms, at: Term) -> bool {
    let gives_positions = |call: Call| call.is_draw || is_among("argsort order where which nonzero", call.name);
    !t.sort(at).is_number() && lineage(t, at).into_iter().filter_map(|step| Call::of(t, step)).any(gives_positions)
}

/// A call of a library function, in whichever form the evaluator keeps it.
pub struct Call<'a> {
    pub path: &'a str,
    pub name: &'a str,
    /// What it works on.
    pub subject: Option<Term>,
    /// Its other arguments, of which the named ones may have lost their names.
    pub given: Vec<Term>,
    /// Whether it draws at random. The evaluator keeps no name for such a function.
    pub is_draw: bool,
}

impl<'a> Call<'a> {
    pub fn of(t: &'a Terms, value: Term) -> Option<Self> {
        let (head, mut parts) = (t.head(value), t.args(value).to_vec());
        let is_draw = matches!(head, Head::Observation(_));
        let path = if is_draw { "" } else { t.function_behind(value)? };
        if let (Head::Table(_), &[table, _, how, ..]) = (head, &parts[..]) {
            parts = [&[table], t.args(how)].concat();
        }
        // A method has its positional arguments as a tuple, a flag, and then a mapping of the named ones.
        if let &[subject, positional, _, named] = &parts[..]
            && *t.head(named) == Head::Mapping
        {
            parts = [&[subject], t.args(positional), &[named]].concat();
        }
        let is_generator = |it: Term| is_draw && matches!(t.view(it), (Head::Observation(_), [] | [_]));
        let is_function =
            |it: Term| matches!(t.view(it), (Head::Opaque(callee), []) if callee.function() == Some(path));
        let mut parts =
            parts.into_iter().skip_while(|&it| t.as_text(it) == Some(HOLDS) || is_generator(it) || is_function(it));
        Some(Self { path, name: last_name(path), subject: parts.next(), given: parts.collect(), is_draw })
    }

    pub fn option(&self, t: &Terms, name: &str) -> Option<Term> {
        self.given.iter().find_map(|&it| match t.view(it) {
            (Head::Construct(own), &[value]) => (own == name).then_some(value),
            (Head::Mapping, entries) => entries.chunks(2).find(|it| t.as_text(it[0]) == Some(name)).map(|it| it[1]),
            _ => None,
        })
    }

    fn passes_rows_on(&self) -> bool {
        self.is_draw && !self.given.is_empty()
            || self.path == COUNTED_FROM_ONE
            || is_among(PASS_ROWS_ON, self.name)
            || converts_items(self.path)
            || converts_each_item(self.name)
            || edits_rows(self.path)
    }
}
