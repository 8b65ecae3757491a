//! The kinds of value that library functions take.

use statproof_core::{Operator, SequenceKind, Span, Type, is_among};
use statproof_logic::term::{Head, Sort, Term, entry_types, if_present};
use statproof_logic::trace::ObligationKind;

use super::kinds::{Kind, applies};
use crate::evaluate::Evaluator;

impl Evaluator<'_> {
    pub(in crate::evaluate) fn require_arguments(&mut self, path: &str, args: &[Term], span: Span) {
        use SequenceKind::{Array, Set, Stream};
        let t = self.t;
        let rounds = ["int", "floor", "ceil", "trunc", "round", "as.integer", "ceiling"];
        self.record.cuts_off |= path.split_once('.').is_some_and(|(_, name)| rounds.contains(&name));
        if !self.ordinary.is_unit {
            return;
        }
        let mut each = |args: &[Term], fits: &dyn Fn(Kind) -> Option<bool>| {
            args.iter().for_each(|&arg| self.require_kinds([arg, Term::ZERO], span, &|kind, _| fits(kind)));
        };
        let is_number = |kind: Kind| (!matches!(kind, Kind::Foreign | Kind::Items(Array))).then_some(kind.is_number());
        match (path, args) {
            ("builtins.len", _) => each(args, &|kind| Some(kind.has_items() && kind != Kind::Items(Stream))),
            ("builtins.reversed", _) => {
                each(args, &|kind| Some(kind.has_items() && !matches!(kind, Kind::Items(Set | Stream))))
            }
            ("builtins.abs", _) => each(args, &|kind| is_number(kind).or((kind != Kind::Foreign).then_some(true))),
            ("builtins.range" | "builtins.round" | "builtins.divmod" | "builtins.pow", _) => each(args, &is_number),
            // Only of a literal is it known whether it spells a number.
            ("builtins.int" | "builtins.float", [first, ..]) if t.as_text(*first).is_none() => {
                each(args, &|kind| is_number(kind).filter(|_| kind != Kind::Text))
            }
            ("builtins.sum" | "math.fsum" | "math.prod", [items, ..]) => self.require_numbers(*items, span),
            (_, [items, ..]) if path.starts_with("statistics.") => self.require_numbers(*items, span),
            _ if path.starts_with("math.") => each(args, &is_number),
            ("builtins.min" | "builtins.max", [first, later @ ..])
                if !later.is_empty() && t.sort(later[0]) != Sort::Other =>
            {
                later.iter().for_each(|&other| self.require_operands(Operator::Less, *first, other, span));
            }
            ("builtins.min" | "builtins.max", [_, Term::NOTHING]) => each(args, &is_number),
            ("builtins.sorted" | "builtins.min" | "builtins.max" | "method.sort", &[items]) => {
                self.require_items(items, span);
                let kinds = self.item_kinds(items);
                if !kinds.iter().all(|&a| kinds.iter().all(|&b| applies(Operator::Less, a, b) == Some(true))) {
                    self.may_fail("comparing items of these types", span);
                }
            }
            ("builtins.set" | "builtins.frozenset", &[items]) => {
                self.require_items(items, span);
                self.require_members(items, span)
            }
            ("builtins.enumerate", [items, start @ ..]) => {
                each(start, &|kind| matches!(kind, Kind::Whole | Kind::Unknown).then_some(true));
                self.require_items(*items, span);
            }
            ("method.get", &[mapping, key, ..]) => self.require_subscript(mapping, &[key], span),
            ("builtins.sorted" | "builtins.list" | "builtins.tuple" | "builtins.any" | "builtins.all", [items, ..]) => {
                self.require_items(*items, span)
            }
            ("builtins.isinstance" | "builtins.issubclass", &[_, classes]) => {
                let is_class = |kind| matches!(kind, Kind::Unknown | Kind::Function | Kind::Foreign);
                let is_tuple = *t.head(classes) == Head::Sequence(SequenceKind::Tuple);
                each(if is_tuple { t.args(classes) } else { &args[1..] }, &|kind| Some(is_class(kind)))
            }
            ("builtins.zip", _) => args.iter().for_each(|&items| self.require_items(items, span)),
            ("ml.List.combine", &[a, b]) => {
                let same = t.equal(t.length(self.resolve(a)), t.length(self.resolve(b)));
                self.require_safe(ObligationKind::Raise, same, span);
            }
            _ => {}
        }
    }

    /// The kinds that the items of a value may have.
    fn item_kinds(&self, value: Term) -> Vec<Kind> {
        let (t, content) = (self.t, self.resolve(value));
        let types = match (t.view(content), t.type_of(content)) {
            ((Head::If, &[_, a, b]), _) => return [self.item_kinds(a), self.item_kinds(b)].concat(),
            (_, Type::Sequence(_, item)) if if_present(&item).is_some() => vec![*item],
            _ if let Some(pieces) = t.pieces(content) => pieces.iter().map(|piece| t.type_of(piece.value)).collect(),
            (_, Type::Sequence(_, item)) => vec![*item],
            (_, Type::Tuple(parts)) => parts,
            (_, Type::Text) => vec![Type::Text],
            (_, of) => entry_types(&of).map(|[key, _]| key).into_iter().collect(),
        };
        let mut kinds = Vec::new();
        for kind in types.iter().map(|of| self.kind_of_type(of)) {
            kinds.extend((!kinds.contains(&kind)).then_some(kind));
        }
        kinds
    }

    fn require_numbers(&mut self, items: Term, span: Span) {
        self.require_items(items, span);
        if !self.item_kinds(items).into_iter().all(Kind::is_number) {
            self.may_fail("arithmetic on items of these types", span);
        }
    }

    /// That the items can be those of a set.
    pub(in crate::evaluate) fn require_members(&mut self, items: Term, span: Span) {
        if self.checks_classes() && !self.item_kinds(items).into_iter().all(Kind::is_hashable) {
            self.may_fail("making a set of such items", span);
        }
    }

    /// `text % values` needs one value of the right kind for each conversion.
    pub(super) fn fits_format(&self, text: Term, values: Term) -> Option<bool> {
        let (t, mut rest) = (self.t, self.t.as_text(text)?);
        let is_tuple = self.kind(values) == Kind::Items(SequenceKind::Tuple);
        let mut values = if is_tuple { t.items(values)?.to_vec() } else { vec![values] }.into_iter();
        while let Some((_, after)) = rest.split_once('%') {
            if let Some(later) = after.strip_prefix('%') {
                rest = later;
                continue;
            }
            let letter;
            (letter, rest) = after.trim_start_matches(|c| "#-+ .0123456789".contains(c)).split_at_checked(1)?;
            let kind = self.kind(values.next()?);
            (is_among("s r a", letter) || is_among("d i e E f F g G", letter) && kind.is_number()).then_some(())?;
        }
        values.next().is_none().then_some(true)
    }
}
