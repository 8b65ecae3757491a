//! Names in libraries, and calls of them.

use statproof_catalogue::{Bound, Entry, Literal, Operation, Row, bind, last_name, lookup, member};
use statproof_core::{Name, Number, ParamKind, Span, is_among};
use statproof_logic::term::{Cause, Contents, Head, Term};
use statproof_logic::trace::Gap;

use super::calls::values;
use super::names::{is_known_library, is_listed_by_name};
use super::{Evaluator, Given};

/// These can rebind any variable.
const REFLECTIVE: &[&str] = &[
    "builtins.exec",
    "builtins.eval",
    "builtins.globals",
    "builtins.locals",
    "builtins.vars",
    "builtins.__import__",
    "IPython.run_cell",
    "sys._getframe",
    "sys.modules",
    "inspect.currentframe",
    "unittest.mock.patch",
    "unittest.mock.patch.object",
];

/// So can these of R, or they give an environment or a function that can.
const REFLECTIVE_IN_R: &str = "\
    assign attach delayedAssign eval eval.parent evalq list2env load makeActiveBinding remove rm source sys.source \
    as.environment baseenv environment globalenv parent.env parent.frame pos.to.env sys.frame sys.frames topenv \
    asNamespace getNamespace getExportedValue getFromNamespace .Primitive as.function body<- formals<- caller_env \
    current_env global_env eval_bare eval_tidy";

pub(super) fn is_reflective(path: &str) -> bool {
    REFLECTIVE.contains(&path) || path.strip_prefix("r.").is_some_and(|name| is_among(REFLECTIVE_IN_R, name))
}

/// No function of these changes what it is given, unless an option asks it to.
const READING_LIBRARIES: &[&str] = &["scipy.stats.", "sklearn.metrics.", "pingouin.compute_", "statistics.", "math."];

/// Stands for infinity: larger than any float.
fn infinity() -> Number {
    Number::parse("1e400").expect("a decimal literal")
}

/// Options by which a function that otherwise changes nothing writes into an argument.
fn asks_for_a_change(argument: &Given) -> bool {
    argument.name.as_deref().is_some_and(|name| ["out", "inplace"].contains(&name) || name.starts_with("overwrite"))
        && ![Term::FALSE, Term::NOTHING].contains(&argument.value)
}

