//! Guesses that are right for nearly all plain code, and that no proof may rest on.

use statproof_catalogue::{GRANGER, Tail, UNLISTED_TEST};
use statproof_core::{ExprKind, Function, Indexing, Param, Pattern, SequenceKind, Span, StmtKind, is_among};
use statproof_logic::term::{Cause, Contents, Head, Sort, Term};

use super::{Evaluator, Given};

/// pingouin adds these of its functions to pandas' tables.
const TABLE_METHODS: &[&str] =
    &["anova", "welch_anova", "pairwise_tests", "pairwise_ttests", "pairwise_tukey", "pairwise_gameshowell"];

impl Evaluator<'_> {
    /// What something that is not understood gives. A decorator gives back its function. Only what maps or sorts
    /// calls the functions that it is given.
    pub(super) fn harmless_call(&mut self, cause: Cause, values: &[Term], span: Span) -> Term {
        let why = cause.what.as_str();
        let is_named = |value: Term| match self.t.head(value) {
            Head::Closure(at) => !self.closures[*at as usize].function.name.is_empty(),
            _ => false,
        };
        let repeats =
            ["apply", "map", "agg", "transform", "sort", "min", "max", "optim"].iter().any(|word| why.contains(word));
        match *values {
            [function] if let ("a generator function", &Head::Closure(at)) = (why, self.t.head(function)) => {
                self.generators.insert(self.closures[at as usize].function.span);
                function
            }
            [item] if let ("`yield`", Some(&items)) = (why, self.yields.last()) => {
                self.call_listed("method.append", vec![items.into(), item.into()], span)
            }
            [function] | [_, function] if is_named(function) && !repeats => function,
            _ => {
                let results = if repeats { self.call_back(values, span) } else { self.call_handlers(values, span) };
                // A library's own function with an option that is not modelled still passes its items on.
                let passes_on = repeats || why.ends_with("with these arguments");
                let parts = [values, &results].concat();
                if passes_on { self.holder(cause, span, &parts) } else { self.opaque(cause, span, &parts) }
            }
        }
    }

    /// Runs once each function that is written in a call and names a test, as the server of a Shiny app may.
    fn call_handlers(&mut self, values: &[Term], span: Span) -> Vec<Term> {
        let mut results = Vec::new();
        for &value in values {
            let Head::Closure(at) = self.t.head(value) else { continue };
            let function = self.closures[*at as usize].function.clone();
            if function.name.is_empty() && self.may_test(&function, &mut Default::default()) {
                let given = function.params.iter().map(|_| self.opaque("what a handler is given", span, &[]));
                results.push(self.call_with(value, &given.collect::<Vec<_>>(), span));
            }
        }
        results
    }

    /// A model's whole table, made at the top level, is a test that the text below may speak of.
    fn table_of_model(&mut self, path: &str, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let (Head::Study(_), &[response, predictors, ..]) = t.view(arguments.first()?.value) else { return None };
        if self.stack.is_empty() && self.repetitions.is_empty() {
            self.unlisted_test(&UNLISTED_TEST, t.tuple(&[response, predictors]), Tail::Both, name, span);
        }
        // The other options do not change what is tested.
        let known = arguments.iter().filter(|it| it.name.as_deref().is_none_or(|name| name == "typ"));
        Some(self.call_listed(path, known.cloned().collect(), span))
    }

    /// Runs the body of a function. That of a generator is run to its end at once, and gives a list.
    pub(super) fn run_body(&mut self, function: &Function, arguments: &[Term], span: Span) -> Term {
        if !self.generators.contains(&function.span) {
            return self.inline(function, arguments, span);
        }
        let items = self.new_sequence(SequenceKind::List, &[]);
        self.yields.push(items);
        self.inline(function, arguments, span);
        self.yields.pop();
        items
    }

    /// A function that is used above its definition, as in a notebook whose cells were run in another order.
    pub(super) fn defined_further_down(&mut self, name: &str) -> Option<Term> {
        (self.lenient && self.stack.is_empty() && self.site.is_none()).then_some(())?;
        let function = self.program.body.iter().find_map(|statement| match &statement.kind {
            StmtKind::Assign(Pattern::Bind(own), value)
                if own == name && matches!(value.kind, ExprKind::Function(_)) =>
            {
                Some(value)
            }
            _ => None,
        })?;
        Some(self.eval(function))
    }

    /// The test that a parameter such as `test=stats.ttest_ind` stands for, where no caller is seen.
    pub(super) fn default_test(&mut self, param: &Param) -> Option<Term> {
        let default = param.default.as_ref().filter(|_| self.lenient)?;
        let (ExprKind::Var(name) | ExprKind::Field(_, name)) = &default.kind else { return None };
        crate::test_names::is_test_name(name).then(|| self.eval(default))
    }

    /// `object.name(...)`, where just one class of the program has such a method.
    pub(super) fn own_method(&mut self, object: Term, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        (self.lenient && matches!(self.t.head(object), Head::Symbol(_) | Head::Opaque(_))).then_some(())?;
        let is_member = |member: &str| member.strip_suffix(name).is_some_and(|class| class.ends_with('.'));
        let mut methods = self.closures.iter().enumerate().filter(|(_, closure)| is_member(&closure.function.name));
        let ((at, closure), None) = (methods.next()?, methods.next()) else { return None };
        let takes_object =
            closure.function.params.first().is_some_and(|param| matches!(param.name.as_str(), "self" | "cls"));
        (!self.knows(&format!("method.{name}"))).then_some(())?;
        let arguments = takes_object.then(|| object.into()).into_iter().chain(arguments.iter().cloned()).collect();
        Some(self.call(self.t.make(Head::Closure(at as u32), &[]), arguments, span))
    }

    /// The columns of `table.values.T`.
    pub(super) fn transposed_columns(&self, matrix: Term) -> Option<Vec<Term>> {
        let t = self.t;
        let inside = |part: Term, names: &str| match t.view(part) {
            (Head::Apply(name), &[inner, ..]) if is_among(names, name) => Some(inner),
            _ => None,
        };
        let table = inside(inside(matrix, "T").filter(|_| self.lenient)?, "values")?;
        Some(self.listed_columns(table)?.iter().map(|column| column.1).collect())
    }

    /// data.table changes a table in place, so a function's callers see the change too.
    pub(super) fn change_for_callers(&mut self, old: Term, new: Term) {
        let frames = self.frames.iter().take(if self.stack.is_empty() { 0 } else { 1 });
        let cells = frames.flat_map(|frame| frame.names.values().copied());
        let holders: Vec<_> = cells.filter(|&cell| self.state.get(cell) == Some(old)).collect();
        holders.into_iter().for_each(|cell| self.write(cell, new));
    }

    /// The condition in R's `as.character(condition)`.
    pub(super) fn flag_as_text(&self, text: Term) -> Option<Term> {
        let is_flag = |&part: &Term| self.t.sort(part) == Sort::Bool;
        let is_made_of_one = matches!(self.t.head(text), Head::Apply(_) | Head::Format);
        Some(text)
            .filter(is_flag)
            .or_else(|| self.t.args(text).iter().copied().find(is_flag).filter(|_| is_made_of_one))
    }

    /// Library functions that plain code uses to run its tests, or to pass their results on.
    pub(super) fn usual_meaning(&mut self, path: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let name = path.rsplit('.').next().filter(|_| self.lenient)?;
        match (name, arguments) {
            ("tqdm" | "tqdm_notebook" | "progressbar", [items, ..]) if items.name.is_none() => Some(items.value),
            ("trange", [count]) => Some(t.make(Head::Range, &[Term::ZERO, count.value, Term::ONE])),
            ("submit", [_, function, given @ ..]) if matches!(t.head(function.value), Head::Closure(_)) => {
                Some(self.call(function.value, given.to_vec(), span))
            }
            ("result" | "as_completed", [done]) if t.has(self.resolve(done.value), Contents::TEST) => Some(done.value),
            (_, [table, options @ ..]) if path.starts_with("method.") && TABLE_METHODS.contains(&name) => {
                let data = Given { name: Some("data".into()), value: table.value };
                Some(self.call_listed(&format!("pingouin.{name}"), [options, &[data]].concat(), span))
            }
            ("to_series", [table])
                if let Some(&[(_, only)]) = self.listed_columns(self.load(table.value)).as_deref() =>
            {
                Some(only)
            }
            // From here on the mapping makes its own entries, as a `defaultdict` does.
            ("setdefault", [mapping, key, _]) if path.starts_with("method.") => {
                self.update(mapping.value, span, &mut |this, content| match t.head(content) {
                    Head::Opaque(_) => content,
                    _ => this.holder("a mapping with defaults", span, &[content]),
                });
                Some(self.index(Indexing::Wrapping, mapping.value, &[key.value], span))
            }
            ("vectorize", [function, ..]) => {
                Some(t.make(Head::Partial, &[self.library("builtins.map"), function.value]))
            }
            // Before pandas 2, this gave a new table.
            ("append", [table, more]) if [table, more].iter().all(|it| self.is_table(self.load(it.value))) => {
                let both = self.new_sequence(SequenceKind::List, &[table.value, more.value]);
                Some(self.call_listed("pandas.concat", vec![both.into()], span))
            }
            ("delayed", [function]) => Some(function.value),
            ("starmap", [.., function, rows]) => {
                let rows = self.iterate(rows.value, span);
                let results = self.flat_map(&rows, span, &mut |this, row| {
                    let given = this.iterate(row, span);
                    vec![this.call_with(function.value, &given, span)]
                });
                Some(self.new_sequence(SequenceKind::List, &results))
            }
            ("configure", _) => self.configure_brackets(arguments, span),
            ("Parallel", _) => Some(self.library("builtins.list")),
            ("Series", [fields])
                if let (Head::Mapping, entries) = t.view(self.resolve(fields.value))
                    && t.has(self.resolve(fields.value), Contents::TEST)
                    && entries
                        .iter()
                        .step_by(2)
                        .any(|&key| t.as_text(key).and_then(crate::plain::p_name).is_some()) =>
            {
                Some(self.resolve(fields.value))
            }
            ("Series", [label, column]) if path.starts_with("polars.") => {
                Some(self.apply("method.alias", &[column.value, label.value]))
            }
            ("sort", [table, key]) if self.is_table(self.load(table.value)) => {
                Some(self.call_listed("method.sort_values", vec![table.clone(), key.value.into()], span))
            }
            // A table of p-values, one for each pair of columns.
            ("corr", [table, method]) if matches!(t.head(method.value), Head::Closure(_)) => {
                let given = [table.value, method.value];
                let parts = [&given[..], &self.call_back(&given, span)].concat();
                Some(self.holder("`corr` with a function", span, &parts))
            }
            ("anova_lm" | "summary", _) => self.table_of_model(path, name, arguments, span),
            _ if name == GRANGER.name => self.granger(name, arguments, span),
            _ => None,
        }
    }
}
