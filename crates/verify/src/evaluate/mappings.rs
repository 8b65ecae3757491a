//! Mappings whose entries cannot be listed, and the keys, values and items of any, which follow its later changes.

use statproof_catalogue::Operation;
use statproof_core::{SequenceKind, Span, Type, Word};
use statproof_logic::term::{Contents, Head, Piece, Tabular, Term};

use super::Evaluator;

/// The content of an object that shows a mapping: `[mapping, 0 for keys or 1 for values; neither for items]`.
const VIEW: &str = "view of a mapping";

/// A mapping in a round of a loop: `[what it was at the start of the round, the entries stored since...]`.
const GROWING: &str = "entries so far";
/// `[all the keys, number of a piece, its positions...]`: no later entry replaces this one.
const KEPT: &str = "is the last with its key";

impl Evaluator<'_> {
    /// `None` where the entries are not known.
    pub(super) fn view_of(&mut self, operation: Operation, mapping: Term) -> Option<Term> {
        let t = self.t;
        let part = [Operation::Keys, Operation::Values].iter().position(|&listed| listed == operation);
        if self.may_be_mapping(mapping) {
            // A table has keys and items too, but only a mapping's values are asked for by a call.
            *self.mappings.entry(mapping).or_default() |= operation == Operation::Values;
        }
        let now = self.parts_of_entries(self.load(mapping), part)?;
        if self.lenient || !matches!(t.head(mapping), Head::Reference(_)) || self.specifying {
            return Some(now);
        }
        let part = part.map_or(Term::NOTHING, |part| t.int(part as i64));
        Some(self.allocate(t.make(Head::Construct(VIEW.into()), &[mapping, part])))
    }

    /// The key and value of each entry, as the items of a sequence.
    pub(super) fn entries(&self, mapping: Term) -> Option<Vec<Term>> {
        match self.t.view(mapping) {
            (Head::Mapping, entries) => Some(entries.chunks(2).map(|entry| self.t.tuple(entry)).collect()),
            (Head::Table(Tabular::ByLevel), entries) => Some(entries.to_vec()),
            _ if self.mappings.contains_key(&mapping) || self.is_declared_mapping(mapping) => {
                let (t, keys) = (self.t, self.t.tabular(Tabular::Names, &[mapping]));
                let position = self.position_below(t.length(keys));
                let key = t.make(Head::Index, &[keys, position]);
                Some(vec![t.each(position, &[t.tuple(&[key, t.column(mapping, key)])])])
            }
            _ => None,
        }
    }

    fn may_be_mapping(&self, value: Term) -> bool {
        !self.lenient
            && !self.follows_items()
            && !self.has_vectors()
            && matches!(self.t.head(value), Head::Symbol(_) | Head::Opaque(_))
            && !self.t.has(value, Contents::TEST)
    }

    fn is_declared_mapping(&self, value: Term) -> bool {
        let is_mapping = |name: &str| ["dict", "Dict", "Mapping"].iter().any(|kind| name.ends_with(kind));
        self.may_be_mapping(value) && matches!(self.t.type_of(value), Type::Named(name, _) if is_mapping(&name))
    }

    /// `len` of an argument that has keys. That of a table would count its rows.
    pub(super) fn number_of_keys(&self, value: Term, span: Span) -> Option<Term> {
        let is_sure = self.is_declared_mapping(value) || *self.mappings.get(&value)?;
        Some(match is_sure {
            true => self.t.length(self.t.tabular(Tabular::Names, &[value])),
            false if self.is_table(value) => return None,
            false => {
                self.opaque("the length of something that may be a table; annotate it as a `dict`", span, &[value])
            }
        })
    }

    /// Notes the arguments of which an assumption samples `x[key]` for each key in `x`. Whether there are new ones.
    pub(super) fn learn_mappings(&mut self, assumption: Term) -> bool {
        let (t, known) = (self.t, self.mappings.len());
        for statement in t.find(&[assumption], Contents::POSITION, |head| *head == Head::Statement(Word::Sampled)) {
            if let (Head::Index | Head::Table(Tabular::Column), &[whole, key]) = t.view(t.args(statement)[0])
                && matches!(t.view(key), (Head::Index, &[same, _]) if same == whole && self.may_be_mapping(whole))
            {
                self.mappings.entry(whole).or_default();
            }
        }
        self.mappings.len() > known
    }

    /// The mapping that these pairs of a key and a value give, where some stand for any number of them.
    pub(super) fn mapping_of(&self, pairs: &[Term]) -> Option<Term> {
        let t = self.t;
        let pieces =
            t.pieces(t.tuple(pairs)).filter(|_| !self.lenient && !self.has_vectors() && !self.follows_items())?;
        pieces.iter().all(|pair| t.items(pair.value).is_some_and(|parts| parts.len() == 2)).then_some(())?;
        if matches!(&pieces[..], [only] if self.has_distinct_keys(only)) {
            return Some(t.tabular(Tabular::ByLevel, pairs));
        }
        let keys = t.tuple(&t.map_items(pairs, &mut |pair| t.args(pair.value)[0]));
        let mut number = 0;
        let entries = t.map_items(pairs, &mut |pair| {
            number += 1;
            let kept = t.make(Head::Apply(KEPT.into()), &[&[keys, t.int(number)], &pair.positions[..]].concat());
            t.make(Head::When, &[t.truth(kept), pair.value])
        });
        Some(t.tabular(Tabular::ByLevel, &t.present_items(&entries)))
    }

    /// Whether the key tells each round from every other.
    fn has_distinct_keys(&self, entry: &Piece) -> bool {
        let t = self.t;
        let key = t.args(entry.value)[0];
        let has_place = |at: Term| {
            t.items(key).unwrap_or(&[key]).iter().any(|&part| {
            matches!(t.view(part), (Head::Index, &[all, own]) if own == at && matches!(t.head(all), Head::Table(Tabular::Levels | Tabular::Names)))
        })
        };
        let tells = |&at: &Term| has_place(at) || has_place(t.pair_member(at, 0)) && has_place(t.pair_member(at, 1));
        let is_of_a_mapping = |guard: Term| match t.args(guard).first().map(|&kept| t.view(kept)) {
            Some((Head::Apply(name), [keys, _, positions @ ..])) if name == KEPT && *t.head(guard) == Head::Truth => {
                *positions == entry.positions[..]
                    && matches!(t.pieces(*keys).as_deref(), Some([only]) if only.value == key)
            }
            _ => false,
        };
        !entry.positions.is_empty() && entry.positions.iter().all(tells)
            || t.conjuncts(entry.guard).into_iter().any(is_of_a_mapping)
    }

    /// The value under a key of a mapping whose entries cannot be listed.
    pub(super) fn value_at_key(&self, mapping: Term, key: Term) -> Option<Term> {
        let t = self.t;
        if let Some(&[.., last]) = self.stored_so_far(mapping) {
            return t.items(last).filter(|entry| entry[0] == key).map(|entry| entry[1]);
        }
        let [entry] = &t.pieces(t.tuple(t.as_tabular(Tabular::ByLevel, mapping)?))?[..] else { return None };
        let &[own, value] = t.args(entry.value) else { return None };
        let path = t.conjuncts(self.path());
        let is_in_its_round = entry.positions.iter().all(|at| self.positions.contains(at))
            && t.conjuncts(entry.guard).iter().all(|part| path.contains(part));
        if own == key && is_in_its_round {
            return Some(value);
        }
        let is_of_the_key_alone =
            entry.positions.iter().all(|&at| !t.mentions(t.substitute(value, &[(own, t.text(""))]), at));
        let found = t.substitute(value, &[(own, key)]);
        // A test of another key would be one that is not in the history; a copy of a container would hide its changes.
        let is_followed =
            own == key || !t.has(value, Contents::TEST) && (t.has(found, Contents::TABLE) || self.is_scalar(found));
        (is_of_the_key_alone && is_followed).then_some(found)
    }

    /// What stands for a mapping at the start of a round.
    pub(super) fn growing(&self, before: Term, unknown: Term) -> Option<Term> {
        let is_mapping = matches!(self.t.head(before), Head::Mapping | Head::Table(Tabular::ByLevel))
            || self.stored_so_far(before).is_some();
        (is_mapping && !self.lenient && !self.has_vectors() && !self.follows_items())
            .then(|| self.t.make(Head::Construct(GROWING.into()), &[unknown]))
    }

    fn stored_so_far(&self, mapping: Term) -> Option<&[Term]> {
        matches!(self.t.head(mapping), Head::Construct(name) if name == GROWING).then(|| &self.t.args(mapping)[1..])
    }

    /// A mapping in a round of a loop, with these entries stored too.
    pub(super) fn grown(&self, mapping: Term, entries: &[Term]) -> Option<Term> {
        self.stored_so_far(mapping)?;
        Some(self.t.make(self.t.head(mapping).clone(), &[self.t.args(mapping), entries].concat()))
    }

    /// The mapping after all rounds, where each only stores into it.
    pub(super) fn mapping_after_rounds(&self, before: Term, start: Term, position: Term, end: Term) -> Option<Term> {
        let added = [self.t.each(position, &self.stored_in_round(start, end)?)];
        self.grown(before, &added).or_else(|| {
            let earlier = self.resolve(self.t.tuple(&self.entries(before)?));
            self.mapping_of(&[self.t.args(earlier), &added].concat())
        })
    }

    fn stored_in_round(&self, start: Term, end: Term) -> Option<Vec<Term>> {
        let t = self.t;
        let (Head::If, &[condition, a, b]) = t.view(end) else {
            return self
                .stored_so_far(end)
                .filter(|_| t.args(start).first() == t.args(end).first())
                .map(<[Term]>::to_vec);
        };
        let [a, b] = [self.stored_in_round(start, a)?, self.stored_in_round(start, b)?]
            .map(|entries| t.sequence(SequenceKind::List, &entries));
        let merged = t.choose(condition, a, b);
        t.pieces(merged).map(|_| t.args(merged).to_vec())
    }

    pub(super) fn parts_of_entries(&self, mapping: Term, part: Option<usize>) -> Option<Term> {
        let t = self.t;
        let entries = self.entries(mapping)?;
        // Where classes matter, a view must not pass for a tuple. No other value is a chain there.
        let kind = if self.checks_classes() { SequenceKind::Chain } else { SequenceKind::Tuple };
        Some(t.sequence(
            kind,
            &t.map_items(&entries, &mut |entry| part.map_or(entry.value, |at| t.args(entry.value)[at])),
        ))
    }

    /// The content of the mapping that an object shows.
    pub(super) fn shown_by(&self, object: Term) -> Option<Term> {
        let &Head::Reference(cell) = self.t.head(object) else { return None };
        let (Head::Construct(name), &[mapping, _]) = self.t.view(self.state.get(cell)?) else { return None };
        (name == VIEW).then(|| self.load(mapping))
    }

    /// What an object with this content holds now.
    pub(super) fn seen_through(&self, content: Term) -> Term {
        let t = self.t;
        match t.view(content) {
            (Head::Construct(name), &[mapping, part]) if name == VIEW => t.on_branches(self.load(mapping), &|now| {
                let listed = self.parts_of_entries(now, t.as_int(part).map(|at| at as usize));
                listed.unwrap_or_else(|| self.apply(VIEW, &[now, part]))
            }),
            _ => content,
        }
    }
}
