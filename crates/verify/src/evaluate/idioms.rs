//! Python's common ways of picking, sorting and preallocating, in terms of the core operations.

use statproof_catalogue::Operation;
use statproof_core::{Operator, Rounding, SequenceKind, Span};
use statproof_logic::term::{Fold, Head, Sort, Term};

use super::{Evaluator, Given};

/// A sample that is split into more parts than this is not followed.
const MAX_PARTS: i64 = 10;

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
            ("math.comb" | "scipy.special.comb", &[count, two])
                if only(&["exact"]) && !self.lenient && t.as_int(two) == Some(2) && t.sort(count) == Sort::Int =>
            {
                Some(t.pairs_of(count))
            }
            ("method.item", &[value]) if only(&[]) && self.is_scalar(value) => Some(value),
            ("collections.defaultdict", &[factory]) if only(&[]) && !self.lenient && !self.follows_items() => {
                let mapping = self.allocate(t.make(Head::Mapping, &[]));
                self.cells.factories.push((mapping, factory));
                Some(mapping)
            }
            ("itertools.accumulate", &[over, function]) if only(&[]) && !self.lenient => {
                let mut items = listed(self, over)?.to_vec();
                for at in 1..items.len() {
                    items[at] = self.call_with(function, &items[at - 1..=at], span);
                }
                Some(self.new_sequence(SequenceKind::Stream, &items))
            }
            ("numpy.triu_indices", &[size])
                if only(&["k"])
                    && !self.lenient
                    && let Some(offset) = named("k") =>
            {
                self.array_idiom(path, &[size, offset], span)
            }
            _ if path.starts_with("numpy.") && only(&[]) && !self.lenient => self.array_idiom(path, &positional, span),
            _ => None,
        }
    }

    fn array_idiom(&mut self, path: &str, arguments: &[Term], span: Span) -> Option<Term> {
        let t = self.t;
        let items = match (path, arguments) {
            ("numpy.zeros" | "numpy.ones" | "numpy.empty", &[size]) => {
                let item = |this: &Self| match path {
                    "numpy.empty" => t.add(Term::ONE, this.opaque("an item that was never set", span, &[])),
                    _ => t.int((path == "numpy.ones").into()),
                };
                let size = usize::try_from(t.as_int(size)?).ok().filter(|&size| size <= self.max_rounds())?;
                let items: Vec<Term> = (0..size).map(|_| item(self)).collect();
                let array = self.new_sequence(SequenceKind::Array, &items);
                self.cells.real_arrays.push(array);
                return Some(array);
            }
            ("numpy.arange", _) if arguments.iter().all(|&bound| t.as_int(bound).is_some()) => {
                let range = self.call_with(self.library("builtins.range"), arguments, span);
                Some(self.iterate(range, span)).filter(|items| items.iter().all(|&item| t.is_single(item)))?
            }
            ("numpy.append", &[array, item]) if self.is_scalar(item) && t.sort(item).is_number() => {
                [self.numbers(array)?, vec![item]].concat()
            }
            ("numpy.sign", &[x]) if t.sort(x).is_number() && self.is_scalar(x) => {
                return Some(t.choose(
                    t.less(Term::ZERO, x),
                    Term::ONE,
                    t.choose(t.less(x, Term::ZERO), t.int(-1), Term::ZERO),
                ));
            }
            ("numpy.triu_indices", &[size, Term::ONE]) => {
                let size = t.as_int(size).filter(|&size| size <= self.max_rounds() as i64)?;
                let cells = (0..size).flat_map(|row| (row + 1..size).map(move |column| (t.int(row), t.int(column))));
                let (rows, columns): (Vec<Term>, Vec<Term>) = cells.unzip();
                return Some(t.tuple(&[rows, columns].map(|places| self.new_sequence(SequenceKind::Array, &places))));
            }
            ("numpy.sort", &[array]) => {
                self.numbers(array).and_then(|_| self.sorted_by(array, Term::NOTHING, false, span))?
            }
            ("numpy.maximum.accumulate", &[array]) => {
                return self.numbers(array).map(|_| self.operate(Operation::RunningGreatest, path, &[array], span));
            }
            ("numpy.array_split", &[sample, parts]) if self.samples.contains(&sample) => {
                let count = t.as_int(parts).filter(|count| (1..=MAX_PARTS).contains(count))?;
                let (size, down) = (t.length(sample), Rounding::Down);
                let start = |at: i64| {
                    let longer = t.least(&[t.int(at), t.remainder(down, size, parts)]);
                    t.add(t.multiply(t.int(at), t.quotient(down, size, parts)), longer)
                };
                let part = |at: i64| {
                    t.make(Head::Index, &[sample, t.make(Head::Slice, &[start(at), start(at + 1), Term::NOTHING])])
                };
                return Some(self.new_sequence(SequenceKind::List, &(0..count).map(part).collect::<Vec<_>>()));
            }
            _ => return None,
        };
        Some(self.new_sequence(SequenceKind::Array, &items))
    }
}

/// What `functools.partial` returns: a function of its options, its function and first arguments, and the rest.
const PARTIAL: &str = "functools.partial.call";
