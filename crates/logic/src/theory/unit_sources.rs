//! What becomes of a table with a `unit` in steps that are not followed: where its rows may turn up again, and whether
//! its id still names the unit.

use rustc_hash::FxHashSet;
use statproof_catalogue::{converts_each_item, last_name};
use statproof_core::{Word, is_among};

use super::Scope;
use crate::term::{Contents, Head, Origin, Tabular, Term};
use crate::trace::Outlet;

/// Functions with no row in the catalogue that choose, order or convert rows, and write no column from another.
const KEEP_IDS: &str = "arrange astype clean_names collect convert_dtypes copy distinct drop_duplicates drop_na \
    dropna droplevels fill filter group_by infer_objects na.omit query relocate replace_na slice slice_head \
    slice_max slice_min slice_tail subset type.convert type_convert ungroup";
/// These write only the columns that they name.
const WRITE_NAMED: &str =
    "colnames<- dimnames<- insert named names<- recode relabel rename separate set_names setNames with_columns";
const FILE_OPTIONS: &str = "file filepath_or_buffer fname input io path source";
/// Options whose value is the name of a new column.
const NEW_NAMES: &str = "name names value_name var_name";
/// Methods of texts. A table counts as changed by them, as by any method that is not known, but keeps its ids.
const READ_TEXTS: &str = "capitalize contains endswith extract len lstrip match rstrip split startswith title zfill";

