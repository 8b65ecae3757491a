//! How the samples of two tests are related, read from where they came from.

use statproof_logic::term::{Contents, DROP_MISSING, Head, Tabular, Term, Terms};

use super::provenance::{is_call, is_listed};
use crate::evaluate::without_absolute;

/// They give the same observations in another container, or without the missing ones.
const SAME_VALUES: &str = "list dropna to_numpy tolist to_list astype array asarray Series copy ravel flatten squeeze \
    values reset_index reindex to_numeric na.omit as.numeric";
const CONVERSIONS: &str = "to_datetime str strip lower upper title replace fillna Categorical as.Date as.character as.integer trimws tolower toupper";
const JOINS: &str = "concatenate concat append hstack vstack r_ Add c rbind bind_rows";

/// The sample without conversions.
pub fn bare(t: &Terms, sample: Term) -> Term {
    match t.view(sample) {
        (Head::Apply(path), [inner, ..]) if is_listed(SAME_VALUES, path) => bare(t, *inner),
        (Head::Field(name), &[inner]) if name == "values" => bare(t, inner),
        (Head::Index, &[matrix, rows, at]) if t.args(rows) == [Term::NOTHING; 3] => {
            let columns = t.as_tabular(Tabular::Listed, bare(t, matrix)).map(|listed| t.args(listed[0]));
            let picked = || columns?.get(2 * usize::try_from(t.as_int(at)?).ok()? + 1).copied();
            picked().unwrap_or(sample)
        }
        // `b.loc[a.index]` only lines the values up.
        (Head::Index, &[rows, labels]) if matches!(t.head(labels), Head::Apply(name) if name == "index") => {
            t.args(rows).first().filter(|_| matches!(t.head(rows), Head::Apply(_))).map_or(sample, |&it| bare(t, it))
        }
        _ => sample,
    }
}

/// The samples of a test without conversions, in no particular order.
pub fn sample_set(t: &Terms, test: Term) -> Vec<Term> {
    let mut samples: Vec<Term> = t.samples(test).iter().map(|&sample| bare(t, sample)).collect();
    samples.sort_unstable();
    samples
}

/// The name of what the program uses without making it, such as one of R's own data sets or a bare column.
pub fn unbound_name(t: &Terms, value: Term) -> Option<&str> {
    let Head::Opaque(origin) = t.head(value) else { return None };
    origin.what.split('`').nth(1)
}

/// The column that another was made from by cleaning its values or changing their type.
fn converted(t: &Terms, values: Term) -> Option<Term> {
    let assigned = *t.items(t.as_tabular(Tabular::Column, values)?[1])?.first()?;
    let inner = |&step: &Term| {
        let name = match t.head(step) {
            Head::Apply(name) | Head::Field(name) => name,
            _ => unbound_name(t, step)?,
        };
        let converts = is_listed(CONVERSIONS, name) || is_listed(SAME_VALUES, name) || recoding(t, values).is_some();
        t.args(step).iter().copied().find(|&part| t.has(part, Contents::TABLE)).filter(|_| converts)
    };
    let is_column = |&step: &Term| t.as_tabular(Tabular::Column, t.split_rows(step).0).is_some();
    std::iter::successors(inner(&assigned), inner).find(is_column)
}

/// The name of a column, or of the one that it was converted from.
pub fn name_of(t: &Terms, values: Term) -> Option<&str> {
    let values = t.split_rows(values).0;
    t.as_text(t.as_tabular(Tabular::Column, values)?[1]).or_else(|| name_of(t, converted(t, values)?))
}

/// The rows that a condition keeps by their numbers, or by anything else that is not followed.
pub fn index_of(t: &Terms, condition: Term) -> Option<Term> {
    let (Head::Truth, &[flags]) = t.view(condition) else { return None };
    let &[index] = t.items(t.as_tabular(Tabular::Column, flags)?[1])? else { return None };
    Some(index)
}

/// For a column whose values were replaced by way of a mapping, the old column and the mapping.
pub fn recoding(t: &Terms, values: Term) -> Option<(Term, Term)> {
    let &[assigned, Term::TRUE, _] = t.items(t.as_tabular(Tabular::Column, values)?[1])? else { return None };
    let (Head::Apply(_), &[old, mapping]) = t.view(assigned) else { return None };
    (*t.head(mapping) == Head::Mapping).then_some((old, mapping))
}

