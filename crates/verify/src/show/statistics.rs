//! Writes tests, models and what they give.

use statproof_logic::term::{Head, Study, Term};

use super::{Level, Writer};

impl Writer<'_> {
    pub(super) fn statistical(self, term: Term) -> Option<(Level, String)> {
        let (context, t) = (self.context, self.context.t);
        let atom = |text: &str| (Level::Atom, text.to_owned());
        Some(match t.view(term) {
            (Head::Test(entry), _) => {
                let history = &context.theory.trace.history;
                let Some(event) = context.theory.events_of(term).first().map(|&at| &history[at]) else {
                    return Some(self.call(entry.name, t.samples(term)));
                };
                let is_in_unit =
                    context.unit.function.as_ref().is_none_or(|function| function.span.contains(event.span));
                if is_in_unit && history.iter().filter(|other| other.span == event.span).count() == 1 {
                    return Some(atom(&context.quote(event.span)));
                }
                let null = Some(t.args(term)[1]).filter(|&null| null != Term::NOTHING);
                self.call(&event.callee, &t.samples(term).iter().copied().chain(null).collect::<Vec<_>>())
            }
            (Head::PValue(_, at), &[test]) if !t.entry(test).symmetric && *at > 0 => {
                atom(&format!("{}.pvalue[{at}]", self.at(test, Level::Atom)))
            }
            (Head::PValue(..), &[test]) => {
                atom(&format!("{}{}", self.at(test, Level::Atom), self.in_library(".pvalue", "$p.value")))
            }
            (Head::Study(Study::Fit(_)), &[_, _, formula, table]) => self.call("fit", &[t.args(formula)[0], table]),
            (Head::Study(Study::Inverted(tail)), args) => {
                self.call(if *tail == statproof_catalogue::Tail::Greater { "p_above" } else { "p_below" }, &args[..2])
            }
            (Head::Study(Study::Critical), &[value]) => self.write(value),
            (Head::Study(Study::Limit(_)), args) => self.call("limit", &args[..2]),
            (Head::Study(Study::Power), &[size, effect, level, ..]) => self.call("power", &[effect, size, level]),
            (Head::Study(Study::Estimate), args) => self.call("estimate", args),
            (Head::Statistic, &[test]) => {
                atom(&format!("{}{}statistic", self.at(test, Level::Atom), self.notation().member))
            }
            (Head::Adjusted(procedure), _) if let Some(input) = t.adjusted_input(term) => {
                self.call(procedure.name, &[input.value])
            }
            (Head::Adjusted(procedure) | Head::Combined(procedure), args) => self.call(procedure.name, &args[..1]),
            _ => return None,
        })
    }
}
