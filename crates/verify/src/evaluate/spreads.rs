//! The arguments of a call, with those that `*`, `**` and `do.call` spread out.

use statproof_core::{Argument, Calls, ExprKind, Name, Span};
use statproof_logic::term::{Head, Term};

use super::{Evaluator, Given};

/// In place of a name: named arguments that differ from path to path, and are not spread out yet.
const BY_PATH: &str = "**";

impl Evaluator<'_> {
    /// Makes a call with these arguments, once for each set of options that a branch may have left.
    ///
    /// A spread of unknown length gives an argument that is not [`statproof_logic::term::Terms::is_single`].
    pub(super) fn with_arguments(
        &mut self,
        arguments: &[Argument],
        span: Span,
        call: &mut dyn FnMut(&mut Self, Vec<Given>) -> Term,
    ) -> Term {
        let mut given = Vec::with_capacity(arguments.len());
        for Argument { name, value } in arguments {
            if let ExprKind::Spread(inner) = &value.kind {
                let all = self.eval(inner);
                given.extend(self.spread_out(all, value.span));
            } else {
                given.push(Given { name: name.clone(), value: self.eval(value) });
                self.note_passed(value);
            }
        }
        self.on_each_path(given, span, call)
    }

    fn on_each_path(
        &mut self,
        given: Vec<Given>,
        span: Span,
        call: &mut dyn FnMut(&mut Self, Vec<Given>) -> Term,
    ) -> Term {
        let Some(at) = given.iter().position(|it| it.name.as_deref() == Some(BY_PATH)) else {
            return call(self, given);
        };
        let &[condition, then, otherwise] = self.t.args(given[at].value) else { return call(self, given) };
        self.branch(condition, &mut |this, holds| {
            let options = this.spread_out(if holds { then } else { otherwise }, span);
            this.on_each_path([&given[..at], &options, &given[at + 1..]].concat(), span, call)
        })
    }

    fn spread_out(&mut self, all: Term, span: Span) -> Vec<Given> {
        let (t, content) = (self.t, self.load(all));
        match t.view(content) {
            (Head::Mapping, entries) if entries.iter().step_by(2).all(|&key| t.as_text(key).is_some()) => entries
                .chunks(2)
                .map(|entry| Given { name: t.as_text(entry[0]).map(Name::from), value: entry[1] })
                .collect(),
            (Head::Record { names, .. }, parts) if self.program.language.calls == Calls::Loose => {
                let named = |(name, &value): (&Name, &Term)| Given {
                    name: Some(name.clone()).filter(|it| !it.is_empty()),
                    value,
                };
                names.iter().zip(parts).map(named).collect()
            }
            _ if let Some(columns) = self.transposed_columns(content) => columns.into_iter().map(Given::from).collect(),
            (Head::If, _) if self.has_names(content) => vec![Given { name: Some(BY_PATH.into()), value: content }],
            _ => self.iterate(all, span).into_iter().map(Given::from).collect(),
        }
    }

    fn has_names(&self, all: Term) -> bool {
        match self.t.view(self.load(all)) {
            (Head::If, [_, both @ ..]) => both.iter().any(|&side| self.has_names(side)),
            (Head::Record { .. }, _) => self.program.language.calls == Calls::Loose,
            (head, _) => *head == Head::Mapping,
        }
    }
}
