//! Models of one factor, which stand for their formula and their data until a test is made of them.

use statproof_core::Span;
use statproof_logic::term::{Contents, Head, Term};

use crate::evaluate::calls::values;
use crate::evaluate::{Evaluator, Given};

/// How the name of an opaque value that is a model begins. Its arguments are the formula, the data and the term.
const MODEL: &str = "a model of class ";

impl Evaluator<'_> {
    fn model_parts(&self, model: Term) -> Option<(&str, &[Term])> {
        let (Head::Opaque(origin), parts) = self.t.view(model) else { return None };
        Some((origin.what.strip_prefix(MODEL)?, parts))
    }

    /// A model of one factor is also a fit like any other.
    pub(in crate::evaluate) fn fit_behind(&self, model: Term) -> Term {
        let fit = self.model_parts(model).and_then(|(_, parts)| parts.get(3).copied());
        fit.filter(|&fit| self.is_fit(fit)).unwrap_or(model)
    }

    pub(super) fn model_function(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let given = values(arguments);
        Some(match (name, &given[..]) {
            (".model", &[class, _, data, written]) => {
                let fit = self.r_fit(class, written, data, span);
                let model = self.model_function(name, &arguments[..3], span)?;
                match self.model_parts(model).filter(|_| matches!(t.as_text(class), Some("lm" | "aov"))) {
                    Some((class, parts)) => {
                        self.opaque(format!("{MODEL}{class}"), span, &[&parts[..3], &[fit]].concat())
                    }
                    None => fit,
                }
            }
            (".model", &[class, formula, data]) => match (self.written_parts(formula), t.as_text(class)) {
                (Some(&[response, term]), Some(class)) if response != Term::NOTHING && !class.is_empty() => {
                    // Numbers would be fitted as a slope.
                    let vectors = self.evaluated(formula, data, span)?;
                    let labels = t.args(vectors)[2];
                    let is_number =
                        t.pieces(labels).is_some_and(|all| all.iter().all(|it| t.sort(it.value).is_number()));
                    if (is_number || *t.head(labels) == Head::Range) && !self.was_factor(labels) {
                        return Some(self.opaque("a regression", span, &[data, labels]));
                    }
                    let &Head::Closure(named) = t.head(term) else { return None };
                    let label = t.text(&self.closures[named as usize].function.name);
                    // The variables of a round are gone by the time that its model is read.
                    let formula = match t.args(vectors)[1] {
                        own if self.lenient && t.has(own, Contents::POSITION) => {
                            t.make(t.head(formula).clone(), &[own, term])
                        }
                        _ => formula,
                    };
                    let model = self.opaque(format!("{MODEL}{class}"), span, &[formula, data, label]);
                    self.r.fitted.insert(t.tuple(&[formula, data]), vectors);
                    model
                }
                _ => self.opaque("a model with several terms", span, &[data]),
            },
            (".class", &[value]) => t.text(self.model_parts(value).map_or("", |model| model.0)),
            (".formula", &[model]) => {
                let &[formula, data, ..] = self.model_parts(model)?.1 else { return None };
                let fitted = self.r.fitted.get(&t.tuple(&[formula, data])).copied().filter(|_| !self.lenient);
                let vectors = |all: Term| &t.args(all)[1..];
                if fitted
                    .is_some_and(|fitted| self.evaluated(formula, data, span).map(vectors) != Some(vectors(fitted)))
                {
                    return Some(self.opaque(
                        "a model whose variables have changed since it was fitted",
                        span,
                        &[model],
                    ));
                }
                formula
            }
            (".data_of", &[model]) => self.model_parts(model)?.1[1],
            (".label", &[model]) => self.model_parts(model)?.1[2],
            (".summary", &[result]) if matches!(t.head(result), Head::Record { .. }) => result,
            (".summary", &[results]) if self.lenient && self.is_table(results) && t.has(results, Contents::TEST) => {
                results
            }
            (".tidy" | "glance", &[result]) => self.each_alternative(result, &mut |this, result| {
                let result = t.items(result).filter(|one| one.len() == 1).map_or(result, |one| one[0]);
                let table = this.record_as_table(result).or(Some(result).filter(|&it| this.is_table(it)));
                table.unwrap_or_else(|| this.apply("tidy", &[result]))
            }),
            (".term", &[name]) => match self.r.masks.last().copied().filter(|&table| table != Term::NOTHING) {
                Some(table) => self.r_index(statproof_core::Indexing::Extract, table, &[name], span),
                None => t
                    .as_text(name)
                    .and_then(|name| self.find(name))
                    .unwrap_or_else(|| self.opaque("a variable found by its name", span, &[name])),
            },
            _ => return None,
        })
    }
}
