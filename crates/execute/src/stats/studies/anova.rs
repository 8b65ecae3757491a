//! Tests of a model's terms: by sums of squares or deviances, and within subjects.

use std::collections::BTreeMap;

use statproof_catalogue::formula::categorical;
use statproof_catalogue::{LIKELIHOOD_RATIO, LINEAR_MODEL, LINEAR_MODEL_TERM, REPEATED_MEASURES};
use statproof_core::{SequenceKind, Span, Statistics};
use statproof_numerics::distribution::Continuous;

use super::design::Design;
use super::fitting::Fitted;
use super::not_fitted;
use super::results::table;
use crate::fault::{Eval, Stop};
use crate::machine::Machine;
use crate::value::{Items, Sequence, Value};

/// The other terms for which each is adjusted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Adjusted {
    Earlier,
    /// All that do not contain it.
    Marginal,
    All,
    /// All, with rows only for the terms that no other contains: R's `drop1`.
    Dropped,
}

/// A row of a table: its name, degrees of freedom, sum of squares or deviance, statistic and p-value.
struct Row(String, f64, f64, f64, Value);

impl Row {
    fn untested(name: &str, df: f64, sum: f64) -> Self {
        Self(name.into(), df, sum, f64::NAN, Value::Real(f64::NAN))
    }
}

fn contains(term: &[String], other: &[String]) -> bool {
    other.iter().all(|factor| term.contains(factor))
}

impl Adjusted {
    pub fn of_type(kind: &Value) -> Eval<Self> {
        Ok(match kind.as_r_text().as_str() {
            "1" | "I" => Self::Earlier,
            "2" | "II" => Self::Marginal,
            "3" | "III" => Self::All,
            _ => return Err(not_fitted("this type of sums of squares")),
        })
    }
}

