//! The clause that states a missing assumption, written so that it can be pasted.

use statproof_core::{Span, Type};
use statproof_logic::term::{Contents, Head, Tabular, Term};
use statproof_report::{Edit, Finding};

use crate::context::Context;

impl Context<'_> {
    /// The clause that states an assumption here.
    pub fn clause(&self, text: &str) -> String {
        let notation = &self.language().notation;
        if self.unit.function.is_some() { notation.requires } else { notation.assume }.join(text)
    }

    /// Gives a finding the fix of stating something, as an edit too where the place for it is plain.
    pub fn stating(&self, mut finding: Finding, advice: &str, text: &str) -> Finding {
        let clause = self.clause(text);
        let is_complete = !text.contains("...") && !text.contains("population(") && !self.language().uses_statwhy();
        if let Some(function) = self.unit.function.as_ref().filter(|_| is_complete) {
            let before = &self.file.source[..function.span.start as usize];
            let start = before.rfind('\n').map_or(0, |at| at + 1);
            let indent: String = self.file.source[start..].chars().take_while(|c| matches!(c, ' ' | '\t')).collect();
            finding.edits.push(Edit { span: Span::new(start, start), text: format!("{indent}{clause}\n") });
        }
        finding.fix(format!("{advice}: {clause}"))
    }

    /// The same for a statement about these values, which may be the function's own or stand for each round of a loop.
    pub fn stating_about(&self, finding: Finding, advice: &str, about: Term, text: &str) -> Finding {
        let t = self.t;
        let text = self.for_each_round(about, text);
        let is_local = !t
            .find(&[about], Contents::VARIABLE, |head| {
                matches!(head, Head::Observation(_) | Head::Opaque(_) | Head::Returned(..))
            })
            .is_empty();
        match is_local && !self.language().uses_statwhy() {
            true => finding.fix(format!("{advice}: #@ assume {text}")),
            false => self.stating(finding, advice, &text),
        }
    }

    /// `all(text for item in items)`, where the text speaks of an item at a position.
    fn for_each_round(&self, about: Term, text: &str) -> String {
        let t = self.t;
        let mut items = Vec::new();
        t.walk(&[about], |part| match t.view(part) {
            (Head::Index, &[_, at]) if matches!(t.head(at), Head::Position(_) | Head::Table(Tabular::PairMember)) => {
                items.extend(text.contains(&self.show(part)).then_some(part));
                false
            }
            _ => true,
        });
        let Some(&first) = items.first().filter(|_| self.language().uses_scipy()) else {
            return text.to_owned();
        };
        let all = t.args(first)[0];
        let (name, source) = match t.view(all) {
            (Head::Table(Tabular::Levels), &[labels, _]) => ("level", format!("{}.unique()", self.show(labels))),
            (Head::Table(Tabular::Names), &[mapping]) if matches!(t.type_of(mapping), Type::Named(name, _) if !name.ends_with("DataFrame") && name != "Any") => {
                ("key", self.show(mapping))
            }
            (Head::Table(Tabular::Names), _) => ("column", self.show(all)),
            _ => ("item", self.show(all)),
        };
        let is_pair = items.len() == 2 && !matches!(t.head(t.args(first)[1]), Head::Position(_));
        let mut text = text.to_owned();
        let mut names = Vec::new();
        for (&item, fresh) in
            items.iter().zip(if is_pair { &["one", "other"][..] } else { std::slice::from_ref(&name) })
        {
            let shown = self.show(item);
            let is_variable = shown.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
            names.push(if is_variable { shown.clone() } else { (*fresh).to_owned() });
            text = text.replace(&shown, &names[names.len() - 1]);
        }
        let source = if is_pair { format!("combinations({source}, 2)") } else { source };
        format!("all({text} for {} in {source})", names.join(", "))
    }
}
