//! In plain code, statannotations' brackets, which test pairs of groups and draw their stars in one step.

use statproof_catalogue::{Tail, UNLISTED_ADJUSTED, UNLISTED_TEST};
use statproof_core::{Number, Operator, Span};
use statproof_logic::term::{Head, Term};

use super::{Evaluator, Given, UsageKind};

pub const ANNOTATOR: &str = "Annotator";

impl Evaluator<'_> {
    /// `Annotator(ax, pairs, ...).configure(test=...)`. It corrects nothing unless it is asked to.
    pub(super) fn configure_brackets(&mut self, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let annotator = self.resolve(arguments.first()?.value);
        let (Head::Opaque(origin), &[_, pairs, ..]) = t.view(annotator) else { return None };
        let option = |name: &str| {
            let given = arguments.iter().find(|it| it.name.as_deref() == Some(name));
            given.map(|it| it.value).filter(|&value| value != Term::NOTHING)
        };
        (origin.what.contains(ANNOTATOR) && option("test").is_some() && !self.is_table(pairs)).then_some(())?;
        let entry = if option("comparisons_correction").is_some() { &UNLISTED_ADJUSTED } else { &UNLISTED_TEST };
        let draws_stars = option("text_format").is_none_or(|format| t.as_text(format) == Some("star"));
        let level = option("alpha").unwrap_or(t.number(Number::ratio(1, 20)));
        let pairs = self.iterate(pairs, span);
        self.flat_map(&pairs, span, &mut |this, pair| {
            let test = this.unlisted_test(entry, t.tuple(&[annotator, pair]), Tail::Both, ANNOTATOR, span);
            let p = t.p_value(test, Tail::Both, 0);
            if draws_stars {
                this.note_comparison(Operator::LessEqual, p, level, t.at_most(p, level), span);
            }
            this.note_usage(UsageKind::Output, t.tuple(&[p]), span);
            Vec::new()
        });
        Some(annotator)
    }
}
