//! NumPy's arrays and R's vectors of unknown length, as far as a correction of p-values uses them.

use statproof_core::{SequenceKind, Span, Type, Word};
use statproof_logic::term::{AS_LIST, Contents, Fold, Head, Sort, Term};

use crate::evaluate::{Evaluator, Given};

/// `[values]`: a dictionary whose keys are their indices.
const BY_INDEX: &str = "by index";
/// These go through a generator, or fail on one.
const READ_ITERATORS: [&str; 2] = ["numpy.fromiter", "numpy.sum"];

impl Evaluator<'_> {
    fn is_no_sequence(&self, value: Term) -> bool {
        self.shown_by(value).is_some()
            || matches!(
                self.t.head(self.load(value)),
                Head::Mapping | Head::Sequence(SequenceKind::Set | SequenceKind::Stream)
            )
    }

    /// Whether a contract calls this item of a list a p-value, and so a number.
    pub(super) fn is_given_p_value(&self, item: Term) -> bool {
        let t = self.t;
        let list_of = |item: Term| if let (Head::Index, &[list, _]) = t.view(item) { Some(list) } else { None };
        let facts: Vec<Term> = self.trace.facts.iter().map(|fact| fact.term).collect();
        let stated =
            t.find(&facts, Contents::STATEMENT, |head| matches!(head, Head::Statement(Word::PValue | Word::Belief)));
        let p = |statement: Term| t.args(statement)[usize::from(*t.head(statement) == Head::Statement(Word::Belief))];
        stated.into_iter().map(p).any(|p| p == item || list_of(p).is_some() && list_of(p) == list_of(item))
    }

    /// The items of a sequence of unknown length that is no sample and no part of a table, as a list.
    pub(super) fn open_list(&self, value: Term) -> Option<Term> {
        let t = self.t;
        let mut content = self.resolve(value);
        if let (Head::Apply(name), &[inner]) = t.view(content)
            && name == AS_LIST
        {
            content = inner;
        }
        let length = t.length(content);
        (!self.lenient && t.as_int(length).is_none() && !self.samples.contains(&content)).then_some(())?;
        let listed = || t.sequence(SequenceKind::List, &t.runs(content));
        match t.view(content) {
            (Head::Sequence(SequenceKind::Set | SequenceKind::Chain), _) => None,
            (Head::Sequence(_), _) => {
                Some(listed()).filter(|&list| t.only_run(list).is_some() || self.ordinary.is_unit)
            }
            (Head::Range, &[start, _, step]) => {
                Some(t.listing(SequenceKind::List, length, |at| t.add(start, t.multiply(step, at))))
            }
            (Head::If, _) if self.ordinary.is_unit && self.is_array(content) => Some(content),
            _ if self.is_array(content) => Some(listed()),
            _ => self.is_given_p_value(t.make(Head::Index, &[content, Term::ZERO])).then(listed),
        }
    }

    /// A parameter whose items a contract calls p-values, as an array of them.
    pub(in crate::evaluate) fn given_p_values(&self, value: Term) -> Option<Term> {
        let t = self.t;
        (!self.lenient && self.is_given_p_value(t.make(Head::Index, &[value, Term::ZERO]))).then_some(())?;
        // What is said of one item does not make a vector of it.
        let facts: Vec<Term> = self.trace.facts.iter().map(|fact| fact.term).collect();
        let each = t.make(Head::Index, &[value, t.make(Head::Position(0), &[t.length(value)])]);
        t.mentions(t.tuple(&facts), each).then(|| t.sequence(SequenceKind::Array, &t.runs(value)))
    }

    fn numbers_of(&self, value: Term) -> Option<Term> {
        let t = self.t;
        let list = self.open_list(value)?;
        t.only_run(list).filter(|&(_, item)| t.sort(item).is_number() || self.is_given_p_value(item)).map(|_| list)
    }

    /// `None` where the call makes no array of unknown length; nothing has been evaluated then.
    pub(in crate::evaluate) fn array_call(&mut self, path: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let is_float = |x: &Given| {
            x.name.as_deref() == Some("dtype")
                && matches!(t.head(x.value), Head::Library(name) if name == "builtins.float" || name == "numpy.float64")
        };
        let (of_floats, arguments) = match arguments {
            _ if self.lenient => return None,
            [first, ..]
                if path.starts_with("numpy.")
                    && !READ_ITERATORS.contains(&path)
                    && self.is_no_sequence(first.value) =>
            {
                return Some(self.opaque("the one item that NumPy makes of what is no sequence", span, &[first.value]));
            }
            [earlier @ .., last] if is_float(last) => (true, earlier),
            _ => (false, arguments),
        };
        let args = arguments.iter().map(|x| (x.name.is_none() && t.is_single(x.value)).then_some(x.value));
        let args: Vec<Term> = args.collect::<Option<_>>()?;
        let mapped = |list: Term, item: &dyn Fn(Term) -> Term| t.listing(SequenceKind::Array, t.length(list), item);
        let running = |list: Term, fold: Fold| {
            let up_to =
                |at| t.listing(SequenceKind::Tuple, t.add(at, Term::ONE), |earlier| t.item_within(list, earlier));
            mapped(list, &|at| t.fold(fold, up_to(at)))
        };
        let (array, holds_floats) = match (path, &args[..]) {
            ("numpy.maximum.accumulate" | "r.cummax", &[x]) => (running(self.numbers_of(x)?, Fold::Greatest), false),
            ("numpy.minimum.accumulate" | "r.cummin", &[x]) => (running(self.numbers_of(x)?, Fold::Least), false),
            ("itertools.accumulate", &[x, function]) => {
                let is = |name| function == self.library(name);
                let fold =
                    if is("builtins.max") { Fold::Greatest } else { is("builtins.min").then_some(Fold::Least)? };
                let items = t.args(running(self.numbers_of(x)?, fold));
                self.iterate(x, span);
                return Some(self.new_sequence(SequenceKind::Stream, items));
            }
            ("r.rev", &[x]) => (self.reversed(SequenceKind::Array, self.numbers_of(x)?), false),
            ("builtins.reversed", &[x]) if *t.head(x) == Head::Range => {
                return Some(self.allocate(self.reversed(SequenceKind::Stream, self.open_list(x)?)));
            }
            ("numpy.arange", [_] | [_, _] | [_, _, _]) if args.iter().all(|&x| t.sort(x) == Sort::Int) => {
                let (start, stop) = if let [stop] = args[..] { (Term::ZERO, stop) } else { (args[0], args[1]) };
                let step = args.get(2).copied().unwrap_or(Term::ONE);
                t.as_int(step).filter(|&step| step != 0)?;
                let list = self.open_list(t.make(Head::Range, &[start, stop, step]))?;
                (t.sequence(SequenceKind::Array, t.args(list)), of_floats)
            }
            ("numpy.zeros" | "numpy.ones" | "numpy.empty", &[size]) if *t.head(size) == Head::Length => {
                (self.filled(path, size, span), true)
            }
            ("numpy.zeros_like" | "numpy.ones_like" | "numpy.empty_like", &[like]) => {
                let list = self.numbers_of(like)?;
                (of_floats || t.sort(t.only_run(list)?.1) != Sort::Int).then_some(())?;
                (self.filled(path, t.length(list), span), true)
            }
            ("numpy.array" | "numpy.asarray", &[x]) => {
                let list = self.numbers_of(x)?;
                let is_listed = matches!(t.head(self.load(x)), Head::Sequence(_));
                (is_listed || self.ordinary.is_unit || self.is_given_p_value(t.only_run(list)?.1)).then_some(())?;
                // What may be an array already is not copied.
                if path == "numpy.asarray" && !self.is_array(self.load(x)) {
                    return (of_floats && t.sort(t.only_run(list)?.1) != Sort::Int).then_some(x);
                }
                (!self.is_stream(self.load(x))).then_some(())?;
                (t.sequence(SequenceKind::Array, t.args(list)), of_floats)
            }
            _ => return None,
        };
        let array = self.allocate(array);
        self.cells.real_arrays.extend(holds_floats.then_some(array));
        Some(array)
    }

    fn filled(&self, path: &str, size: Term, span: Span) -> Term {
        let t = self.t;
        t.listing(SequenceKind::Array, size, |at| match path.contains("empty") {
            true => self.arbitrary(
                "an item of an empty array",
                Type::Real,
                span,
                &[self.opaque("an item that is never set", span, &[at])],
            ),
            false => t.int(path.contains("ones").into()),
        })
    }

    /// Where an index lists each place of a sequence once: its position, and the place for it, counted from 0.
    fn rearrangement(&self, content: Term, index: Term) -> Option<(Term, Term)> {
        let t = self.t;
        let is_vector = matches!(t.head(index), Head::Sequence(SequenceKind::Array | SequenceKind::List))
            || self.has_vectors() && *t.head(index) == Head::Range;
        (is_vector && (self.has_vectors() || !self.is_array(content)) && !self.program.language.uses_statwhy())
            .then_some(())?;
        let (position, place) = t.only_run(self.open_list(index)?).filter(|run| t.sort(run.1) == Sort::Int)?;
        let place = t.subtract(place, t.int(self.program.language.first_position().into()));
        (t.count(position) == t.length(content) && t.permutes(place, position)).then_some((position, place))
    }

    /// `{i: rank for rank, i in enumerate(order)}`
    pub(in crate::evaluate) fn by_index(&self, pairs: Term) -> Option<Term> {
        let t = self.t;
        let (position, pair) = t.only_run(pairs).filter(|_| self.ordinary.has_sorted)?;
        let &[key, value] = t.items(pair)? else { return None };
        let value_for = |at| t.substitute(value, &[(position, t.inverted(key, position, at).unwrap_or(at))]);
        (t.permutes(key, position) && self.is_scalar(value))
            .then(|| self.apply(BY_INDEX, &[t.listing(SequenceKind::List, t.count(position), value_for)]))
    }

    /// `array[order]` and `array[::-1]`
    pub(in crate::evaluate) fn gathered(&mut self, whole: Term, index: &[Term]) -> Option<Term> {
        let (t, content, &[index]) = (self.t, self.load(whole), index) else { return None };
        if let (Head::Apply(name), &[values]) = t.view(content)
            && name == BY_INDEX
            && t.sort(index) == Sort::Int
            && self.follows(t.is_in_range(index, t.length(values)))
        {
            return Some(t.item_within(values, index));
        }
        if t.view(index) == (&Head::Slice, &[Term::NOTHING, Term::NOTHING, t.int(-1)][..])
            && *t.head(content) == Head::Sequence(SequenceKind::Array)
        {
            let view = self.allocate(self.reversed(SequenceKind::Array, self.numbers_of(content)?));
            let cells = self
                .objects_in(&[whole])
                .into_iter()
                .flat_map(|a| self.objects_in(&[view]).into_iter().map(move |b| [a, b]));
            let cells: Vec<_> = cells.collect();
            self.cells.views.extend(cells);
            return Some(view);
        }
        let (position, place) = self.rearrangement(content, index)?;
        let list = self.numbers_of(content)?;
        let item = |at| t.item_within(list, t.substitute(place, &[(position, at)]));
        Some(self.allocate(t.listing(SequenceKind::Array, t.count(position), item)))
    }

    /// `array[order] = values`
    pub(in crate::evaluate) fn scattered(
        &self,
        content: Term,
        index: &[Term],
        values: Term,
        holds_floats: bool,
    ) -> Option<Term> {
        let (t, &[index]) = (self.t, index) else { return None };
        let (position, place) = self.rearrangement(content, self.resolve(index))?;
        let (old, new) = (self.numbers_of(content)?, self.numbers_of(values)?);
        let is_whole = |list: Term| t.only_run(list).is_some_and(|run| t.sort(run.1) == Sort::Int);
        let keeps_fractions = self.has_vectors() || holds_floats || !is_whole(old) || is_whole(new);
        let item = |at| t.item_within(new, t.inverted(place, position, at).unwrap_or(at));
        (keeps_fractions && t.length(new) == t.count(position))
            .then(|| t.listing(SequenceKind::Array, t.count(position), item))
    }
}
