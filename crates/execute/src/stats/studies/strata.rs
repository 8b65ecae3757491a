//! The Mantel-Haenszel test of 2 by 2 tables.

use statproof_catalogue::MANTEL_HAENSZEL;
use statproof_core::{Operator, Span};
use statproof_numerics::distribution::Continuous;
use statproof_numerics::{Basis, TestResult};

use crate::fault::{Eval, Stop};
use crate::machine::Machine;
use crate::value::{Quantity, Statement, Value};

pub(super) const CLASS: &str = "strata";

pub(super) fn log_odds_ratio() -> Quantity {
    Quantity::Parameter { name: "the common log odds ratio".into(), indexed: false }
}

impl Machine<'_> {
    pub(super) fn mantel_haenszel(&mut self, tables: &Value, is_corrected: bool, span: Span) -> Eval {
        let (mut excess, mut variance, mut total) = (0.0, 0.0, 0.0);
        for table in self.iterate(tables)? {
            let rows = self.iterate(&table)?.iter().map(|row| row.sample()?.reals()).collect::<Eval<Vec<_>>>()?;
            let ([a, b, c, d], 2) = (rows.concat().try_into().unwrap_or([f64::NAN; 4]), rows.len()) else {
                return Err(Stop::unsupported("strata that are not a list of 2 by 2 tables"));
            };
            let size = a + b + c + d;
            excess += a - (a + b) * (a + c) / size;
            variance += (a + b) * (c + d) * (a + c) * (b + d) / (size * size * (size - 1.0));
            total += size;
        }
        // R leaves an excess below a half as it is.
        let of_r = self.language.uses_r_stats();
        let is_corrected = is_corrected && (!of_r || excess.abs() >= 0.5);
        let statistic = (excess.abs() - if is_corrected { 0.5 } else { 0.0 }).powi(2) / variance;
        let null = Continuous::ChiSquare(1.0);
        let p_value = null.upper(statistic);
        let result = TestResult { statistic, p_value, df: null.df(), n: total as usize, basis: Basis::Continuous };
        let differs = || Statement::Compare(Operator::NotEqual, log_odds_ratio(), Quantity::Constant(0.0));
        let p = self.record_statement(&MANTEL_HAENSZEL, differs, result, &[], span)?;
        Ok(Value::data(
            "",
            vec![("statistic".into(), Value::Real(statistic)), (if of_r { "p.value" } else { "pvalue" }.into(), p)],
        ))
    }
}
