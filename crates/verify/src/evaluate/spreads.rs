//! The arguments of a call, with those that `*`, `**` and `do.call` spread out.

use statproof_core::{Argument, Calls, ExprKind, Name, SPREAD_BY_NAME, Span};
use statproof_logic::term::{Head, Term};

use super::{Evaluator, Given};

/// In place of a name: named arguments that differ from path to path, and are not spread out yet.
const BY_PATH: &str = "** by path";
const NAMES_NOT_KNOWN: &str = "arguments whose names are not known";

impl Evaluator<'_> {
    /// Makes a call with these arguments, once for each set of options that a branch may have left. The callee is
    /// `Nothing` where it is no value.
    ///
    /// A spread of unknown length gives an argument that is not [`statproof_logic::term::Terms::is_single`].
    pub(super) fn with_arguments(
        &mut self,
        callee: Term,
        arguments: &[Argument],
        span: Span,
        call: &mut dyn FnMut(&mut Self, Vec<Given>) -> Term,
    ) -> Term {
        let mut given = Vec::with_capacity(arguments.len());
        for Argument { name, value } in arguments {
            if let ExprKind::Spread(inner) = &value.kind {
                let all = self.eval(inner);
                let has_names = name.as_deref() == Some(SPREAD_BY_NAME) || self.program.language.calls == Calls::Loose;
                given.extend(match has_names {
                    true => self.spread_by_name(callee, all, value.span),
                    false => self.spread_by_position(all, value.span),
                });
            } else {
                given.push(Given { name: name.clone(), value: self.eval(value) });
                self.note_passed(value);
            }
        }
        self.on_each_path(callee, given, span, call)
    }

    fn on_each_path(
        &mut self,
        callee: Term,
        given: Vec<Given>,
        span: Span,
        call: &mut dyn FnMut(&mut Self, Vec<Given>) -> Term,
    ) -> Term {
        let Some(at) = given.iter().position(|it| it.name.as_deref() == Some(BY_PATH)) else {
            return call(self, given);
        };
        let (Head::If, &[condition, then, otherwise]) = self.t.view(given[at].value) else { return call(self, given) };
        self.branch(condition, &mut |this, holds| {
            let options = this.spread_by_name(callee, if holds { then } else { otherwise }, span);
            this.on_each_path(callee, [&given[..at], &options, &given[at + 1..]].concat(), span, call)
        })
    }

    fn spread_by_position(&mut self, all: Term, span: Span) -> Vec<Given> {
        let items = self.transposed_columns(self.load(all)).unwrap_or_else(|| self.iterate(all, span));
        items.into_iter().map(Given::from).collect()
    }

    fn spread_by_name(&mut self, callee: Term, all: Term, span: Span) -> Vec<Given> {
        let (t, content) = (self.t, self.load(all));
        let named =
            |(name, &value): (&Name, &Term)| Given { name: Some(name.clone()).filter(|it| !it.is_empty()), value };
        match t.view(content) {
            (Head::Mapping, entries) if entries.iter().step_by(2).all(|&key| t.as_text(key).is_some()) => entries
                .chunks(2)
                .map(|entry| Given { name: t.as_text(entry[0]).map(Name::from), value: entry[1] })
                .collect(),
            (Head::Record { names, .. }, parts) if self.program.language.calls == Calls::Loose => {
                names.iter().zip(parts).map(named).collect()
            }
            (Head::If, _) if self.has_names(content) || self.heeds_names(callee) => {
                vec![Given { name: Some(BY_PATH.into()), value: content }]
            }
            _ if let Some(names) = self.names_as_arguments(callee, content) => {
                names.iter().zip(t.args(content)).map(named).collect()
            }
            _ if self.lenient || self.has_vectors() && (!self.heeds_names(callee) || self.has_no_names(content)) => {
                self.spread_by_position(all, span)
            }
            _ => {
                let (position, any) =
                    (self.position_below(t.length(content)), self.holder(NAMES_NOT_KNOWN, span, &[all]));
                vec![t.each(position, &[any]).into()]
            }
        }
    }

    /// Whether this stands for arguments that may go to any parameter.
    pub(super) fn may_have_any_name(&self, argument: &Given) -> bool {
        let (Head::Each, &[_, any]) = self.t.view(argument.value) else { return false };
        matches!(self.t.head(any), Head::Opaque(origin) if origin.what == NAMES_NOT_KNOWN)
    }

    fn has_names(&self, all: Term) -> bool {
        match self.t.view(self.load(all)) {
            (Head::If, [_, both @ ..]) => both.iter().any(|&side| self.has_names(side)),
            (Head::Record { .. }, _) => self.program.language.calls == Calls::Loose,
            (head, _) => *head == Head::Mapping,
        }
    }
}
