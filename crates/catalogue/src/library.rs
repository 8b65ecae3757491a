//! Looks up a dotted path.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use statproof_core::{Name, ParamKind};

use statproof_core::{Expr, ExprKind};

use crate::rows::{PREFIXED, ROWS};
use crate::{Literal, Operation, PROCEDURES, Procedure, Spelling, Test, routes, tests};

/// A library function that is no test.
#[derive(Debug)]
pub struct Row {
    pub paths: &'static [&'static str],
    /// In Python's notation: `name`, `name=default`, `*rest`, `**rest`, and `*` before those given by name only. A
    /// call with any other argument is not this operation.
    pub signature: &'static str,
    pub operation: Operation,
}

/// A name, how it is given, and its default.
pub type RowParam = (&'static str, ParamKind, Option<Literal>);

impl Row {
    /// The parameters of [`Row::signature`], with their defaults. R's `...` may stand for `*rest`.
    pub fn params(&self) -> Rc<[RowParam]> {
        thread_local! {
            static READ: RefCell<FxHashMap<*const str, Rc<[RowParam]>>> = RefCell::default();
        }
        READ.with_borrow_mut(|read| read.entry(self.signature).or_insert_with(|| self.read_signature().into()).clone())
    }

    /// Whether every call fits the signature.
    pub fn takes_anything(&self) -> bool {
        matches!(self.signature, "*arguments, **options" | "...")
    }

    fn read_signature(&self) -> Vec<RowParam> {
        let mut kind = ParamKind::Either;
        let mut params = Vec::new();
        for text in self.signature.split(',').map(str::trim).filter(|text| !text.is_empty()) {
            if let Some(name) = text.strip_prefix("**") {
                params.push((name, ParamKind::NamedRest, None));
            } else if let Some(name) = text.strip_prefix('*').or((text == "...").then_some(text)) {
                params.extend((!name.is_empty()).then_some((name, ParamKind::Rest, None)));
                kind = ParamKind::ByName;
            } else if let Some((name, default)) = text.split_once('=') {
                params.push((name, kind, Some(literal(default))));
            } else {
                params.push((text, kind, None));
            }
        }
        params
    }
}

fn literal(text: &'static str) -> Literal {
    match text {
        "None" | "NULL" => Literal::Nothing,
        "True" | "TRUE" => Literal::Bool(true),
        "False" | "FALSE" => Literal::Bool(false),
        _ if text.starts_with(['"', '\'']) => Literal::Text(text.trim_matches(['"', '\''])),
        _ => Literal::Number(text),
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Entry {
    Test(&'static Test, &'static Spelling),
    Procedure(&'static Procedure, &'static Spelling),
    Function(&'static Row),
}

/// Every entry with its paths, in order of precedence.
pub fn entries() -> impl Iterator<Item = (&'static [&'static str], Entry)> {
    let tests = tests()
        .flat_map(|test| test.spellings.iter().map(move |spelling| (spelling.paths, Entry::Test(test, spelling))));
    let procedures = PROCEDURES.iter().flat_map(|entry| {
        entry.spellings.iter().map(|spelling| (spelling.paths, Entry::Procedure(&entry.procedure, spelling)))
    });
    let rows = ROWS.iter().copied().flatten().map(|row| (row.paths, Entry::Function(row)));
    tests.chain(procedures).chain(rows)
}

/// Entries that share a path are chained, so that building the index allocates twice and not once for each path.
struct Index {
    last: FxHashMap<&'static str, usize>,
    chains: Vec<(Entry, Option<usize>)>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let size = entries().map(|(paths, _)| paths.len()).sum();
    let mut last = FxHashMap::with_capacity_and_hasher(size, Default::default());
    let mut chains = Vec::with_capacity(size);
    for (paths, entry) in entries() {
        for &path in paths {
            chains.push((entry, last.insert(path, chains.len())));
        }
    }
    Index { last, chains }
});

/// The path of a module's member.
pub fn member(module: &str, name: &str) -> Name {
    let mut path = Name::with_capacity(module.len() + name.len() + 1);
    path.extend([module, ".", name]);
    path
}

/// The last name of a path. R's names hold dots.
pub fn last_name(path: &str) -> &str {
    path.strip_prefix("r.")
        .unwrap_or_else(|| &path[path.bytes().rposition(|byte| byte == b'.').map_or(0, |at| at + 1)..])
}

/// The name of what is called, without its module or its object.
pub fn callee_name(callee: &Expr) -> Option<&str> {
    match &callee.kind {
        ExprKind::Var(name) | ExprKind::Field(_, name) => Some(name),
        ExprKind::Library(path) => Some(last_name(path)),
        _ => None,
    }
}

/// Whether a function joins vectors end to end.
pub fn joins_vectors(path: &str) -> bool {
    lookup(path).iter().any(|entry| matches!(entry, Entry::Function(row) if row.operation == Operation::Join))
}

/// Whether a function gives an item for each item of its first argument, or for most.
pub fn converts_items(path: &str) -> bool {
    let names = "Divide Multiply acos add apply array asarray asin astype atan ave bfill boxcox coalesce cummean \
        cumsum diff div dropna ffill fillna flatten interpolate jitter lag lead list mask mul pow rank \
        rankdata ravel replace replace_na reshape rollapply rollmean sample scale sort sorted sub to_numeric \
        where zscore";
    statproof_core::is_among(names, last_name(path))
}

/// Whether a function of this name gives equal items for equal items, wherever they stand.
pub fn converts_each_item(name: &str) -> bool {
    let names = "astype character double droplevels factor fct_rev gsub integer lower numeric paste paste0 relevel \
        sprintf str_squish str_to_lower str_to_upper str_trim strip sub substr to_numeric tolower toupper trimws upper";
    statproof_core::is_among(names, name.strip_prefix("as.").unwrap_or(name))
}

/// Whether a function gives one value for a whole vector.
pub fn reduces_items(path: &str) -> bool {
    let names = "IQR all any average cor count first last len length mad max mean median min n_distinct nanmean \
        nanmedian nrow nth nunique prod sd sem size std sum trim_mean var weighted.mean";
    statproof_core::is_among(names, last_name(path))
}

/// Whether a function gives the rows of its table with their columns changed.
pub fn edits_rows(path: &str) -> bool {
    let names = "astype clean_names convert_dtypes eval fill infer_objects insert mutate mutate_all mutate_at \
        mutate_if pop recode relocate rename_with replace_na separate type.convert type_convert unite update";
    statproof_core::is_among(names, last_name(path))
}

/// The entries with this path, in order of precedence. A method is `method.NAME` and a computed attribute
/// `attribute.NAME`; both take their object as the first argument.
pub fn lookup(path: &str) -> SmallVec<[Entry; 4]> {
    let index = &*INDEX;
    let last = index.last.get(path).or_else(|| routes::homes(path).find_map(|home| index.last.get(home.as_str())));
    let chain = std::iter::successors(last.map(|&at| index.chains[at]), |link| link.1.map(|at| index.chains[at]));
    let mut found: SmallVec<[Entry; 4]> = chain.map(|link| link.0).collect();
    found.reverse();
    if found.is_empty() {
        let covers =
            |row: &&Row| row.paths.iter().any(|prefix| path.starts_with(&prefix[..prefix.len() - '*'.len_utf8()]));
        found.extend(PREFIXED.iter().filter(covers).map(Entry::Function));
    }
    found
}
