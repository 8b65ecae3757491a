//! Python's common ways of picking, sorting and preallocating, in terms of the core operations.

use statproof_core::{Operator, SequenceKind, Span};
use statproof_logic::term::{Fold, Head, Sort, Term};

use super::{Evaluator, Given};

impl Evaluator<'_> {
    /// `None` where the call is no such idiom; nothing has been evaluated then.
    pub(super) fn idiom(&mut self, path: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let named = |name: &str| arguments.iter().find(|x| x.name.as_deref() == Some(name)).map(|x| x.value);
        let positional: Vec<Term> = arguments.iter().filter(|x| x.name.is_none()).map(|x| x.value).collect();
        let only = |names: &[&str]| arguments.iter().flat_map(|x| &x.name).all(|name| names.contains(&name.as_str()));
        let listed = |this: &Self, value: Term| {
            let content = this.load(value);
            t.items(content).filter(|items| !items.is_empty() && *t.head(content) != Head::Sequence(SequenceKind::Set))
        };
        match (path, &positional[..]) {
            ("builtins.min" | "builtins.max", _) if only(&["key"]) => {
                let (key, over) = (named("key")?, if let [all] = positional[..] { all } else { t.tuple(&positional) });
                listed(self, over)?;
                let sign = t.int(if path == "builtins.min" { 1 } else { -1 });
                let items = self.iterate(over, span);
                let keys: Vec<Term> = items.iter().map(|&item| self.call_with(key, &[item], span)).collect();
                if keys.iter().any(|&key| t.sort(key) == Sort::Other) {
                    return Some(self.opaque("a choice by a key that is no number", span, &[items, keys].concat()));
                }
                self.note_usage(super::UsageKind::Condition, t.fold(Fold::Least, t.tuple(&keys)), span);
                let rows = keys.iter().zip(items).map(|(&key, item)| [t.multiply(sign, key), item]);
                rows.reduce(|best, next| self.exchange(best, next)[0]).map(|best| best[1])
            }
            ("method.sort", &[list]) if only(&["key", "reverse"]) && !self.lenient => {
                let (Head::Reference(_), Head::Sequence(kind)) = (t.head(list), t.head(self.load(list))) else {
                    return None;
                };
                let reverse = named("reverse").unwrap_or(Term::FALSE);
                matches!(reverse, Term::TRUE | Term::FALSE).then_some(())?;
                let sorted =
                    self.sorted_by(list, named("key").unwrap_or(Term::NOTHING), reverse == Term::TRUE, span)?;
                self.update(list, span, &mut |_, _| t.sequence(*kind, &sorted));
                Some(Term::NOTHING)
            }
            ("builtins.sum", &[items, start]) if only(&[]) && t.sort(start).is_number() => {
                let sum = self.call_listed(path, vec![items.into()], span);
                Some(self.binary(Operator::Add, start, sum, span))
            }
            ("functools.reduce", [function, over, start @ ..]) if only(&[]) && start.len() < 2 => {
                listed(self, *over)?;
                let items = [start, &self.iterate(*over, span)].concat();
                items.into_iter().reduce(|total, item| self.call_with(*function, &[total, item], span))
            }
            ("functools.partial", [_, ..]) => {
                let options = arguments.iter().filter_map(|x| Some([t.text(x.name.as_ref()?), x.value])).flatten();
                let parts = [t.make(Head::Mapping, &options.collect::<Vec<_>>()), t.tuple(&positional)];
                Some(t.make(Head::Partial, &[&[self.library(PARTIAL)], &parts[..]].concat()))
            }
            (PARTIAL, &[options, earlier, ..]) => {
                let (&function, earlier) = t.args(earlier).split_first()?;
                let option = |entry: &[Term]| Given { name: t.as_text(entry[0]).map(Into::into), value: entry[1] };
                let kept =
                    t.args(options).chunks(2).map(option).filter(|x| x.name.as_deref().and_then(named).is_none());
                let all = earlier.iter().map(|&value| value.into()).chain(arguments[2..].iter().cloned()).chain(kept);
                Some(self.call(function, all.collect(), span))
            }
            ("method.item", &[value]) if only(&[]) && self.is_scalar(value) => Some(value),
            ("numpy.zeros" | "numpy.ones", &[size]) if only(&[]) && !self.lenient => {
                let size = usize::try_from(t.as_int(size)?).ok().filter(|&size| size <= self.max_rounds())?;
                let array = self.new_sequence(SequenceKind::Array, &vec![t.int((path == "numpy.ones").into()); size]);
                self.cells.real_arrays.push(array);
                Some(array)
            }
            _ => None,
        }
    }
}

/// What `functools.partial` returns: a function of its options, its function and first arguments, and the rest.
const PARTIAL: &str = "functools.partial.call";
