//! Assignment and matching.

use statproof_core::{Case, ExprKind, Indexing, Name, Pattern, SequenceKind, Span};
use statproof_logic::term::{Head, Term};
use statproof_logic::trace::{Gap, ObligationKind};

use super::Evaluator;

/// The target of an assignment, with its parts evaluated.
pub(super) enum Place {
    Variable(Name),
    Outer(Name),
    Item(Box<Place>, Indexing, Vec<Term>),
    Field(Box<Place>, Name),
    /// A value that no variable is seen to hold.
    Value(Term),
}

impl Evaluator<'_> {
    pub(super) fn assign(&mut self, pattern: &Pattern, value: Term, span: Span) {
        let matches = self.destructure(pattern, value, span);
        self.require_safe(ObligationKind::Match, matches, span);
        if !self.lenient || matches != Term::FALSE {
            self.narrow(matches);
        }
    }

    /// Binds the pattern's names, and gives the condition under which it matches.
    fn destructure(&mut self, pattern: &Pattern, value: Term, span: Span) -> Term {
        let t = self.t;
        let all = |this: &mut Self, pairs: &mut dyn Iterator<Item = (&Pattern, Term)>| {
            t.and(&pairs.map(|(pattern, part)| this.destructure(pattern, part, span)).collect::<Vec<_>>())
        };
        match pattern {
            Pattern::Ignore => Term::TRUE,
            Pattern::Bind(_) | Pattern::Outer(_) | Pattern::Place(_) => {
                let place = self.place(pattern, span);
                self.write_place(&place, value, span);
                Term::TRUE
            }
            Pattern::Rest(inner) => self.destructure(inner, value, span),
            Pattern::All(patterns) => all(self, &mut patterns.iter().map(|pattern| (pattern, value))),
            Pattern::Any(patterns) => self.first_match(patterns, value, span),
            Pattern::Equal(expr) => {
                let expected = self.eval(expr);
                t.equal(self.resolve(value), self.resolve(expected))
            }
            Pattern::Record(fields) => {
                let parts: Vec<Term> = fields.iter().map(|(name, _)| self.field(value, name, span)).collect();
                all(self, &mut fields.iter().map(|field| &field.1).zip(parts))
            }
            Pattern::Sequence(_) | Pattern::Cons(..) | Pattern::Construct(..) => {
                self.each_alternative(value, &mut |this, value| match this.parts(pattern, value, span) {
                    Some((matches, parts)) => {
                        t.and(&[matches, all(this, &mut subpatterns(pattern).into_iter().zip(parts))])
                    }
                    None => Term::FALSE,
                })
            }
        }
    }

    fn first_match(&mut self, patterns: &[Pattern], value: Term, span: Span) -> Term {
        let Some((first, rest)) = patterns.split_first() else { return Term::FALSE };
        let matches = self.destructure(first, value, span);
        self.branch(matches, &mut |this, holds| if holds { Term::TRUE } else { this.first_match(rest, value, span) })
    }

    /// The condition under which the value has the pattern's shape, and its parts. `None` if it never has.
    fn parts(&mut self, pattern: &Pattern, value: Term, span: Span) -> Option<(Term, Vec<Term>)> {
        let t = self.t;
        let content = self.load(value);
        let unknown = |this: &Self, count: usize| {
            let part = |_| this.holder("a part of a value whose shape is not known", span, &[content]);
            Some((t.truth(part(0)), (0..count).map(part).collect()))
        };
        match (pattern, t.view(content)) {
            _ if let Some(found) = self.typed_parts(pattern, content) => Some(found),
            (Pattern::Construct(name, patterns), (Head::Construct(other), parts)) => {
                (name == other && patterns.len() <= parts.len()).then(|| (Term::TRUE, parts.to_vec()))
            }
            (Pattern::Cons(..), (Head::Sequence(kind), items)) if items.first().is_none_or(|&x| t.is_single(x)) => {
                items.split_first().map(|(&first, rest)| (Term::TRUE, vec![first, t.sequence(*kind, rest)]))
            }
            (Pattern::Cons(_, rest), (Head::Symbol(_), _)) if matches!(**rest, Pattern::Ignore) => {
                let first = t.make(Head::Index, &[content, Term::ZERO]);
                Some((t.less(Term::ZERO, t.length(content)), vec![first, Term::NOTHING]))
            }
            (Pattern::Sequence(patterns), _) => {
                self.require_items(value, span);
                let items = self.iterate(value, span);
                let rest = patterns.iter().position(|pattern| matches!(pattern, Pattern::Rest(_)));
                let items = self.one_for_each_level(&items, patterns.len()).filter(|_| rest.is_none()).unwrap_or(items);
                if items.iter().all(|&item| t.is_single(item)) {
                    let Some(rest) = rest else {
                        return (items.len() == patterns.len()).then_some((Term::TRUE, items));
                    };
                    let end = rest + (items.len() + 1).checked_sub(patterns.len())?;
                    let middle = self.new_sequence(SequenceKind::List, &items[rest..end]);
                    return Some((Term::TRUE, [&items[..rest], &[middle], &items[end..]].concat()));
                }
                let by_position = self.unpacks_by_position(content);
                if rest.is_some()
                    || by_position == Some(false)
                    || matches!(t.head(content), Head::Sequence(_) | Head::Mapping)
                {
                    return unknown(self, patterns.len());
                }
                // Only a value whose type is known is asked to prove its length.
                let size = t.equal(t.length(content), t.int(patterns.len() as i64));
                let is_typed = by_position.is_some() || self.is_declared_sequence(content);
                let matches = if is_typed || patterns.is_empty() { size } else { Term::TRUE };
                Some((
                    matches,
                    (0..patterns.len()).map(|at| t.make(Head::Index, &[content, t.int(at as i64)])).collect(),
                ))
            }
            _ => unknown(self, subpatterns(pattern).len()),
        }
    }

    pub(super) fn run_match(&mut self, value: Term, cases: &[Case], span: Span) -> Term {
        let Some((case, later)) = cases.split_first() else {
            self.require_safe(ObligationKind::Match, Term::FALSE, span);
            self.stop();
            return Term::NOTHING;
        };
        let mut matches = self.destructure(&case.pattern, value, span);
        if let Some(guard) = &case.guard {
            matches = self.branch(matches, &mut |this, holds| if holds { this.condition(guard) } else { Term::FALSE });
        }
        self.branch(matches, &mut |this, holds| {
            if holds { this.eval(&case.body) } else { this.run_match(value, later, span) }
        })
    }

    pub(super) fn place(&mut self, pattern: &Pattern, span: Span) -> Place {
        match pattern {
            Pattern::Bind(name) => Place::Variable(name.clone()),
            Pattern::Outer(name) => Place::Outer(name.clone()),
            Pattern::Place(expr) => self.place_of(expr),
            _ => Place::Value(self.opaque("an assignment of this form", span, &[])),
        }
    }

    fn place_of(&mut self, expr: &statproof_core::Expr) -> Place {
        match &expr.kind {
            ExprKind::Var(name) => Place::Variable(name.clone()),
            ExprKind::Field(whole, name) => Place::Field(Box::new(self.place_of(whole)), name.clone()),
            ExprKind::Index(style, whole, index) => {
                let whole = Box::new(self.place_of(whole));
                Place::Item(whole, *style, index.iter().map(|part| self.eval(part)).collect())
            }
            ExprKind::Call(callee, arguments)
                if let (ExprKind::Field(whole, name), [key, _]) = (&callee.kind, &arguments[..])
                    && self.lenient
                    && name == "setdefault" =>
            {
                self.eval(expr);
                Place::Item(Box::new(self.place_of(whole)), Indexing::Wrapping, vec![self.eval(&key.value)])
            }
            _ => Place::Value(self.eval(expr)),
        }
    }

    pub(super) fn read_place(&mut self, place: &Place, span: Span) -> Term {
        match place {
            Place::Variable(name) | Place::Outer(name) => {
                let value = self.variable(name, span);
                self.read_from(name, value)
            }
            Place::Item(whole, style, index) => {
                let whole = self.read_place(whole, span);
                self.index(*style, whole, index, span)
            }
            Place::Field(whole, name) => {
                let whole = self.read_place(whole, span);
                self.field(whole, name, span)
            }
            Place::Value(value) => *value,
        }
    }

    pub(super) fn write_place(&mut self, place: &Place, value: Term, span: Span) {
        let name = match place {
            Place::Variable(name) | Place::Outer(name) | Place::Field(_, name) => Some(name.as_str()),
            Place::Item(_, _, index) => index.last().and_then(|&key| self.t.as_text(key)),
            Place::Value(_) => None,
        };
        let value = name.map_or(value, |name| self.named_p_value(name, value, span));
        let (within, style, index) = match place {
            Place::Variable(name) => return self.bind(name, value),
            Place::Outer(name) => return self.bind_outer(name, value),
            Place::Value(_) => return,
            Place::Item(within, style, index) => (within, Some(*style), index.clone()),
            Place::Field(within, name) => (within, None, vec![self.t.text(name)]),
        };
        if let (Place::Item(grid, _, row), Some(style), true) = (&**within, style, self.ordinary.is_unit)
            && let Place::Variable(name) = &**grid
            && self.find(name).is_some_and(|grid| self.store_in_grid(style, grid, [row, &index], value, span))
        {
            return;
        }
        let whole = self.read_place(within, span);
        self.require_store(whole, style.map(|_| &index[..]), span);
        if self.store_in_table(whole, style.is_none(), &index, value, span) {
            return;
        }
        let holds_reals = self.cells.real_arrays.contains(&whole);
        let mut store = |this: &mut Self, content: Term| {
            // Like a list, such an array keeps a number as it is given.
            let t = this.t;
            if let Some(rearranged) = style.and_then(|_| this.scattered(content, &index, value, holds_reals)) {
                return rearranged;
            }
            let is_listed = |x: Term| holds_reals && matches!(t.head(x), Head::Sequence(_));
            let as_kind = |x: Term, kind| if is_listed(x) { t.sequence(kind, t.args(x)) } else { x };
            as_kind(
                this.with_item(style, as_kind(content, SequenceKind::List), &index, value, span),
                SequenceKind::Array,
            )
        };
        if let (Head::Library(path), Place::Field(_, name)) = (self.t.head(whole), place) {
            self.patch_library(&format!("{path}.{name}"), span);
            self.note_change(self.library(&format!("{path}.{name}")), span);
        } else if self.as_class(whole).is_some() && !self.lenient {
            self.file_gaps.push(Gap { span, why: "a class is changed here".to_owned() });
        } else if !self.program.language.shares_mutation() {
            let changed = self.r_store(style, whole, &index, value, span);
            self.write_place(within, changed, span);
        } else if !self.update(whole, span, &mut store) {
            if self.lenient {
                if !self.positions.is_empty() && name.is_some_and(|name| crate::plain::p_name(name).is_some()) {
                    self.note_usage(super::UsageKind::Lost, self.resolve(value), span);
                }
                let changed = store(self, whole);
                return self.write_place(within, changed, span);
            }
            self.note_change(whole, span);
            self.may_fail("this store", span);
            // The stored value can now be reached, and changed, through the container.
            self.spoil(&[whole], "a value that is changed in place here", span);
            let spoiled = self.read_place(within, span);
            if let Place::Variable(name) = &**within
                && self.frames[self.frame].names.contains_key(name)
                && !matches!(self.t.head(whole), Head::Library(_))
            {
                self.bind(name, self.opaque("a value that is changed in place here", span, &[spoiled, value]));
            }
            self.escape(value, span);
        }
    }
}

fn subpatterns(pattern: &Pattern) -> Vec<&Pattern> {
    match pattern {
        Pattern::Sequence(parts) | Pattern::Construct(_, parts) => parts.iter().collect(),
        Pattern::Cons(first, rest) => vec![first, rest],
        _ => Vec::new(),
    }
}
