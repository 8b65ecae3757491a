//! Values that are turned into texts. R gives a text for each item.

use statproof_core::{SequenceKind, Span};
use statproof_logic::term::{Contents, Head, Tabular, Term};

use crate::evaluate::calls::values;
use crate::evaluate::{Evaluator, Given};

impl Evaluator<'_> {
    pub(super) fn text_function(&mut self, name: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        Some(match (name, &values(arguments)[..]) {
            ("as.character", &[value]) if t.has(value, Contents::TEST) && self.lenient => value,
            ("as.character", &[labels])
                if self.has_text_levels(labels) && !self.was_factor(labels) && !self.r.reads_factors =>
            {
                labels
            }
            ("as.character", &[value]) => match self.with_items_shown(value, span) {
                items if t.pieces(items).is_some() => self.pasted(&[items.into()], "", span),
                vector if !self.lenient && self.has_unseen_items(vector) => self.apply("r.as.character", &[vector]),
                _ => return None,
            },
            ("sprintf", [format, given @ ..]) if let Some(format) = t.as_text(*format) => {
                let pieces: Vec<&str> = format.split("%s").flat_map(|piece| piece.split("%d")).collect();
                if pieces.len() != given.len() + 1 || pieces.iter().any(|piece| piece.contains('%')) {
                    return self.lenient.then(|| self.pasted(arguments, " ", span));
                }
                let parts = pieces.iter().zip(given.iter().map(Some).chain([None]));
                let parts = parts.flat_map(|(piece, value)| [t.text(piece)].into_iter().chain(value.copied()));
                self.pasted(&parts.map(Given::from).collect::<Vec<_>>(), "", span)
            }
            (".completed", &[start, choices]) => self.completed(start, choices, span),
            ("sprintf", _) if self.lenient => self.pasted(arguments, " ", span),
            ("paste", _) => self.pasted(arguments, " ", span),
            ("paste0", _) => self.pasted(arguments, "", span),
            _ => return None,
        })
    }

    /// What `match.arg` makes of a text that is none of its choices. It stops unless just one of them starts so.
    fn completed(&mut self, start: Term, choices: Term, span: Span) -> Term {
        let t = self.t;
        let all = t.items(choices).filter(|all| all.iter().all(|&it| t.as_text(it).is_some())).unwrap_or_default();
        let fits = |choice: Term| match t.as_text(start).zip(t.as_text(choice)) {
            Some((start, choice)) => choice.starts_with(start).into(),
            None => t.truth(self.apply("r.startsWith", &[choice, start])),
        };
        let fitting: Vec<(Term, Term)> =
            all.iter().map(|&it| (fits(it), it)).filter(|it| it.0 != Term::FALSE).collect();
        let is_sure = t.as_text(start).is_some() && fitting.len() == 1;
        self.may_stop_unless(is_sure.into(), "such a choice", span);
        match fitting.split_last() {
            Some((last, others)) if is_sure || t.as_text(start).is_none() => {
                others.iter().rev().fold(last.1, |otherwise, &(fits, choice)| t.choose(fits, choice, otherwise))
            }
            _ => self.opaque("an abbreviated choice", span, &[start]),
        }
    }

    fn pasted(&mut self, arguments: &[Given], separator: &str, span: Span) -> Term {
        let t = self.t;
        let option = |name: &str| arguments.iter().find(|it| it.name.as_deref() == Some(name)).map(|it| it.value);
        let parts: Vec<Term> = arguments.iter().filter(|it| it.name.is_none()).map(|it| it.value).collect();
        let are_counted = parts.iter().all(|&part| t.is_single(part));
        if option("collapse").is_some_and(|by| t.as_text(by).is_some() || self.lenient) || !are_counted && self.lenient
        {
            return t.make(Head::Format, &values(arguments));
        }
        if !are_counted || option("collapse").is_some_and(|by| by != Term::NOTHING) {
            return self.apply("r.paste", &values(arguments));
        }
        let separator = option("sep").unwrap_or(t.text(separator));
        let parts: Vec<Term> = parts.into_iter().map(|part| self.with_items_shown(part, span)).collect();
        if !self.lenient && parts.iter().any(|&part| self.has_unseen_items(part)) {
            return self.apply("r.paste", &[&[separator], &parts[..]].concat());
        }
        self.item_by_item(&parts, span, &mut |this, row| {
            // R writes 100000 as 1e+05.
            let written = |&part: &Term| {
                t.as_int(part)
                    .filter(|&number| number == 0 || number % 100_000 != 0)
                    .map_or(part, |number| t.text(&number.to_string()))
            };
            this.format(&row.iter().flat_map(|part| [separator, written(part)]).skip(1).collect::<Vec<_>>())
        })
    }

    /// The levels of a column and the names of a table, as vectors with an item for each.
    fn with_items_shown(&mut self, value: Term, span: Span) -> Term {
        match self.t.head(value) {
            Head::Table(Tabular::Levels | Tabular::Names) => {
                self.t.sequence(SequenceKind::Array, &self.iterate(value, span))
            }
            _ => self.r_operand(value, span),
        }
    }

    fn has_unseen_items(&self, value: Term) -> bool {
        self.t.pieces(value).is_none() && !self.is_one_item(value)
    }
}
