//! Data frames and matrices.

use statproof_catalogue::relocated;
use statproof_core::SequenceKind::{Array, List};
use statproof_core::{Span, Word};
use statproof_logic::term::{Contents, Head, Tabular, Term};

use crate::evaluate::calls::values;
use crate::evaluate::{Evaluator, Given, ObligationKind};

/// `[vectors]`: the matrix that has them as its columns.
pub(super) const SIDE_BY_SIDE: &str = "side by side";
/// A table with the rows of another, and some of its columns.
const SOME_COLUMNS: &str = "some columns";

impl Evaluator<'_> {
    /// `rbind` keeps its rows as a sequence, which a loop can extend. Anything else reads them as one table.
    pub(super) fn stacked_rows(&mut self, value: Term, reader: &str) -> Term {
        let t = self.t;
        let are_tables = *t.head(value) == Head::Sequence(Array)
            && t.has(value, Contents::TABLE)
            && t.pieces(value).is_some_and(|rows| rows.iter().all(|row| self.listed_columns(row.value).is_some()));
        if are_tables && !matches!(reader, "rbind" | "bind_rows") {
            let table = self.stacked(value).unwrap_or(value);
            // Rows that were made as tibbles are no longer told from others here.
            self.r.tibbles.extend((!self.r.tibbles.is_empty()).then_some(table));
            table
        } else {
            value
        }
    }

    /// A column or a part of a list whose items are tables is a list of them, and not their rows stacked.
    pub(super) fn as_list_of_tables(&self, column: Term) -> Term {
        if self.holds_tables(column) { self.t.sequence(List, self.t.args(column)) } else { column }
    }

    pub(super) fn holds_tables(&self, column: Term) -> bool {
        let t = self.t;
        !self.lenient
            && t.has(column, Contents::TABLE)
            && t.pieces(column).is_some_and(|cells| cells.iter().any(|cell| self.is_table(cell.value)))
    }

    pub(super) fn side_by_side(&self, vectors: Term) -> Term {
        let t = self.t;
        let is_line = |value: Term| matches!(t.head(value), Head::Sequence(_) | Head::Record { .. });
        let are_lines = t.pieces(vectors).is_some_and(|all| all.iter().all(|item| is_line(item.value)));
        if are_lines { self.apply(SIDE_BY_SIDE, &[vectors]) } else { vectors }
    }

    /// Columns keep their identity, so the table stands for itself; only a loop over its names sees too many.
    /// Columns that a loop picks tell its rounds apart, and so are not forgotten.
    pub(super) fn some_columns(&mut self, table: Term, how: &[Term], span: Span) -> Term {
        let varies = |&at: &Term| self.t.has(at, Contents::VARIABLE) && !matches!(self.t.head(at), Head::Sequence(_));
        if self.lenient && (self.repetitions.is_empty() || !how.iter().any(varies)) {
            table
        } else {
            self.reshaped(table, Term::NOTHING, SOME_COLUMNS, how, span)
        }
    }

    pub(super) fn with_columns_moved(
        &mut self,
        table: Term,
        names: Term,
        anchor: Term,
        after: Term,
        span: Span,
    ) -> Option<Term> {
        let t = self.t;
        let Some(columns) = self.listed_columns(table) else {
            // No position of such a table is known. One more column tells its names from those that it had.
            let mark = t.text(&format!("the columns moved at {}", span.start));
            return self.may_be_table(table).then(|| t.with_column(table, mark, Term::NOTHING));
        };
        let place = |&column: &Term| match t.as_int(column) {
            Some(at) => usize::try_from(at - 1).ok().filter(|&at| at < columns.len()),
            None => columns.iter().position(|it| it.0 == column),
        };
        let moved: Vec<usize> = t.items(names).unwrap_or(&[names]).iter().map(place).collect::<Option<_>>()?;
        let order = relocated(columns.len(), &moved, place(&anchor)? + usize::from(after == Term::TRUE));
        let changed = self.listed_table(&order.into_iter().map(|at| columns[at]).collect::<Vec<_>>());
        self.r.tibbles.extend(self.r.tibbles.contains(&table).then_some(changed));
        Some(changed)
    }

    /// The result of a test, or a list, with each named part as a column.
    pub(super) fn record_as_table(&mut self, record: Term) -> Option<Term> {
        let t = self.t;
        let (Head::Record { names, .. }, parts) = t.view(record) else { return None };
        let is_one_test = self
            .own_names(record)
            .iter()
            .zip(parts)
            .any(|(name, &p)| name == "p.value" && matches!(t.head(p), Head::PValue(..)));
        let cell =
            |value: Term| if is_one_test && t.pieces(value).is_none() { t.sequence(Array, &[value]) } else { value };
        let column = |name: &str, value| Given { name: Some(name.into()), value: cell(value) };
        // A test is one row, with a column for each end of its interval.
        let columns = |(name, &value): (&statproof_core::Name, &Term)| match (name.as_str(), t.items(value)) {
            ("conf.int", Some(&[low, high])) => vec![column("conf.low", low), column("conf.high", high)],
            ("" | "conf.int", _) => Vec::new(),
            _ => vec![column(name, value)],
        };
        self.frame(&names.iter().zip(parts).flat_map(columns).collect::<Vec<_>>())
    }

    /// A part without a name gives its own columns, and a single value is repeated beside the others.
    pub(super) fn frame(&mut self, parts: &[Given]) -> Option<Term> {
        let t = self.t;
        let mut columns: Vec<(Term, Term)> = Vec::new();
        for Given { name, value } in parts {
            let table = if matches!(t.head(*value), Head::Record { .. }) && name.is_none() {
                self.record_as_table(*value)?
            } else {
                *value
            };
            let label = || self.labels.get(value).cloned().unwrap_or_else(|| format!("V{}", columns.len() + 1).into());
            match self.listed_columns(table) {
                Some(own) if name.is_none() => columns.extend(own),
                _ if self.is_table(table) && name.is_none() || !t.is_single(table) => return None,
                _ => columns.push((t.text(&name.clone().unwrap_or_else(label)), *value)),
            }
        }
        let is_one = |value: Term| t.items(value).is_some_and(|items| items.len() == 1);
        let long = columns.iter().map(|column| column.1).find(|&value| t.pieces(value).is_some() && !is_one(value));
        let is_recycled = |value: Term| {
            t.items(value).zip(long.and_then(|it| t.items(it))).is_some_and(|(own, first)| own.len() != first.len())
        };
        if !self.lenient && columns.iter().any(|column| !is_one(column.1) && is_recycled(column.1)) {
            return None;
        }
        let has_vector =
            columns.iter().any(|column| t.table_of(column.1).is_some() || self.samples.contains(&column.1));
        // In plain code, values that are not followed are taken for cells only beside a result or a nested table.
        let is_guessed = self.lenient && columns.iter().any(|it| t.has(it.1, Contents::TEST) || self.is_table(it.1));
        let is_open = |value: Term| t.pieces(value).is_none() && !self.is_one_item(value);
        let has_vector = has_vector || !is_guessed && columns.iter().any(|column| is_open(column.1));
        for (_, value) in &mut columns {
            let alone = if is_one(*value) { t.args(*value)[0] } else { *value };
            let is_cell =
                is_one(*value) || self.is_item_alone(alone) || !has_vector && t.pieces(alone).is_none() && self.lenient;
            *value = match long {
                Some(long) if is_cell && self.is_item_alone(alone) => {
                    t.sequence(Array, &t.map_items(t.args(long), &mut |_| alone))
                }
                None if is_cell && !has_vector => t.sequence(Array, &[alone]),
                _ => self.beside(None, *value),
            };
        }
        Some(self.listed_table(&columns))
    }

    /// A column that is shorter than another is repeated, which makes it no sample.
    pub(super) fn require_no_recycling(&mut self, columns: &[Term], span: Span) {
        let t = self.t;
        let is_data = |x: Term| !self.is_table(x) && (self.samples.contains(&x) || t.table_of(x).is_some());
        let is_long =
            |x: Term| is_data(x) || *t.head(x) == Head::Range || t.pieces(x).is_some() && t.length(x) != Term::ONE;
        let Some(&sample) = columns.iter().find(|&&x| !self.lenient && is_data(x)) else { return };
        let height = |x: Term| self.height(t.length(x));
        let fits = |&x: &Term| {
            let paired = if is_data(x) { t.make(Head::Statement(Word::Paired), &[sample, x]) } else { Term::FALSE };
            t.or(&[t.equal(height(x), height(sample)), paired])
        };
        let alike: Vec<Term> = columns.iter().filter(|&&x| is_long(x)).map(fits).collect();
        self.require_safe(ObligationKind::Recycling, t.and(&alike), span);
    }

    pub(super) fn bound_rows(&mut self, parts: &[Term]) -> Option<Term> {
        let t = self.t;
        let mut rows = Vec::new();
        for &part in parts {
            let is_rows = |this: &Self| {
                t.pieces(part).is_some_and(|all| {
                    all.iter().all(|row| {
                        !this.is_item_alone(row.value)
                            || t.has(row.value, Contents::OPAQUE) && matches!(t.head(row.value), Head::Index)
                    })
                })
            };
            match t.view(part) {
                (Head::Nothing, _) => {}
                (Head::Each, [position, inner @ ..]) => rows.push(t.each(*position, t.args(self.bound_rows(inner)?))),
                (Head::When, &[guard, inner]) => {
                    rows.extend(t.args(self.bound_rows(&[inner])?).iter().filter_map(|&row| t.when(guard, row)))
                }
                (Head::If, &[condition, a, b]) if t.table_of(part).is_none() && !self.is_item_alone(part) => {
                    let branches: Vec<Term> =
                        [t.when(condition, a), t.when(t.not(condition), b)].into_iter().flatten().collect();
                    rows.extend(t.args(self.bound_rows(&branches)?));
                }
                (Head::Sequence(List), inner) if is_rows(self) => rows.extend(t.args(self.bound_rows(inner)?)),
                (Head::Sequence(Array), inner) if is_rows(self) => rows.extend(inner),
                (Head::Record { .. }, _) => rows.push(self.record_as_table(part)?),
                (Head::Sequence(_), _) if let Some(row) = self.named_row(part) => rows.push(row),
                (Head::Sequence(_), _) => rows.push(part),
                _ if let Some(table) = self.with_cells_listed(part) => rows.push(table),
                _ if self.listed_columns(part).is_some() || self.is_one_item(part) => rows.push(part),
                _ => return None,
            }
        }
        Some(t.sequence(Array, &rows))
    }

    /// Bound rows after `map_dfr` or the like has put a column of labels first. plyr does so only for items with names.
    pub(super) fn with_id_column(&mut self, given: &[Term], span: Span) -> Term {
        let t = self.t;
        let &[rows, name, ref items @ ..] = given else { return self.opaque("these bound rows", span, given) };
        let is_bare = |&list: &Term| {
            matches!(t.head(list), Head::Range | Head::Table(Tabular::Levels))
                || t.pieces(list).is_some() && self.kept_names(list).is_none()
        };
        if self.lenient || [Term::NOTHING, Term::FALSE].contains(&name) || items.iter().any(is_bare) {
            return rows;
        }
        let table = self.stacked_rows(rows, "");
        let is_named = |&list: &Term| matches!(t.head(list), Head::Record { .. }) || self.given_names(list).is_some();
        let is_sure = t.as_text(name).is_some() && items.iter().all(is_named);
        match self.led_by_labels(table, name, span).filter(|_| is_sure) {
            Some(labelled) => labelled,
            None if self.listed_columns(table).is_none() && t.pieces(table).is_none() => {
                self.reshaped(table, Term::NOTHING, "with an id", &[name], span)
            }
            None => self.opaque("rows that may be led by a column of labels", span, &[table]),
        }
    }

    /// A table that has been given the column `new` as a copy of `old`, with that one in its place instead.
    fn with_column_renamed(&mut self, table: Term, new: Term, old: Term) -> Term {
        let Some(mut columns) = self.listed_columns(table).filter(|_| new != old) else {
            // What is stated of a sample must not be found under its old name.
            let is_sample = new != old && self.samples.contains(&self.t.placement(self.column_of(table, old)).values);
            return if is_sample { self.t.with_column(table, old, Term::NOTHING) } else { table };
        };
        columns.retain(|column| column.0 != new);
        let Some(renamed) = columns.iter_mut().find(|column| column.0 == old) else { return table };
        renamed.0 = new;
        let changed = self.listed_table(&columns);
        self.r.tibbles.extend(self.r.tibbles.contains(&table).then_some(changed));
        changed
    }

    /// An empty table stands for no rows, but `bind_rows` keeps its columns, in their order. So the rows that may
    /// extend one must have just those.
    fn are_as_declared(&self, rows: Term) -> bool {
        let t = self.t;
        let tables = t.pieces(rows).unwrap_or_default().into_iter().filter_map(|row| self.listed_columns(row.value));
        let mut names = tables.map(|columns| columns.iter().map(|column| column.0).collect::<Vec<_>>());
        let declared = || self.r.declared_columns.iter().filter(|names| !names.is_empty());
        self.lenient || names.all(|own| declared().all(|names| *names == own))
    }

    /// A table of one sample and of labels for it, with each column as a run of cells.
    fn with_cells_listed(&mut self, table: Term) -> Option<Term> {
        let (t, mut columns) = (self.t, self.listed_columns(table)?);
        let is_label = |column: Term| t.as_text(column).is_some() || t.as_number(column).is_some();
        let mut samples = columns.iter().map(|column| column.1).filter(|&column| !is_label(column));
        let (Some(sample), None) = (samples.next(), samples.next()) else { return None };
        (self.samples.contains(&sample) || t.table_of(sample).is_some()).then_some(())?;
        let cells = self.concatenated(&[sample], Span::default());
        for (_, column) in &mut columns {
            *column = t.sequence(
                Array,
                &t.map_items(&cells, &mut |cell| if *column == sample { cell.value } else { *column }),
            );
        }
        Some(self.listed_table(&columns))
    }

    /// In plain code, a vector of results with names is a row with those columns.
    fn named_row(&self, vector: Term) -> Option<Term> {
        let t = self.t;
        let names = t.items(self.given_names(vector).filter(|_| self.lenient && t.has(vector, Contents::TEST))?)?;
        let column = |(&name, &cell): (&Term, &Term)| (name, t.sequence(Array, &[cell]));
        Some(self.listed_table(&names.iter().zip(t.items(vector)?).map(column).collect::<Vec<_>>()))
    }

    /// The rows of a matrix whose cells are all listed.
    fn typed_matrix(&self, arguments: &[Given]) -> Option<Term> {
        let t = self.t;
        let given = self.in_order(arguments, &["data", "nrow", "ncol", "byrow", "dimnames"])?;
        let cells = t.items(given[0]).filter(|cells| cells.iter().all(|&cell| t.as_number(cell).is_some()))?;
        let size = |at: usize| usize::try_from(t.as_int(given[at])?).ok().filter(|&size| size > 0);
        let height = size(1).or_else(|| Some(cells.len() / size(2)?)).filter(|&height| height > 1)?;
        let width = size(2).unwrap_or(cells.len() / height);
        let cell = |i: usize, j: usize| cells[if given[3] == Term::TRUE { i * width + j } else { j * height + i }];
        let row = |i: usize| t.sequence(Array, &(0..width).map(|j| cell(i, j)).collect::<Vec<_>>());
        (height * width == cells.len()).then(|| t.sequence(Array, &(0..height).map(row).collect::<Vec<_>>()))
    }

    fn with_column_names(&mut self, table: Term, names: Term) -> Option<Term> {
        let t = self.t;
        let Some(columns) = self.listed_columns(table) else { return self.make_table(table, names) };
        let names = t.items(names).filter(|names| names.len() == columns.len())?;
        Some(self.listed_table(&names.iter().zip(columns).map(|(&name, column)| (name, column.1)).collect::<Vec<_>>()))
    }

    pub(super) fn frame_function(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let given = values(arguments);
        let first = given.first().copied().unwrap_or(Term::NOTHING);
        let is_frame = self.is_table(first);
        let of_results = t.has(first, Contents::TEST);
        Some(match (name, &given[..]) {
            // A table without rows is there to be extended.
            ("data.frame" | "tibble" | "data.table", _) if given.iter().all(|&part| t.items(part) == Some(&[])) => {
                self.r.declared_columns.push(arguments.iter().flat_map(|it| &it.name).map(|it| t.text(it)).collect());
                t.sequence(Array, &[])
            }
            ("as.data.frame" | "as_tibble" | "as.data.table" | "data.frame" | "as.matrix" | "setDT", [_])
                if arguments[0].name.is_none()
                    && (!self.is_item_alone(first) || !of_results)
                    && (name == "as.matrix" || !self.is_one_column(first))
                    && (name != "as.data.frame" || t.pieces(first).is_none()) =>
            {
                // A parameter that is not seen to be a table may be a vector, and then becomes one column.
                let may_be_vector = !self.lenient && matches!(t.head(first), Head::Symbol(_)) && !self.is_table(first);
                if may_be_vector {
                    self.apply("r.data.frame", &[first])
                } else {
                    self.record_as_table(first).unwrap_or(first)
                }
            }
            // Each item of a list is a column.
            ("as.data.frame", [_]) if !self.lenient && *t.head(first) == Head::Sequence(List) => {
                return None;
            }
            ("data.frame" | "tibble" | "data.table" | "cbind" | "bind_cols" | "as.data.frame", [_, more @ ..]) => {
                self.require_no_recycling(&given, span);
                if is_frame && self.listed_columns(first).is_none() {
                    let add = |table, part: &Given| match part.name.as_ref().or(self.labels.get(&part.value)) {
                        // A second column of a name does not hide the first.
                        Some(name)
                            if self.lenient || !self.r.columns.contains(&(t.base_table(table), t.text(name))) =>
                        {
                            self.with_column(table, t.text(name), part.value, span)
                        }
                        _ => self.reshaped(table, Term::NOTHING, name, more, span),
                    };
                    return Some(arguments[1..].iter().fold(first, add));
                }
                let is_matrix =
                    t.pieces(first).is_some_and(|rows| rows.iter().any(|row| t.pieces(row.value).is_some()));
                let table = if is_matrix && more.is_empty() { first } else { self.frame(arguments)? };
                self.listed_columns(table).and_then(|columns| self.typed_in_table(&columns)).unwrap_or(table)
            }
            ("rbind" | "bind_rows", _) => {
                match self.bound_rows(&given).filter(|&rows| name == "rbind" || self.are_as_declared(rows)) {
                    Some(rows) => rows,
                    None => self.reshaped(t.tuple(&given), Term::NOTHING, name, &[], span),
                }
            }
            (".wider", &[_, ids, ..])
                if !self.lenient
                    && !of_results
                    && let Some(keys @ [_, ..]) = t.items(ids) =>
            {
                self.reshaped(first, t.tuple(keys), "pivot_wider", &given[1..], span)
            }
            ("t", _)
                if let (Head::Apply(own), &[lines]) = t.view(first)
                    && own == SIDE_BY_SIDE =>
            {
                self.bound_rows(t.args(lines))?
            }
            ("t" | "scale", [_]) if self.may_be_table(first) && !of_results => {
                self.reshaped(first, Term::NOTHING, name, &[], span)
            }
            ("names" | ".labels", [_]) if is_frame || name == "names" && self.may_be_table(first) => {
                self.as_vector(self.column_names(first))
            }
            (".renamed", &[table, new, old]) => self.with_column_renamed(table, new, old),
            ("colnames", [_]) => self.as_vector(self.column_names(first)),
            ("nrow" | "ncol" | "dim", [_]) if self.has_no_rows(first) => return None,
            ("ncol", _)
                if let (Head::Apply(own), &[lines]) = t.view(first)
                    && own == SIDE_BY_SIDE =>
            {
                t.length(lines)
            }
            ("ncol", [_]) => self.number_of_columns(first)?,
            ("NROW", [_]) if self.has_no_rows(first) => self.r_length(first),
            ("nrow" | "NROW", [_]) => self.number_of_rows(first)?,
            ("dim", [_]) => {
                let sizes = [self.number_of_rows(first), self.number_of_columns(first)];
                t.sequence(
                    Array,
                    &sizes.map(|size| size.unwrap_or_else(|| self.opaque("a size of this table", span, &[first]))),
                )
            }
            ("colnames<-", &[_, names]) | ("names<-" | "setNames", &[_, names]) if is_frame || name == "colnames<-" => {
                match self.with_column_names(first, names) {
                    Some(table) => table,
                    None if self.lenient && (of_results || t.pieces(first).is_some()) => first,
                    None => self.reshaped(first, Term::NOTHING, name, &[names], span),
                }
            }
            ("rownames<-" | "row.names<-" | "dimnames<-", [_, _]) => first,
            ("matrix", _) if self.lenient => self.typed_matrix(arguments)?,
            ("as.table", [_]) if self.lenient => first,
            ("prop.table" | "proportions", [_, ..]) => {
                self.apply(name, &[first, t.make(Head::Construct("normalize".into()), &[t.tuple(&given[1..])])])
            }
            _ => return None,
        })
    }

    /// Whether a table that is made of this value alone has it as its only column.
    pub(super) fn is_one_column(&self, value: Term) -> bool {
        let t = self.t;
        let is_levels = !self.lenient && t.as_tabular(Tabular::Levels, value).is_some();
        is_levels || self.has_no_rows(value) && *t.head(value) != Head::Sequence(List)
    }

    fn as_vector(&self, names: Term) -> Term {
        self.t.items(names).map_or(names, |names| self.t.sequence(Array, names))
    }
}