/// The table of which this is a whole column, and the column's name or position.
pub fn column(t: &Terms, sample: Term) -> Option<(Term, Term)> {
    let placed = t.placement(sample);
    if let Some(&[table, name]) = t.as_tabular(Tabular::Column, placed.values) {
        let name = converted(t, placed.values).and_then(|old| column(t, old)).map_or(name, |old| old.1);
        return Some((t.at_rows(table, placed.rows), name));
    }
    match t.view(sample) {
        (Head::Field(name), &[inner]) if name == "values" => column(t, inner),
        (Head::Apply(path), [inner, ..]) if path != DROP_MISSING && is_listed(SAME_VALUES, path) => column(t, *inner),
        (Head::Field(name), &[table]) => Some((table, t.text(name))),
        (Head::Index, &[table, name]) if t.as_text(name).is_some() => Some((table, name)),
        (Head::Index, &[table, rows, name]) if t.as_text(name).is_some() => Some((t.tuple(&[table, rows]), name)),
        _ => None,
    }
}

/// The column whose levels tell two samples of one column apart, with its name and those levels.
pub fn splitting<'t>(t: &'t Terms, samples: &[Term]) -> Option<(Term, &'t str, [&'t str; 2])> {
    let &[a, b] = samples else { return None };
    let (a, b) = (t.placement(a), t.placement(b));
    let columns = t.columns_in(&[a.rows.condition]);
    columns.into_iter().filter(|_| a.values == b.values).find_map(|labels| {
        let levels = [t.pinned(a.rows.condition, labels)?, t.pinned(b.rows.condition, labels)?];
        let name = name_of(t, labels).filter(|_| levels[0] != levels[1])?;
        Some((labels, name, levels.map(|level| t.as_text(level).unwrap_or_default())))
    })
}

/// The files, arguments, draws and typed-in numbers that the values are made from.
pub fn roots(t: &Terms, values: &[Term]) -> Vec<Term> {
    let mut roots = Vec::new();
    t.walk(values, |part| {
        let has_source = t
            .args(part)
            .iter()
            .any(|&inner| !matches!(t.head(inner), Head::Position(_)) && t.has(inner, Contents::VARIABLE));
        let is_root = match t.view(part) {
            (Head::Position(_), _) => return false,
            (Head::Symbol(_) | Head::Observation(_) | Head::Library(_), _) => true,
            (Head::Opaque(_) | Head::Apply(_), _) => !has_source,
            (Head::Sequence(_), items) => items.len() > 2 && items.iter().all(|&item| t.as_number(item).is_some()),
            _ => false,
        };
        roots.extend(is_root.then_some(part));
        !is_root
    });
    roots
}

pub fn share_data(t: &Terms, a: &[Term], b: &[Term]) -> bool {
    let others = roots(t, b);
    roots(t, a).iter().any(|root| others.contains(root))
}

/// The one constant that was changed to paste `b` from `a`, if there is just one.
pub fn single_change(t: &Terms, a: Term, b: Term) -> Option<(Term, Term)> {
    let (mut change, mut pending, mut steps) = (None, vec![(a, b)], 0);
    while let Some((a, b)) = pending.pop() {
        steps += 1;
        let changed = match (t.view(a), t.view(b)) {
            _ if a == b => continue,
            _ if steps > 400 => return None,
            ((Head::Text(_), _), (Head::Text(_), _)) | ((Head::Number(_), _), (Head::Number(_), _)) => (a, b),
            ((Head::Field(x), &[p]), (Head::Field(y), &[q])) if x != y => {
                pending.push((p, q));
                (t.text(x), t.text(y))
            }
            ((Head::Sum(x), xs), (Head::Sum(y), ys)) if xs == ys && x[..xs.len()] == y[..ys.len()] => {
                (t.number(x[xs.len()].clone()), t.number(y[ys.len()].clone()))
            }
            // These order their parts by age.
            ((Head::Equal | Head::And, &[p, q]), (other, &[r, s]))
                if t.head(a) == other
                    && (p == s
                        || q == r
                        || t.head(p) != t.head(r) && t.as_text(p).is_some() != t.as_text(r).is_some()) =>
            {
                pending.extend([(p, s), (q, r)]);
                continue;
            }
            // Each call of an unknown function, and each use of an unknown name, gives a value of its own.
            ((Head::Opaque(x), xs), (Head::Opaque(y), ys))
                if x.what == y.what && x.what.starts_with('`') && xs.len() == ys.len() =>
            {
                pending.extend(xs.iter().copied().zip(ys.iter().copied()));
                continue;
            }
            ((x, xs), (y, ys)) if x == y && xs.len() == ys.len() && !xs.is_empty() => {
                pending.extend(xs.iter().copied().zip(ys.iter().copied()));
                continue;
            }
            _ => return None,
        };
        (*change.get_or_insert(changed) == changed).then_some(())?;
    }
    change
}

