//! What Python's library calls nearly always mean in plain code. No proof may rest on it.

use statproof_catalogue::{GRANGER, Tail, UNLISTED_TEST};
use statproof_core::{Indexing, SequenceKind, Span};
use statproof_logic::term::{Contents, Head, Term};

use super::{Evaluator, Given};

/// pingouin adds these of its functions to pandas' tables.
const TABLE_METHODS: &[&str] =
    &["anova", "welch_anova", "pairwise_tests", "pairwise_ttests", "pairwise_tukey", "pairwise_gameshowell"];

impl Evaluator<'_> {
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
}