impl Evaluator<'_> {
    pub(super) fn knows(&self, path: &str) -> bool {
        is_reflective(path)
            || !self.lenient && super::r::finds_functions(path)
            || super::objects::FUNCTIONS.contains(&path)
            || super::ordinary::FUNCTIONS.contains(&path)
            || lookup(path).iter().any(is_listed_by_name)
    }

    pub(super) fn library(&self, path: &str) -> Term {
        match path {
            "math.inf" | "numpy.inf" | "r.Inf" => self.t.number(infinity()),
            "ml.List.fold_left" | "ml.Array.fold_left" => self.library("statwhy.fold"),
            _ if let Some(value) = path.strip_prefix("statwhy.").and_then(|name| self.statwhy_name(name)) => value,
            _ => self.t.make(Head::Library(path.into()), &[]),
        }
    }

    /// The program assigns to a name in a library.
    pub(super) fn patch_library(&mut self, path: &str, span: Span) {
        let is_module = ["scipy.stats", "statsmodels.stats"].contains(&path);
        if is_module || lookup(path).iter().any(is_listed_by_name) {
            self.file_gaps.push(Gap { span, why: format!("`{path}` is replaced here") });
        }
    }

    pub(super) fn literal(&self, literal: Literal) -> Term {
        match literal {
            Literal::Nothing => Term::NOTHING,
            Literal::Bool(value) => value.into(),
            Literal::Number(text) => self.t.number(Number::parse(text).expect("the catalogue's numbers are decimals")),
            Literal::Text(text) => self.t.text(text),
        }
    }

    pub(super) fn field(&mut self, whole: Term, name: &Name, span: Span) -> Term {
        let t = self.t;
        // A sample has one dimension, and is its own transpose.
        if name == "T"
            && matches!(t.head(whole), Head::Symbol(_) | Head::Index)
            && self.sharers(whole).iter().any(|part| self.samples.contains(part))
        {
            return whole;
        }
        match t.view(self.load(whole)) {
            _ if self.has_vectors() => self.each_alternative(whole, &mut |this, whole| {
                this.require_parts(whole, span);
                this.r_model_field(whole, name, span).unwrap_or_else(|| this.r_field(whole, name))
            }),
            (Head::Library(path), _) => {
                let path = member(path, name);
                if path == "sys.modules" {
                    self.file_gaps.push(Gap { span, why: "`sys.modules` may rebind any name".to_owned() });
                }
                self.imported(&path, span).unwrap_or_else(|| self.library(&path))
            }
            (head, _)
                if self.ordinary.is_unit
                    && !matches!(head, Head::If | Head::Record { .. })
                    && t.field_names(&t.type_of(whole)).is_some_and(|all| all.contains(name)) =>
            {
                t.make(Head::Field(name.clone()), &[whole])
            }
            // A member of an `Enum`.
            (Head::Text(_), _) if self.lenient && name == "value" => whole,
            _ if name == "__getitem__" && !self.lenient => t.make(Head::Field(name.clone()), &[self.resolve(whole)]),
            _ if self.hides_its_cell(whole, name) => {
                self.opaque(format!("`{name}` of a row, which is pandas' own attribute and no column"), span, &[whole])
            }
            _ if let Some(value) = self.attribute(whole, name, span) => value,
            _ if self.is_dataset_field(name) => self.dataset_field(whole, name),
            (Head::Record { names, .. }, parts) if let Some(at) = names.iter().position(|field| field == name) => {
                parts[at]
            }
            _ if let Some(value) = self.model_field(whole, name, span) => value,
            _ if let Some(value) = self.unlisted_field(whole, name, span) => value,
            (Head::If, _) => self.each_alternative(self.load(whole), &mut |this, whole| this.field(whole, name, span)),
            _ => match self.call_rows(&lookup(&member("attribute", name)), name, &[whole.into()], span) {
                Some(value) => value,
                // A method that is taken now and called later may change its object then.
                None if matches!(t.head(whole), Head::Reference(_))
                    && !self.is_table(self.load(whole))
                    && self.knows(&member("method", name)) =>
                {
                    t.make(Head::Partial, &[self.library(&member("method", name)), whole])
                }
                None => self.table_field(self.load(whole), name).unwrap_or_else(|| {
                    self.borrowing(&[whole], t.make(Head::Field(name.clone()), &[self.resolve(whole)]))
                }),
            },
        }
    }

    pub(super) fn call_method(&mut self, whole: Term, name: &Name, arguments: Vec<Given>, span: Span) -> Term {
        let whole = self.as_one_vector(whole);
        match self.t.head(whole) {
            _ if let Some(value) = self.study_method(whole, name, &arguments, span) => value,
            _ if self.has_vectors() => {
                let function = self.r_field(whole, name);
                self.call(function, arguments, span)
            }
            Head::If => {
                self.each_alternative(whole, &mut |this, whole| this.call_method(whole, name, arguments.clone(), span))
            }
            _ if let Some(result) = self.object_method(whole, name, &arguments, span) => result,
            // pingouin's results are tables.
            Head::Record { names, .. }
                if self.lenient
                    && !names.contains(name)
                    && self.t.args(whole).iter().all(|&part| self.t.pieces(self.load(part)).is_some())
                    && self.t.has(self.resolve(whole), Contents::TEST) =>
            {
                let columns =
                    names.iter().map(|own| self.t.text(own)).zip(self.t.args(self.resolve(whole)).iter().copied());
                let table = self.listed_table(&columns.collect::<Vec<_>>());
                self.call_method(table, name, arguments, span)
            }
            Head::Record { names, .. } if !names.contains(name) => {
                self.opaque(format!("the method `{name}`"), span, &[vec![whole], values(&arguments)].concat())
            }
            Head::Library(_) | Head::Record { .. } => {
                let function = self.field(whole, name, span);
                self.call(function, arguments, span)
            }
            _ if let Some(result) = self.own_method(whole, name, &arguments, span) => result,
            _ if let Some(reduced) = self.table_method(whole, name, &arguments, span) => reduced,
            _ => self.call_library(&member("method", name), [vec![whole.into()], arguments].concat(), span),
        }
    }

    pub(super) fn call_library(&mut self, path: &str, arguments: Vec<Given>, span: Span) -> Term {
        let given = values(&arguments);
        let watched = self.watched(&given);
        self.require_arguments(path, &given, span);
        let result = match path.strip_prefix("r.") {
            Some(name) => self.call_r(name, arguments, span),
            None if let Some(result) = self.usual_meaning(path, &arguments, span) => result,
            None => self.call_listed(path, arguments, span),
        };
        // The key of `min` may be what runs the tests.
        let is_search = self.lenient && path == "builtins.min" && self.t.has(result, Contents::TEST);
        let watched = watched.or_else(|| is_search.then(|| given.iter().map(|&it| self.resolve(it)).collect()));
        self.note_call(path, result, watched, span);
        self.require_defined(path, result, span);
        result
    }

    pub(super) fn call_listed(&mut self, path: &str, arguments: Vec<Given>, span: Span) -> Term {
        if let Some(value) =
            path.strip_prefix("statwhy.").and_then(|name| self.call_statwhy(name, &values(&arguments), span))
        {
            return value;
        }
        if let Some(result) =
            self.study_idiom(path, &arguments, span).or_else(|| self.object_call(path, &arguments, span))
        {
            return result;
        }
        let of_any_length =
            self.sorting_call(path, &arguments, span).or_else(|| self.array_call(path, &arguments, span));
        if let Some(result) = of_any_length.or_else(|| self.idiom(path, &arguments, span)) {
            return result;
        }
        if arguments.iter().all(|argument| argument.name.is_none() && self.t.is_single(argument.value))
            && let Some(value) = self.typed_call(path, &values(&arguments), span)
        {
            return value;
        }
        let entries = lookup(path);
        let name = last_name(path);
        if entries.iter().any(|entry| !matches!(entry, Entry::Function(_))) {
            return self.call_catalogue(&entries, path, arguments, span);
        }
        let given = values(&arguments);
        let wants_more = |entry: &Entry| matches!(entry, Entry::Function(row) if row.params().len() > given.len());
        if self.program.language.uses_statwhy()
            && !entries.is_empty()
            && entries.iter().all(wants_more)
            && path.starts_with("ml.")
        {
            return self.t.make(Head::Partial, &[vec![self.library(path)], given].concat());
        }
        if is_reflective(path) {
            self.file_gaps.push(Gap { span, why: format!("`{name}` may rebind any name") });
        }
        if entries.is_empty()
            && let Some(result) = self.unlisted_call(path, &arguments, span)
        {
            return result;
        }
        self.call_rows(&entries, path, &arguments, span).unwrap_or_else(|| {
            let shown = path
                .strip_prefix("method.")
                .or(path.strip_prefix("builtins."))
                .or(path.strip_prefix("r."))
                .unwrap_or(path);
            let how = if entries.is_empty() { "which statproof does not know" } else { "with these arguments" };
            let why = Cause { what: ["`", shown, "`, ", how].concat().into(), is_unknown_call: entries.is_empty() };
            if !self.lenient
                && READING_LIBRARIES.iter().any(|library| path.starts_with(library))
                && !arguments.iter().any(asks_for_a_change)
                && !given.iter().any(|&value| self.may_be_unknown_function(value))
            {
                let parts = [given.clone(), self.call_back(&given, span)].concat();
                return self.opaque(why, span, &parts);
            }
            self.note_unknown_call(path, &given, span);
            self.unknown_call(why, &given, span)
        })
    }

    fn may_be_unknown_function(&self, value: Term) -> bool {
        match self.t.head(value) {
            Head::Library(path) => !is_known_library(path),
            head => matches!(head, Head::Opaque(_)) && !self.samples.contains(&value),
        }
    }

    /// Applies the first row that takes these arguments.
    fn call_rows(&mut self, entries: &[Entry], path: &str, arguments: &[Given], span: Span) -> Option<Term> {
        entries.iter().find_map(|entry| {
            let Entry::Function(row) = entry else { return None };
            if let Operation::Pure | Operation::Output | Operation::Random | Operation::Mutate = row.operation {
                let is_unchanged = matches!(row.operation, Operation::Pure | Operation::Random);
                if is_unchanged && !self.lenient && arguments.iter().any(asks_for_a_change) {
                    return None;
                }
                let fits = row.takes_anything() || self.bind_row(row, arguments).is_some();
                return fits.then(|| self.unmodelled(row.operation, path, arguments, span));
            }
            let args = self.bind_row(row, arguments)?;
            match row.operation {
                Operation::Study(operation) => self.call_study(operation, row, path, &args, span),
                Operation::Table(_) => self.call_table_row(row, path, &args, span),
                operation => Some(self.operate(operation, path, &args, span)),
            }
        })
    }

    /// One value for each parameter; a tuple for a rest parameter, and a mapping for a named rest.
    fn bind_row(&self, row: &Row, arguments: &[Given]) -> Option<Vec<Term>> {
        let t = self.t;
        let params = row.params();
        let signature: Vec<(&str, ParamKind)> = params.iter().map(|&(name, kind, _)| (name, kind)).collect();
        let arguments = arguments.iter().map(|argument| (argument.name.clone(), argument.value)).collect();
        let value = |(&(_, kind, default), bound): (&(&str, ParamKind, Option<Literal>), Bound<Term>)| match bound {
            Bound::Absent => default.map(|default| self.literal(default)),
            Bound::One(value) => t.is_single(value).then_some(value),
            Bound::Many(many) if kind == ParamKind::NamedRest => {
                let entry =
                    |(name, value): &(Option<Name>, Term)| [t.text(name.as_deref().unwrap_or_default()), *value];
                Some(t.make(Head::Mapping, &many.iter().flat_map(entry).collect::<Vec<_>>()))
            }
            Bound::Many(many) => Some(t.tuple(&many.iter().map(|named| named.1).collect::<Vec<_>>())),
        };
        params.iter().zip(bind(self.program.language.calls, &signature, arguments).ok()?).map(value).collect()
    }

    /// A function of which only the effects are known.
    fn unmodelled(&mut self, operation: Operation, path: &str, arguments: &[Given], span: Span) -> Term {
        let t = self.t;
        let given = values(arguments);
        let named = |argument: &Given| match &argument.name {
            Some(name) => t.make(Head::Construct(name.clone()), &[argument.value]),
            None => argument.value,
        };
        let mut parts: Vec<Term> = arguments.iter().map(named).map(|part| self.resolve(part)).collect();
        parts.extend(self.call_back(&given, span));
        match operation {
            Operation::Output => {
                self.note_written(path, arguments, &parts);
                self.note_usage(super::UsageKind::Output, t.tuple(&parts), span);
                self.opaque(["what `", path, "` returns"].concat(), span, &[])
            }
            Operation::Random => self.observation("a random draw", span, &parts),
            Operation::Mutate => {
                if let (Some(Head::Library(module)), Some(&name)) = (given.first().map(|&x| t.head(x)), given.get(1)) {
                    self.patch_library(
                        &t.as_text(name).map_or("scipy.stats".to_owned(), |name| format!("{module}.{name}")),
                        span,
                    );
                }
                let why = format!("what `{}` changes", path.strip_prefix("method.").unwrap_or(path));
                let result = self.holder(&why, span, &parts);
                if !self.update(given[0], span, &mut |_, _| result) {
                    // The method of an unknown object may change its arguments instead, as a generator's `shuffle` does.
                    self.note_change(given[0], span);
                    self.spoil(if path.starts_with("method.") { &given } else { &given[..1] }, &why, span);
                }
                given[1..].iter().for_each(|&stored| self.escape(stored, span));
                result
            }
            _ => {
                let result = self.borrowing(&given, t.make(Head::Apply(path.into()), &parts));
                self.used_once(path, result, span)
            }
        }
    }
}