/// Whether a value is the first rows of something, or the rows up to a bound, where `moves` holds of the bound.
pub fn is_prefix(t: &Terms, sample: Term, moves: &dyn Fn(Term) -> bool) -> bool {
    let mut found = false;
    t.walk(&[sample], |part| {
        found |= match t.view(part) {
            // `[:-k]` shrinks, as in a lag.
            (Head::Slice, &[Term::NOTHING | Term::ZERO, stop, _]) => {
                !matches!(t.view(stop), (Head::Sum(by), [_]) if by[0].is_negative()) && moves(stop)
            }
            (Head::Apply(path), [_, count, ..]) if is_listed("head", path) => moves(*count),
            (Head::Index, &[whole, at]) => is_call(t, whole, "cumsum") && moves(at),
            (Head::Not, &[bound]) | (Head::Positive, &[bound]) => {
                let inner = if *t.head(part) == Head::Not { t.args(bound).first().copied() } else { Some(bound) };
                inner.is_some_and(|inner| mentions_time(t, inner) && moves(inner))
            }
            _ => false,
        };
        !found && !matches!(t.head(part), Head::Position(_))
    });
    found
}

/// Whether rows are bounded from below and from above, and `moves` holds of both bounds.
pub fn is_window(t: &Terms, sample: Term, moves: &dyn Fn(Term) -> bool) -> bool {
    let side = |condition: Term| {
        let (is_strict, bound) = match t.view(condition) {
            (Head::Not, &[bound]) => (false, bound),
            _ => (true, condition),
        };
        let (Head::Positive, &[gap]) = t.view(bound) else { return None };
        let addends = t.linear(gap).addends;
        let (_, sign) = addends.iter().find(|addend| is_time(t, addend.0)).filter(|_| moves(gap))?;
        Some(sign.is_positive() == is_strict)
    };
    let mut sides = Vec::new();
    t.walk(&[sample], |part| {
        sides.extend(side(part));
        !matches!(t.head(part), Head::Position(_) | Head::Not | Head::Positive)
    });
    sides.contains(&true) && sides.contains(&false)
}

fn is_time(t: &Terms, values: Term) -> bool {
    column(t, values).and_then(|(_, name)| t.as_text(name)).is_some_and(super::wording::names_time)
}

/// Whether a bound on rows is about when they were observed.
fn mentions_time(t: &Terms, bound: Term) -> bool {
    matches!(t.head(bound), Head::Sum(_)) && t.args(bound).iter().any(|&addend| is_time(t, addend))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Same,
    /// The later test has the earlier one's observations and more.
    More,
    /// The later samples are made from the earlier ones.
    Altered,
    /// Other parts of the same data.
    Sibling,
    Unrelated,
}

pub fn relation(t: &Terms, earlier: Term, later: Term) -> Relation {
    let (before, after) = (sample_set(t, earlier), sample_set(t, later));
    if before == after {
        Relation::Same
    } else if has_more(t, &before, &after) {
        Relation::More
    } else if after.iter().all(|&new| before.iter().any(|&old| t.mentions(new, old) || is_part(t, new, old))) {
        Relation::Altered
    } else if share_data(t, &before, &after) {
        Relation::Sibling
    } else {
        Relation::Unrelated
    }
}

/// Whether the later samples hold the earlier ones' observations and more.
pub fn has_more(t: &Terms, before: &[Term], after: &[Term]) -> bool {
    let table = |sample: Term| t.table_of(sample).map(|table| t.base_table(table));
    let has_more_rows = |new: Term| match table(new).and_then(|table| t.as_tabular(Tabular::Reshaped, table)) {
        Some(&[joined, _, how, ..]) if is_call(t, how, JOINS) => {
            t.args(joined).len() > 1
                && before.iter().filter_map(|&old| table(old)).any(|old| t.args(joined).contains(&old))
        }
        _ => false,
    };
    let extends = |new: Term| match t.view(new) {
        (Head::Apply(path), _) => is_listed(JOINS, path) && before.iter().any(|&old| t.mentions(new, old)),
        (Head::Table(Tabular::Reshaped), &[joined, _, how, ..]) => {
            is_call(t, how, JOINS) && before.iter().any(|&old| t.mentions(joined, old))
        }
        (Head::Index, &[joins, first, _, ..]) if matches!(t.head(joins), Head::Library(path) if is_listed(JOINS, path)) => {
            before.contains(&first)
        }
        (Head::Sum(_), parts) => parts.len() > 1 && parts.iter().any(|&part| before.contains(&bare(t, part))),
        (Head::Sequence(_), items) => before
            .iter()
            .any(|&old| t.pieces(old).is_some() && items.len() > t.args(old).len() && items.starts_with(t.args(old))),
        _ => false,
    };
    let lengths = |samples: &[Term]| {
        let bounds = std::cell::RefCell::new(Vec::new());
        let note = |bound: Term| {
            // Cutting two samples to the shorter one's length is no look at the first rows.
            let aligns = *t.head(bound) == Head::Least && t.args(bound).iter().all(|&it| *t.head(it) == Head::Length);
            bounds.borrow_mut().extend((bound != Term::NOTHING && !aligns).then_some(bound));
            false
        };
        samples.iter().for_each(|&sample| _ = is_prefix(t, sample, &note));
        let mut bounds = bounds.into_inner();
        bounds.sort_unstable();
        bounds.dedup();
        bounds
    };
    let (earlier, later) = (lengths(before), lengths(after));
    let is_whole_of_cut = || after.iter().all(|&new| before.iter().any(|&old| t.mentions(old, new)));
    after.iter().any(|&new| extends(new) || has_more_rows(new))
        || !earlier.is_empty()
            && earlier != later
            && share_data(t, before, after)
            && (!later.is_empty() || is_whole_of_cut())
}

