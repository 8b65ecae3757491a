//! Guesses that are right for nearly all plain code, and that no proof may rest on.

use statproof_core::{ExprKind, Function, Param, Pattern, SequenceKind, Span, StmtKind, is_among};
use statproof_logic::term::{Cause, Head, Term};

use super::{Evaluator, Given};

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
}
