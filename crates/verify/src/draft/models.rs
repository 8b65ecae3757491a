//! Claims about the tables of fitted models. Each term is claimed alone.

use rustc_hash::FxHashSet;
use statproof_catalogue::formula::Formula;
use statproof_core::{Expr, ExprKind};
use statproof_logic::term::Term;
use statproof_report::{DraftKind, Side};

use super::claims::{Claims, Style};
use super::layout::{fitting, is_formula};
use super::results::Access;
use super::site::Site;
use super::text::{nameless_belief, quote};
use super::{Draft, above, claim};

impl<'a> Draft<'a> {
    pub(super) fn claim_models(&self, claims: &mut Claims) {
        let (t, file) = (self.context.t, self.context.file);
        let mut seen = FxHashSet::default();
        for (at, test) in self.tests_without_role().filter(|it| t.entry(it.1).is_unlisted()) {
            let event = self.event(at);
            let site = Site::at(file, event.span);
            if self.owns(&site)
                && seen.insert(event.span)
                && let Some((model, beliefs)) = self.table_of_model(&site, &event.callee, test, claims.style)
            {
                claims.clauses.push(above(DraftKind::Assumption, format!("assume model({model})"), site.call));
                claims.clauses.extend(beliefs.iter().map(|belief| claim(belief, Side::Below, site.call)));
            }
        }
    }

    /// The model whose table a call makes, and a belief for each p-value in it.
    fn table_of_model(&self, site: &Site<'a>, callee: &str, test: Term, style: Style) -> Option<(String, Vec<String>)> {
        let (file, in_r) = (self.context.file, self.context.language().uses_r_stats());
        let model = match (callee, &site.callee?.kind, site.arguments?) {
            // Other calls stand for a model's table too, and give another.
            _ if site.written_name(file) != callee => return None,
            ("summary", ExprKind::Field(model, _), _) if !in_r => model,
            ("summary", ..) => site.first_argument()?,
            ("anova_lm", _, [model, rest @ ..]) if rest.iter().all(|it| it.name.is_some()) => &model.value,
            _ => return None,
        };
        let (name, table) = (quote(file, model.span), Access::whole().at(file, site));
        let is_wanted = |part: &Expr| is_formula(part) || matches!(&part.kind, ExprKind::Text(it) if it.contains('~'));
        let fitted = fitting(file, model, &is_wanted);
        let is_anova = fitted.is_some_and(|it| it.0 == "aov");
        let each_of = |list: String| vec![self.belief_in_each(test, &list, style)];
        let belief = |p: String| self.in_family(test, &p, nameless_belief(file, &p), style);
        let each_term = |cell: &dyn Fn(&str) -> String| {
            let formula = Formula::parse(quote(file, fitted?.1).trim_matches(['"', '\'']))?;
            let beliefs = formula.terms.iter().map(|term| belief(cell(&term.join(":"))));
            formula.strata.is_none().then(|| beliefs.collect())
        };
        let beliefs = match (callee, in_r) {
            (_, true) if is_anova => each_term(&|term| format!("{table}[[1]][{term:?}, \"Pr(>F)\"]"))?,
            (_, true) => each_of(format!("coef({table})[, 4]")),
            ("summary", false) => each_of(format!("{name}.pvalues")),
            (_, false) => each_term(&|term| format!("{table}.loc[{term:?}, \"PR(>F)\"]"))?,
        };
        Some((name, beliefs))
    }
}