/// Whether `part` is some of the rows of the column `whole`.
pub fn is_part(t: &Terms, part: Term, whole: Term) -> bool {
    let (part, whole) = (t.placement(part), t.placement(whole));
    part.values == whole.values && t.narrows(part.rows, whole.rows)
}

/// The same where a formula splits the rows, and so finds the levels anew in each part.
pub fn is_subgroup(t: &Terms, part: Term, whole: Term) -> bool {
    let (part, whole) = (t.placement(part), t.placement(whole));
    let (own, shared) = (t.columns_in(&[part.rows.condition]), t.columns_in(&[whole.rows.condition]));
    let stays = |&condition: &Term| {
        t.conjuncts(part.rows.condition).contains(&condition)
            || t.any_part(condition, |it| *t.head(it) == Head::Table(Tabular::Levels))
    };
    part.values == whole.values
        && own.len() > shared.len()
        && shared.iter().all(|column| own.contains(column))
        && t.conjuncts(whole.rows.condition).iter().all(stays)
}

/// Whether the values of `old` chose which observations are in `new`.
pub fn is_trimmed(t: &Terms, new: Term, old: Term) -> bool {
    if !is_part(t, new, old) && !t.mentions(new, old) {
        return false;
    }
    let is_capped =
        matches!(t.head(new), Head::Least | Head::Greatest) && t.args(new).iter().all(|&it| t.mentions(it, old));
    if is_capped && without_absolute(t, new).is_none()
        || unbound_name(t, new).is_some_and(|name| is_listed("winsorize Winsorize", name))
    {
        return true;
    }
    let mut found = false;
    let measured = |value: Term| column(t, value).map(|(_, name)| name);
    let measure = measured(old);
    let is_measure = |part: Term| part == old || measure.is_some() && measured(part) == measure;
    t.walk(&[new], |part| {
        if *t.head(part) == Head::Positive && !t.mentions(old, part) {
            t.walk(&[part], |inner| {
                found |= is_measure(inner);
                !found && !matches!(t.head(inner), Head::Test(_))
            });
        }
        !found && part != old
    });
    found
}

/// Whether `new` is `old` with some values blanked for their size, or with the rows that are named outliers removed.
pub fn is_cleaned(t: &Terms, new: Term, old: Term) -> bool {
    let (new, old) = (t.placement(new), t.placement(old));
    let blanks = |part: Term| match t.view(part) {
        (Head::If, &[condition, then, otherwise]) => {
            [then, otherwise]
                .iter()
                .any(|&it| super::missing::is_nan(t, it) || matches!(t.head(it), Head::Library(path) if path == "r.NA"))
                && t.any_part(condition, |it| *t.head(it) == Head::Positive && t.mentions(it, old.values))
        }
        _ => false,
    };
    let finds_outliers = |part: Term| {
        unbound_name(t, part).is_some_and(|name| name.contains("outlier"))
            && t.table_of(old.values).is_some_and(|table| t.mentions(part, table))
    };
    let name = |values: Term| column(t, values).map(|column| column.1);
    new.values != old.values
        && (new.rows == old.rows && t.any_part(new.values, blanks) && !t.any_part(old.values, blanks)
            || name(new.values) == name(old.values) && t.any_part(new.values, finds_outliers))
}

/// Whether typed-in values are others with a few left out.
pub fn is_typed_part(t: &Terms, new: Term, old: Term) -> bool {
    let (Some(new), Some(old)) = (t.items(new), t.items(old)) else { return false };
    let mut rest = old.iter();
    let is_varied = new.iter().any(|&value| t.as_number(value).is_some() && !matches!(value, Term::ZERO | Term::ONE));
    is_varied
        && new.len() > 3
        && (old.len() * 2 / 3..old.len()).contains(&new.len())
        && new.iter().all(|value| rest.any(|it| it == value))
}