impl Machine<'_> {
    /// `change` is how much the deviance falls with these terms, which have `size` columns.
    fn tested_row(&mut self, fitted: &Fitted, names: &[&str], size: usize, change: f64, span: Span) -> Eval<Row> {
        let (design, size) = (&fitted.design, size as f64);
        let (entry, test) = match design.link()? {
            Some(_) => (&LIKELIHOOD_RATIO, (change, Continuous::ChiSquare(size))),
            None if *fitted.entry != LINEAR_MODEL => {
                return Err(not_fitted("these standard errors in a test of terms"));
            }
            None => {
                let df = design.residual_df();
                (&LINEAR_MODEL_TERM, (change / size / (fitted.fit.deviance / df), Continuous::F(size, df)))
            }
        };
        Ok(Row(names.join(" + "), size, change, test.0, self.test_terms(entry, design, names, test, span)?))
    }

    /// The test of all the terms that a smaller model lacks; with none, of all the terms.
    fn added_terms(&mut self, smaller: Option<&Fitted>, larger: &Fitted, span: Span) -> Eval<Row> {
        let design = &larger.design;
        let (had, before) = match smaller {
            Some(smaller) => (&smaller.design.names[..], smaller.fit.deviance),
            None => (&design.names[..1], design.deviance_with(|_, _| false)?),
        };
        if smaller.is_some_and(|it| it.design.y != design.y) || !had.iter().all(|name| design.names.contains(name)) {
            return Err(not_fitted("other rows or terms than the one that it is compared with"));
        }
        let added = design.terms.iter().filter(|term| !design.names[term.1.clone()].iter().all(|it| had.contains(it)));
        let names: Vec<String> = added.map(|term| term.0.join(":")).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        self.tested_row(larger, &names, design.names.len() - had.len(), before - larger.fit.deviance, span)
    }

    /// statsmodels' `f_pvalue` and `llr_pvalue`.
    pub(super) fn overall_pvalue(&mut self, model: &Value, span: Span) -> Eval {
        let fitted = self.fit(model)?;
        Ok(self.added_terms(None, &fitted, span)?.4)
    }

    pub(super) fn compare_models(&mut self, smaller: &Value, larger: &Value, span: Span) -> Eval {
        let (smaller, larger) = (self.fit(smaller)?, self.fit(larger)?);
        let [first, second] = [0, 1].map(|at| Value::count(at + usize::from(self.language.first_position())));
        let rows = vec![Row::untested("", f64::NAN, f64::NAN), self.added_terms(Some(&smaller), &larger, span)?];
        let left = |pick: fn(&Fitted) -> f64| [&smaller, &larger].map(|it| Value::Real(pick(it))).to_vec();
        let [df, sum, _, statistic, p] = cells(&rows);
        let mut columns = vec![left(|it| it.design.residual_df()), left(|it| it.fit.deviance), df, sum, statistic, p];
        let headers: &[&str] = match (self.language.statistics, larger.design.link()?) {
            (Statistics::RStats, None) => &["Res.Df", "RSS", "Df", "Sum of Sq", "F", "Pr(>F)"],
            (_, None) => &["df_resid", "ssr", "df_diff", "ss_diff", "F", "Pr(>F)"],
            (_, Some(_)) => {
                columns.remove(4);
                &["Resid. Df", "Resid. Dev", "Df", "Deviance", "Pr(>Chi)"]
            }
        };
        Ok(table(&[first, second], headers.iter().copied().zip(columns).collect()))
    }

    pub(super) fn analyse_variance(&mut self, model: &Value, adjusted: Adjusted, span: Span) -> Eval {
        let fitted = self.fit(model)?;
        let (design, fit, of_r) = (&fitted.design, &fitted.fit, self.language.uses_r_stats());
        if design.formula.strata.is_some() {
            return Err(not_fitted("`Error` in this table"));
        }
        let (is_linear, df) = (design.link()?.is_none(), design.residual_df());
        self.spend(design.x.len() * design.x.ncols() * design.terms.len() / 16)?;
        let mut rows = match adjusted {
            Adjusted::All if is_linear => {
                let (statistic, name) = (fit.wald(&(0..1)), design.names[0].clone());
                let p = Value::Real(Continuous::F(1.0, df).upper(statistic));
                vec![Row(name, 1.0, statistic * fit.deviance / df, statistic, p)]
            }
            Adjusted::Earlier if !is_linear => vec![Row::untested("NULL", f64::NAN, f64::NAN)],
            Adjusted::Dropped => vec![Row::untested("<none>", f64::NAN, f64::NAN)],
            _ => Vec::new(),
        };
        for (at, (term, own)) in design.terms.iter().enumerate() {
            let is_inside = design.terms.iter().any(|other| other.0.len() > term.len() && contains(&other.0, term));
            let is_held = |other: usize, factors: &[String]| match adjusted {
                Adjusted::Earlier => other < at,
                Adjusted::Marginal => !contains(factors, term),
                Adjusted::All | Adjusted::Dropped => other != at,
            };
            let holds_all = design.terms.iter().enumerate().all(|(other, it)| other == at || is_held(other, &it.0));
            let change = match (holds_all, is_linear) {
                _ if is_inside && adjusted == Adjusted::Dropped => continue,
                (true, true) => fit.wald(own) * fit.deviance / df,
                (true, false) => design.deviance_with(is_held)? - fit.deviance,
                _ => {
                    design.deviance_with(is_held)?
                        - design.deviance_with(|other, it| other == at || is_held(other, it))?
                }
            };
            rows.push(self.tested_row(&fitted, &[&term.join(":")], own.len(), change, span)?);
        }
        if is_linear && adjusted != Adjusted::Dropped {
            rows.push(Row::untested(if of_r { "Residuals" } else { "Residual" }, df, fit.deviance));
        }
        // A column with an empty header is there only to keep the others in their places.
        let columns: &[(&str, usize)] = match (adjusted, is_linear, of_r) {
            (Adjusted::Earlier, true, true) => &R_COLUMNS,
            (Adjusted::Earlier, true, false) => &[("df", 0), ("sum_sq", 1), ("mean_sq", 2), ("F", 3), ("PR(>F)", 4)],
            (Adjusted::Earlier, false, _) => &[("Df", 0), ("Deviance", 1), ("", 5), (" ", 5), ("Pr(>Chi)", 4)],
            (Adjusted::Dropped, true, _) => {
                &[("Df", 0), ("Sum of Sq", 1), ("", 5), (" ", 5), ("F value", 3), ("Pr(>F)", 4)]
            }
            (Adjusted::Dropped, false, _) => &[("Df", 0), ("", 5), (" ", 5), ("LRT", 3), ("Pr(>Chi)", 4)],
            (_, true, true) => &[("Sum Sq", 1), ("Df", 0), ("F value", 3), ("Pr(>F)", 4)],
            (_, true, false) => &[("sum_sq", 1), ("df", 0), ("F", 3), ("PR(>F)", 4)],
            (_, false, _) => &[("LR Chisq", 3), ("Df", 0), ("Pr(>Chisq)", 4)],
        };
        Ok(table_of(&rows, columns))
    }

    /// The tested rows of each stratum of errors, by the within-subject factors that make it.
    fn strata(&mut self, design: &Design, span: Span) -> Eval<Vec<(String, Vec<Row>)>> {
        let (subjects, factors) = design.levels.split_last().ok_or_else(|| not_fitted("no subjects"))?;
        let subject = 1 << factors.len();
        if factors.len() > 6 {
            return Err(not_fitted("over six factors beside `Error`"));
        }
        self.spend(design.y.len() * subject)?;
        // For each set of factors: the size and the total of each of its cells.
        let cells_of = |set: usize| {
            let mut cells = BTreeMap::<usize, (f64, f64)>::new();
            for (row, y) in design.y.iter().enumerate() {
                let chosen = design.levels.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1);
                let key = chosen.fold(0usize, |key, (_, it)| key.wrapping_mul(design.y.len()).wrapping_add(it.1[row]));
                let cell = cells.entry(key).or_default();
                *cell = (cell.0 + 1.0, cell.1 + y - design.y[0]);
            }
            cells.into_values().collect::<Vec<_>>()
        };
        let all: Vec<_> = (0..2 * subject).map(cells_of).collect();
        let within = (0..factors.len()).map(|at| 1 << at).filter(|bit| all[subject | bit].len() > all[subject].len());
        let within: usize = within.sum();
        let (between, conditions) = ((subject - 1) & !within, all[within].len());
        let crossed: usize =
            (0..factors.len()).filter(|at| within >> at & 1 == 1).map(|at| all[1 << at].len()).product();
        if all[subject | within].len() != design.y.len()
            || design.y.len() != all[subject].len() * conditions.max(crossed)
        {
            return Err(Stop::data("repeated-measures ANOVA needs one row for each subject under each condition"));
        }
        if between.count_ones() > 1 && all[between].iter().any(|cell| cell.0 != all[between][0].0) {
            return Err(not_fitted("unequal groups of subjects under several factors"));
        }
        // The degrees of freedom and the sum of squares of an interaction, by inclusion and exclusion.
        let effect = |set: usize| {
            (0..=set).filter(|part| part & !set == 0).fold([0.0; 2], |[df, sum], part| {
                let sign = if (set ^ part).count_ones().is_multiple_of(2) { 1.0 } else { -1.0 };
                let squares: f64 = all[part].iter().map(|(size, total)| total * total / size).sum();
                [df + sign * all[part].len() as f64, sum + sign * squares]
            })
        };
        let bit = |name: &String| factors.iter().position(|it| it.0 == *name).map_or(0, |at| 1 << at);
        let set_of = |term: &[String]| term.iter().map(bit).sum::<usize>();
        let listed =
            |at: &usize| design.formula.within().contains(&categorical(&factors[*at].0).unwrap_or(&factors[*at].0));
        let split: usize = (0..factors.len()).filter(listed).map(|at| 1 << at).sum::<usize>() & within;
        // What `Error` does not split off is pooled in the last stratum.
        let stratum_of = |set: usize| if set & within & !split == 0 { set & within } else { usize::MAX };
        let mut keys: Vec<usize> = (0..subject).map(stratum_of).collect();
        keys.sort_by_key(|key| (key.count_ones(), *key));
        keys.dedup();
        let mut strata = Vec::new();
        for key in keys {
            let terms: Vec<_> = design.terms.iter().filter(|term| stratum_of(set_of(&term.0)) == key).collect();
            let sets = (0..subject).filter(|set| set & between == 0 && stratum_of(*set) == key);
            let whole = sets.flat_map(|set| [effect(subject | set), if set == 0 { [0.0; 2] } else { effect(set) }]);
            let taken = terms.iter().map(|term| effect(set_of(&term.0)).map(|x| -x));
            let [df, error] = whole.chain(taken).fold([0.0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
            let mut rows = Vec::new();
            for (term, _) in terms {
                let ([size, sum], name) = (effect(set_of(term)), term.join(":"));
                let test = (sum / size / (error / df), Continuous::F(size, df));
                let p = self.test_terms(&REPEATED_MEASURES, design, &[&name], test, span)?;
                rows.push(Row(name, size, sum, test.0, p));
            }
            rows.push(Row::untested("Residuals", df, error));
            let named = (0..factors.len()).filter(|at| key >> at & 1 == 1).map(|at| factors[at].0.as_str());
            let name = [subjects.0.as_str()].into_iter().chain(named).collect::<Vec<_>>().join(":");
            strata.push((if key == usize::MAX { "Within".into() } else { name }, rows));
        }
        Ok(strata)
    }

    /// The table of statsmodels' `AnovaRM`.
    pub(super) fn within_subjects(&mut self, model: &Value, span: Span) -> Eval {
        let design = self.design(model)?;
        let mut rows = Vec::new();
        for (_, mut stratum) in self.strata(&design, span)? {
            let df = stratum.pop().map_or(f64::NAN, |residuals| residuals.1);
            rows.extend(stratum.into_iter().map(|row| Row(row.0, row.1, df, row.3, row.4)));
        }
        Ok(table_of(&rows, &[("F Value", 3), ("Num DF", 0), ("Den DF", 1), ("Pr > F", 4)]))
    }

    /// A list of one table; with `Error`, such a list for each stratum.
    pub(super) fn summarise_aov(&mut self, model: &Value, span: Span) -> Eval {
        let design = self.design(model)?;
        if design.formula.strata.is_none() {
            return Ok(Value::list(vec![self.analyse_variance(model, Adjusted::Earlier, span)?]));
        }
        let stratum = |(name, rows): (String, Vec<Row>)| {
            (Value::text(format!("Error: {name}")), Value::list(vec![table_of(&rows, &R_COLUMNS)]))
        };
        let (names, tables): (Vec<_>, Vec<_>) = self.strata(&design, span)?.into_iter().map(stratum).unzip();
        Ok(Sequence::new(SequenceKind::List, Items::Values(tables)).labelled(Some(names.into())).into())
    }
}

const R_COLUMNS: [(&str, usize); 5] = [("Df", 0), ("Sum Sq", 1), ("Mean Sq", 2), ("F value", 3), ("Pr(>F)", 4)];

/// Degrees of freedom, sums, mean squares, statistics and p-values.
fn cells(rows: &[Row]) -> [Vec<Value>; 5] {
    let of_row = |Row(_, df, sum, statistic, p): &Row, at: usize| {
        [*df, *sum, sum / df, *statistic].get(at).map_or_else(|| p.clone(), |&x| Value::Real(x))
    };
    std::array::from_fn(|at| rows.iter().map(|row| of_row(row, at)).collect())
}

/// Each column is a header, with its place among [`cells`].
fn table_of(rows: &[Row], columns: &[(&str, usize)]) -> Value {
    let (cells, names) = (cells(rows), rows.iter().map(|row| Value::text(&row.0)).collect::<Vec<_>>());
    let column = |at: usize| cells.get(at).cloned().unwrap_or(vec![Value::Real(f64::NAN); rows.len()]);
    table(&names, columns.iter().map(|&(header, at)| (header, column(at))).collect())
}