impl Scope<'_> {
    fn has_unit(&self, table: Term, id: Term) -> bool {
        self.stated_of_units(Word::Unit).any(|args| self.theory.terms.base_table(args[0]) == table && args[1] == id)
    }

    /// Whether the sample is read, or given by unknown code, where the declared table's rows may have got to.
    pub(super) fn may_come_back(&self, sample: Term, declared: Term, id: Term) -> bool {
        let t = self.theory.terms;
        let (mut pending, mut seen) = (vec![sample], FxHashSet::default());
        while let Some(part) = pending.pop() {
            let is_fetched = |origin: &Origin| {
                // A call that is given no table gets its rows from somewhere else.
                let is_later = part > declared || matches!(t.head(declared), Head::Symbol(_));
                let is_query = origin.function().is_some_and(|name| name.contains("sql"));
                is_later && (is_query || !t.args(part).iter().any(|&it| t.has(it, Contents::TABLE)))
                    || self.was_let_out(declared, origin, part)
            };
            match t.view(part) {
                _ if !seen.insert(part) || self.has_unit(part, id) => {}
                (Head::Table(Tabular::Read), &[read]) => {
                    if matches!(t.head(read), Head::Observation(origin)
                        if self.was_let_out(declared, origin, read) || self.may_be_exported(declared, origin, read))
                        || self.file_of(part).is_some_and(|file| self.file_of(declared) == Some(file))
                    {
                        return true;
                    }
                }
                (Head::Opaque(origin), _) if origin.is_unknown_call && t.before_edit(part).is_none() => {
                    if !t.mentions(part, declared) && is_fetched(origin) {
                        return true;
                    }
                    pending.extend(t.args(part));
                }
                (Head::Returned(origin, _), _) if !t.mentions(part, declared) && is_fetched(origin) => return true,
                (Head::Table(Tabular::Column), &[whole, computed]) => {
                    pending.push(whole);
                    pending.extend(t.items(computed).and_then(<[Term]>::first));
                }
                (Head::Table(Tabular::Rows), &[whole, ..]) => pending.push(whole),
                (_, parts) => pending.extend(parts),
            }
        }
        false
    }

    /// Whether something made from the table went to a file or to unknown code before this value was made.
    fn was_let_out(&self, declared: Term, origin: &Origin, value: Term) -> bool {
        let (t, file) = (self.theory.terms, self.file_of(declared));
        let holds_rows = |part: Term| part == declared || file.is_some() && self.file_of(part) == file;
        self.outlets_before(origin, value).any(|it| t.any_part(it.values, holds_rows))
    }

    /// Whether, before this file was read, code that is not followed could find the table or was told of its file.
    fn may_be_exported(&self, declared: Term, origin: &Origin, read: Term) -> bool {
        let t = self.theory.terms;
        let reads = t.find(&[declared], Contents::TABLE, |head| *head == Head::Table(Tabular::Read));
        let serial = |&table: &Term| if let Head::Observation(it) = t.head(t.args(table)[0]) { it.serial } else { 0 };
        let since = reads.iter().map(serial).min().unwrap_or(0);
        let files: Vec<Term> = reads.iter().filter_map(|&table| self.file_of(table)?.first().copied()).collect();
        let finds_it = |it: &Outlet| it.serial > since || files.iter().any(|&file| t.mentions(it.values, file));
        !t.mentions(declared, read) && self.outlets_before(origin, read).any(|it| it.is_code && finds_it(it))
    }

    fn outlets_before(&self, origin: &Origin, value: Term) -> impl Iterator<Item = &Outlet> {
        let t = self.theory.terms;
        let is_repeated = t.args(value).iter().any(|&it| matches!(t.head(it), Head::Position(_)));
        self.theory.trace.let_out.iter().filter(move |it| it.serial < origin.serial || is_repeated)
    }

    /// The ids of the units that other code with a contract may have written to a file from which the sample is read.
    pub(super) fn units_written_elsewhere(&self, sample: Term) -> Vec<Term> {
        let t = self.theory.terms;
        let holds = |&&(file, id): &&(Term, Term)| {
            let is_read = |&table: &Term| {
                let given = self.file_of(table).unwrap_or_default();
                !self.has_unit(table, id) && given.iter().any(|&it| t.mentions(it, self.bare_path(file)))
            };
            t.find(&[sample], Contents::TABLE, |head| *head == Head::Table(Tabular::Read)).iter().any(is_read)
        };
        self.theory.trace.files_with_units.iter().filter(holds).map(|it| it.1).collect()
    }

    fn bare_path(&self, file: Term) -> Term {
        let t = self.theory.terms;
        t.as_text(file).map_or(file, |path| t.text(path.trim_start_matches("./")))
    }

    /// What tells the source of a table that was read. A workbook or a database holds several tables.
    fn file_of(&self, table: Term) -> Option<Vec<Term>> {
        let t = self.theory.terms;
        let (Head::Observation(reader), given) = t.view(t.as_tabular(Tabular::Read, table)?[0]) else { return None };
        let names_a_file = |option: Term| t.as_text(option).is_some_and(|it| is_among(FILE_OPTIONS, it));
        let named = || Some(&t.args(*given.get(1)?).chunks(2).find(|entry| names_a_file(entry[0]))?[1]);
        // R's options come among the others, without their names.
        let is_path = |it: &&Term| t.as_text(**it).is_some_and(|text| text.len() > 1 && text.contains('.'));
        let listed = t.items(*given.first()?)?;
        let file = self.bare_path(*named().or(listed.iter().find(is_path)).or(listed.first())?);
        let holds_several = ["xl", "excel", "sql", "hdf", "import"].iter().any(|it| reader.what.contains(it));
        Some(if holds_several { given.to_vec() } else { vec![file] })
    }

    /// Whether rows of one unit of the declared table still agree in this table's column of that name.
    pub(super) fn keeps_id(&self, table: Term, declared: Term, id: Term) -> bool {
        let t = self.theory.terms;
        let (mut pending, mut seen) = (vec![t.column(table, id)], FxHashSet::default());
        while let Some(part) = pending.pop() {
            match t.view(part) {
                _ if !seen.insert(part) => {}
                (Head::Text(_) | Head::Number(_) | Head::Bool(_) | Head::Nothing | Head::Library(_), _) => {}
                (Head::Table(Tabular::Column), &[_, computed]) if let Some(&[values, _, _]) = t.items(computed) => {
                    pending.push(values)
                }
                (Head::Sequence(_), &[rows]) if let (Head::Each, &[_, item]) = t.view(rows) => pending.push(item),
                (Head::Index, &[whole, at]) if matches!(t.head(at), Head::Position(_)) => pending.push(whole),
                (Head::Table(Tabular::Column), &[whole, name])
                    if self.has_unit(whole, id) || !t.mentions(whole, declared) =>
                {
                    if name != id {
                        return false;
                    }
                }
                (Head::Table(Tabular::Column), &[whole, name])
                    if let Some(&[columns]) = t.as_tabular(Tabular::Listed, whole) =>
                {
                    let Some(entry) = t.args(columns).chunks(2).find(|entry| entry[0] == name) else { return false };
                    pending.push(entry[1]);
                }
                (Head::Table(Tabular::Column), &[whole, name]) => {
                    let Some(inputs) = self.inputs_that_keep(whole, name) else { return false };
                    let derived = inputs.into_iter().filter(|&it| t.mentions(it, declared));
                    pending.extend(derived.map(|input| t.column(input, name)));
                }
                (Head::Table(Tabular::Rows) | Head::Index, &[whole, ..]) if t.table_of(part).is_some() => {
                    pending.push(whole)
                }
                (Head::Construct(_) | Head::Format, parts) => pending.extend(parts),
                (Head::Field(name) | Head::Apply(name), &[whole]) if name == "str" => pending.push(whole),
                // In pandas this one subtracts.
                _ if t.function_behind(part) == Some("method.sub") => return false,
                (_, parts) if t.function_behind(part).is_some_and(|path| converts_each_item(last_name(path))) => {
                    // The function itself, its levels and its options are the same for every row.
                    let is_data = |&&it: &&Term| t.has(it, Contents::TABLE) || t.itemwise_leaves(it) != [it];
                    let is_option = |&it: &Term| {
                        matches!(t.view(it), (Head::Opaque(_), []))
                            || !is_among("paste paste0 sprintf", t.function_behind(part).map_or("", last_name))
                    };
                    pending.extend(parts.iter().filter(|it| is_data(it) || !is_option(it)));
                }
                _ if t.itemwise_leaves(part) != [part] => pending.extend(t.itemwise_leaves(part)),
                _ => return false,
            }
        }
        true
    }

    /// Whether an edit since the table was reduced may have made one level of several, in a key besides the unit.
    pub(super) fn may_merge_keys(&self, table: Term, keys: &[Term], id: Term) -> bool {
        let t = self.theory.terms;
        let merges = |step: Term| {
            let keeps_levels = |&it: &Term| {
                let name =
                    if let Head::Library(path) = t.head(it) { Some(path.as_str()) } else { t.function_behind(it) };
                name.is_some_and(|name| is_among("character factor", last_name(name)))
            };
            let is_lossy = match t.view(step) {
                (Head::Table(Tabular::Reshaped), &[_, _, how, ..]) => t.args(how) == [Term::FALSE],
                (_, given) => {
                    t.function_behind(step).is_some_and(|name| last_name(name).starts_with("mutate_"))
                        && !given.last().is_some_and(keeps_levels)
                }
            };
            keys.iter().any(|&key| key != id && (is_lossy || self.inputs_that_keep(step, key).is_none()))
        };
        std::iter::once(table).chain(t.edits_of(table)).filter(|&step| t.before_edit(step).is_some()).any(merges)
    }

    /// The tables from which a step takes this column as it is; `None` where it may write the column.
    fn inputs_that_keep(&self, step: Term, name: Term) -> Option<Vec<Term>> {
        let t = self.theory.terms;
        let function = t.function_behind(step).map_or("", last_name);
        let flat = |parts: &[Term]| -> Vec<Term> {
            let parts = parts.iter().flat_map(|it| t.items(*it).unwrap_or(std::slice::from_ref(it)));
            let unnamed = parts.map(|&it| if let (Head::Construct(_), &[value]) = t.view(it) { value } else { it });
            unnamed.filter(|&it| t.table_of(it).is_none()).collect()
        };
        let writes = |given: &[Term]| {
            let names_it = |&it: &Term| {
                let mut found = false;
                t.walk(&[it], |part| {
                    found |= part == name || function == "recode" && part == Term::TRUE;
                    found |= matches!(t.head(part), Head::Closure(_));
                    !matches!(t.head(part), Head::Table(_))
                });
                found
            };
            let is_new_name = |entry: &[Term]| t.as_text(entry[0]).is_some_and(|it| is_among(NEW_NAMES, it));
            let sets_it = |&it: &Term| match t.view(it) {
                (Head::Construct(own), _) => t.as_text(name) == Some(own),
                (Head::Mapping, options) => options.chunks(2).any(|it| is_new_name(it) && it.get(1) == Some(&name)),
                _ => false,
            };
            is_among("gather longer pivot_longer", function) && given.iter().rev().take(2).any(|&it| it == name)
                || given.iter().any(sets_it)
                || is_among(WRITE_NAMED, function) && given.iter().any(names_it)
        };
        match t.view(step) {
            (Head::Table(Tabular::Reshaped), &[source, _, how, ..]) => {
                let is_joined = function == "merge" || function.ends_with("_join");
                let others = if is_joined { t.args(how) } else { &[] };
                (!writes(t.args(how))).then(|| [flat(&[source]), flat(others)].concat())
            }
            (Head::If, &[_, a, b]) => Some(vec![a, b]),
            (Head::Index | Head::Table(Tabular::Column), &[whole, ..]) => Some(vec![whole]),
            (Head::Apply(_) | Head::Observation(_), given) => (!writes(given)).then(|| flat(given)),
            (Head::Opaque(origin), &[_, whole, _, ref keys @ ..]) if origin.what.ends_with("changed in place here") => {
                let is_missing = |&key: &Term| {
                    t.as_tabular(Tabular::Present, t.not(key)).is_some()
                        || t.function_behind(key).is_some_and(|path| path.ends_with("is.na"))
                };
                let are_others = |&key: &Term| {
                    let names = t.items(key).unwrap_or(std::slice::from_ref(&key));
                    !names.is_empty() && names.iter().all(|&it| t.as_text(it).is_some() && it != name)
                };
                keys.last().is_some_and(|key| is_missing(key) || are_others(key)).then(|| vec![whole])
            }
            (Head::Opaque(_), given) => {
                let converts = |&it: &Term| match t.view(it) {
                    (Head::Library(path), _) => converts_each_item(last_name(path)),
                    (Head::Opaque(origin), []) => origin.function().is_some_and(converts_each_item),
                    _ => false,
                };
                let keeps = is_among(KEEP_IDS, function)
                    || is_among(WRITE_NAMED, function) && !writes(given)
                    || is_among("mutate_all mutate_at mutate_if", function) && given.last().is_some_and(converts)
                    || given.len() == 1 && (converts_each_item(function) || is_among(READ_TEXTS, function));
                keeps.then(|| flat(given))
            }
            _ => None,
        }
    }
}
