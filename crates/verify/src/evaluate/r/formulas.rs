//! Formulas, and the tables whose columns mask variables.

use std::sync::Arc;

use statproof_catalogue::{Bound, Entry, Slot, bind, lookup};
use statproof_core::{Calls, Expr, ExprKind, Function, Name, Operator, Span, Stmt, StmtKind};
use statproof_logic::term::{Contents, Head, Tabular, Term};

use crate::evaluate::calls::values;
use crate::evaluate::{Evaluator, Given};

/// `[response, terms...]`, each a function that computes it; the response may be `Nothing`.
const WRITTEN: &str = "~";
/// `[order of the first term's levels, response, terms...]`, as vectors.
pub(in crate::evaluate) const FORMULA: &str = "formula";

/// How R writes a term such as `arm` or `factor(arm)`.
fn label(term: &Expr) -> Option<Name> {
    match &term.kind {
        ExprKind::Var(name) => Some(name.clone()),
        ExprKind::Field(table, column) => Some(format!("{}${column}", label(table)?).into()),
        ExprKind::Call(callee, given) if given.len() == 1 => {
            Some(format!("{}({})", label(callee)?, label(&given[0].value)?).into())
        }
        _ => None,
    }
}

impl Evaluator<'_> {
    pub(in crate::evaluate) fn formula(&mut self, response: Option<&Expr>, terms: &Expr) -> Term {
        fn summands<'a>(expr: &'a Expr, into: &mut Vec<&'a Expr>) {
            match &expr.kind {
                ExprKind::Binary(Operator::Add, left, right) => {
                    [left, right].into_iter().for_each(|side| summands(side, into))
                }
                _ => into.push(expr),
            }
        }
        let mut all = Vec::new();
        summands(terms, &mut all);
        // A mixed model is not followed, but its groups show whether it allows for a `unit`. `(1 | id)` is lowered
        // to a sum of its own that starts with a number.
        let (mut groups, mut rest) = (Vec::new(), terms);
        while let (ExprKind::Binary(Operator::Add, earlier, last), false) = (&rest.kind, self.lenient) {
            let mut inner = Vec::new();
            summands(if response.is_none() { rest } else { last }, &mut inner);
            if let [Expr { kind: ExprKind::Int(_) | ExprKind::Real(_), .. }, others @ ..] = &inner[..] {
                let names = others.iter().filter_map(|term| label(term));
                groups.extend(names.map(|name| self.apply(statproof_logic::theory::GROUPED_BY, &[self.t.text(&name)])));
            }
            rest = earlier;
        }
        let mut delayed = |expr: &Expr| {
            let (span, body) = (expr.span, Some(vec![Stmt { span: expr.span, kind: StmtKind::Return(expr.clone()) }]));
            let name = label(expr).unwrap_or_default();
            let function = Function {
                name,
                name_span: span,
                span,
                params: vec![],
                returns: None,
                body,
                contract: None,
                curried: false,
            };
            self.closure(&Arc::new(function))
        };
        let response = response.map_or(Term::NOTHING, &mut delayed);
        let parts: Vec<Term> = [response].into_iter().chain(all.into_iter().map(delayed)).chain(groups).collect();
        self.t.make(Head::Construct(WRITTEN.into()), &parts)
    }

    pub(super) fn written_parts(&self, formula: Term) -> Option<&[Term]> {
        matches!(self.t.head(formula), Head::Construct(name) if name == WRITTEN).then(|| self.t.args(formula))
    }

    /// The column that a name means in a table, where it means one.
    ///
    /// Which columns a table from outside has is not known. A variable of the program is then taken to be no column,
    /// unless a column of its name has been read. No proof rests on that where the variable holds data.
    fn masked(&mut self, table: Term, name: &str, span: Span) -> Option<Term> {
        let (t, table) = (self.t, self.stacked_rows(table, ""));
        let text = t.text(name);
        let is_there = match (t.view(table), self.listed_columns(table)) {
            ((Head::Nothing, _), _) => false,
            ((Head::If, _), _) => true,
            _ if name == "p.signif" && self.lenient && t.has(table, Contents::TEST) => true,
            ((Head::Record { names, .. }, _), _) => names.iter().any(|own| own == name),
            (_, Some(columns)) => columns.iter().any(|column| column.0 == text),
            _ => {
                self.assignment_of(table, text).is_some()
                    || self.r.columns.contains(&(t.base_table(table), text))
                    || self.is_free(name, table)
            }
        };
        let is_unseen = !is_there && table != Term::NOTHING && self.own_names(table).is_empty();
        let is_data = |value: &Term| self.samples.contains(value) || t.table_of(*value).is_some();
        if let Some(value) = self.find(name).filter(|value| is_unseen && !self.lenient && is_data(value)) {
            let why = format!("`{name}`, which may be a column here (`.env${name}` is the variable)");
            return Some(self.opaque(&why, span, &[table, value]));
        }
        is_there.then(|| self.r_index(statproof_core::Indexing::Extract, table, &[text], span))
    }

    /// Whether a name holds nothing that could stand where a column does.
    fn is_free(&self, name: &str, table: Term) -> bool {
        let t = self.t;
        self.find(name).is_none_or(|value| match t.view(value) {
            (Head::Library(path), _) => !matches!(path.as_str(), "r.pi" | "r.letters" | "r.LETTERS"),
            (Head::Opaque(_), []) => self.labels.get(&value).is_some_and(|label| label == name),
            (Head::Closure(_), _) => !self.is_scalar(table),
            _ => self.is_table(value),
        })
    }

    pub(in crate::evaluate) fn within(&mut self, table: &Expr, inner: &Expr) -> Term {
        let table = self.eval(table);
        let mut name = inner;
        while let ExprKind::Within(_, further) = &name.kind {
            name = further;
        }
        let column = if let ExprKind::Var(name) = &name.kind { self.masked(table, name, inner.span) } else { None };
        column.unwrap_or_else(|| self.eval(inner))
    }

    /// A name in the formula that is being evaluated.
    pub(in crate::evaluate) fn formula_variable(&mut self, name: &str, span: Span) -> Option<Term> {
        let table = *self.r.masks.last().filter(|_| !name.contains('#'))?;
        self.masked(table, name, span)
    }

    /// `aggregate(y ~ a + b, table, f)`: a table with one row for each combination of the keys.
    pub(super) fn aggregated(&mut self, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let named = arguments.iter().find(|it| it.name.as_deref() == Some("data"));
        let table = named.or(arguments.get(1))?.value;
        let formula = self.evaluated(arguments.first()?.value, table, span)?;
        let name = |&key: &Term| {
            let values = t.placement(key).values;
            let own = t.as_tabular(Tabular::Column, values)?[1];
            // A computed column goes by the name that it was assigned to.
            let is_computed = !self.lenient && t.items(own).is_some();
            let steps = std::iter::successors(Some(t.split_rows(table).0).filter(|_| is_computed), |&step| {
                Some(t.as_tabular(Tabular::Assigned, step)?[0])
            });
            let mut names = steps.filter_map(|step| Some(t.as_tabular(Tabular::Assigned, step)?[1]));
            Some(names.find(|&name| t.column(table, name) == key).unwrap_or(own))
        };
        let keys: Vec<Term> = t.args(formula).get(2..)?.iter().map(name).collect::<Option<_>>()?;
        let how = [vec![formula], values(&arguments[1..])].concat();
        Some(self.reshaped(table, t.tuple(&keys), "aggregate", &how, span))
    }

    pub(super) fn evaluated(&mut self, formula: Term, data: Term, span: Span) -> Option<Term> {
        let t = self.t;
        let parts = self.written_parts(formula)?.to_vec();
        self.r.masks.push(data);
        let mut vectors = vec![Term::NOTHING];
        for (at, part) in parts.into_iter().enumerate() {
            self.forget_latest_factor();
            let vector = if matches!(t.head(part), Head::Closure(_)) { self.call_with(part, &[], span) } else { part };
            if at == 1 {
                vectors[0] = self.order_of(vector);
            }
            vectors.push(vector);
        }
        self.r.masks.pop();
        Some(t.make(Head::Construct(FORMULA.into()), &vectors))
    }

    /// Evaluates the formula that a test is given, in the data that it is given.
    pub(super) fn for_catalogue(&mut self, name: &str, mut arguments: Vec<Given>, span: Span) -> Vec<Given> {
        let Some(formula) = arguments.iter().position(|it| self.written_parts(it.value).is_some()) else {
            return arguments;
        };
        let data = lookup(&format!("r.{name}")).into_iter().find_map(|entry| {
            let Entry::Test(_, spelling) = entry else { return None };
            let signature: Vec<_> = spelling.params.iter().map(|param| (param.name, param.kind)).collect();
            let bound =
                bind(Calls::Loose, &signature, arguments.iter().map(|it| it.name.clone()).zip(0..).collect()).ok()?;
            let taken = |wanted: fn(&Slot) -> bool| {
                let at = spelling.params.iter().position(|param| wanted(&param.slot))?;
                if let Bound::One(argument) = bound[at] { Some(argument) } else { None }
            };
            (taken(|slot| matches!(slot, Slot::Formula)) == Some(formula))
                .then(|| taken(|slot| matches!(slot, Slot::Data)))
        });
        if let Some(data) = data {
            let table =
                data.map_or(Term::NOTHING, |at: usize| std::mem::replace(&mut arguments[at].value, Term::NOTHING));
            let written = arguments[formula].value;
            arguments[formula].value = self
                .each_alternative(table, &mut |this, table| this.evaluated(written, table, span).unwrap_or(written));
        }
        arguments
    }
}
