//! Writes terms as the analyst would: in the contract language, with the program's own names.

mod statistics;
mod tables;
mod vectors;

use statproof_catalogue::Summary;
use statproof_core::{Family, Notation, Number, Quantifier, SequenceKind, Word, written_name};
use statproof_logic::term::{Contents, Fold, Head, Linear, SymbolKind, Tabular, Term};

use crate::context::Context;

/// Longer lists, and deeper terms, are cut short.
const MAX_ITEMS: usize = 8;
const MAX_DEPTH: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Choice,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Atom,
}

impl Context<'_> {
    pub fn show(&self, term: Term) -> String {
        self.show_about(term, &[])
    }

    /// A parameter that several populations share is named after one of these, if one has it.
    pub fn show_about(&self, term: Term, populations: &[Term]) -> String {
        Writer { context: self, preferred: populations, names: &[], depth: 0 }.at(term, Level::Choice)
    }

    /// With this text in place of each of these terms.
    pub fn show_named(&self, term: Term, names: &[(Term, String)]) -> String {
        Writer { context: self, preferred: &[], names, depth: 0 }.at(term, Level::Choice)
    }

    /// The claim of a hypothesis with a p-value.
    pub fn show_belief(&self, hypothesis: Term, p: &str) -> String {
        match (self.show(hypothesis), self.language().uses_statwhy()) {
            (shown, true) if p.contains(' ') => format!("StatB (Leq ({p})) ({shown})"),
            (shown, true) => format!("StatB (Leq {p}) ({shown})"),
            (shown, false) => format!("belief({shown}, {p})"),
        }
    }

    /// Names as they read in a sentence: "a, b and c".
    pub fn show_all(&self, terms: &[Term]) -> String {
        in_words(terms.iter().map(|&term| self.show(term)).collect())
    }
}

pub fn in_words(mut names: Vec<String>) -> String {
    if names.len() > MAX_ITEMS {
        let more = names.split_off(MAX_ITEMS - 1).len();
        names.push(format!("{more} more"));
    }
    match names.split_last() {
        Some((last, earlier @ [_, ..])) => format!("{} and {last}", earlier.join(", ")),
        _ => names.concat(),
    }
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    context: &'a Context<'a>,
    preferred: &'a [Term],
    names: &'a [(Term, String)],
    depth: usize,
}

impl Writer<'_> {
    fn at(self, term: Term, least: Level) -> String {
        if self.depth > MAX_DEPTH {
            return "...".to_owned();
        }
        let (level, text) = Self { depth: self.depth + 1 + self.context.t.args(term).len() / 3, ..self }.write(term);
        if level < least { format!("({text})") } else { text }
    }

    fn joined(self, terms: &[Term], separator: &str, least: Level) -> String {
        let shown = terms.iter().take(MAX_ITEMS).map(|&term| self.at(term, least));
        shown.chain((terms.len() > MAX_ITEMS).then(|| "...".to_owned())).collect::<Vec<_>>().join(separator)
    }

    fn call(self, name: &str, args: &[Term]) -> (Level, String) {
        (Level::Atom, format!("{name}({})", self.joined(args, ", ", Level::Choice)))
    }

    fn notation(self) -> &'static Notation {
        &self.context.language().notation
    }

    fn in_library<'w>(self, scipy: &'w str, r: &'w str) -> &'w str {
        if self.context.language().uses_r_stats() { r } else { scipy }
    }

    /// The variable that holds a value. For a test's output it must hold nothing else, since fixes are pasted.
    fn label(&self, term: Term) -> Option<&str> {
        if !self.context.t.has(term, Contents::TEST) {
            // Another function may have its own name for the same term over parameters.
            let elsewhere =
                || self.context.file.labels.get(&term).filter(|_| !self.context.t.has(term, Contents::INPUT));
            return self.context.unit.record.labels.get(&term).or_else(elsewhere).map(|name| name.as_str());
        }
        let bindings = &self.context.unit.record.bindings;
        let names = bindings.iter().filter(|(_, value)| *value == term).map(|(name, _)| name.as_str());
        names.into_iter().find(|name| bindings.iter().all(|(other, value)| other != name || *value == term))
    }

    fn write(self, term: Term) -> (Level, String) {
        let (context, t) = (self.context, self.context.t);
        if let Some(text) = context.show_in_dialect(term) {
            return (if text.contains(' ') { Level::Sum } else { Level::Atom }, text);
        }
        let atom = |text: &str| (Level::Atom, text.to_owned());
        if let Some((_, name)) = self.names.iter().find(|named| named.0 == term) {
            return atom(name);
        }
        let label = self.label(term).map(written_name);
        match t.view(term) {
            _ if context.language().has_vectors()
                && label.is_none()
                && let Some(written) = self.as_vector(term) =>
            {
                written
            }
            (Head::Nothing, _) => atom(self.notation().nothing),
            (Head::Bool(truth), _) => atom(self.notation().truths[usize::from(*truth)]),
            (Head::Number(value), _) => {
                (if value.is_integer() { Level::Atom } else { Level::Product }, value.to_string())
            }
            (Head::Text(text), _) => atom(&format!("{text:?}")),
            (Head::Symbol(symbol), _) if symbol.kind == SymbolKind::Parameter => self.parameter(term, &symbol.name),
            (Head::Symbol(symbol), _) => atom(written_name(&symbol.name)),
            (Head::Sum(_), _) => self.sum(&t.linear(term)),
            (Head::Product, factors) => (Level::Product, self.joined(factors, " * ", Level::Atom)),
            (Head::Inverse, &[x]) => (Level::Product, format!("1 / {}", self.at(x, Level::Atom))),
            (Head::Power, parts) => (Level::Product, self.joined(parts, self.notation().power, Level::Atom)),
            (Head::Least, items) => self.call("min", items),
            (Head::Greatest, items) => self.call("max", items),
            (Head::Positive | Head::Zero | Head::Equal, _) => self.comparison(term, true),
            (Head::Not, _) if let Some(hypothesis) = t.possibility(term) => self.call("possible", &[hypothesis]),
            (Head::Not, &[inner]) => match t.view(inner) {
                (Head::Positive | Head::Zero | Head::Equal, _) => self.comparison(inner, false),
                (Head::Or, &[_, below])
                    if let (Head::Below, &[a, b]) = t.view(below)
                        && term == t.exceeds(a, b) =>
                {
                    (Level::Comparison, self.joined(&[a, b], " > ", Level::Sum))
                }
                _ => (Level::Not, format!("{}{}", self.notation().not, self.at(inner, Level::Atom))),
            },
            (Head::And, parts) => (Level::And, self.joined(parts, self.notation().and, Level::Not)),
            (Head::Or, parts) => (Level::Or, self.joined(parts, self.notation().or, Level::And)),
            (Head::Truth, &[x]) => self.write(x),
            (Head::Population(_, name), &[_, of]) if name.is_empty() => self.call("population", &[of]),
            (Head::Population(_, name), &[_, Term::NOTHING]) => atom(name),
            (Head::Population(_, name), &[_, index]) if *t.head(index) == Head::Table(Tabular::AnyLevel) => atom(name),
            (Head::Population(_, name), &[_, index]) => atom(&format!("{name}[{}]", self.at(index, Level::Choice))),
            (Head::Identity, &[population]) => self.write(population),
            (Head::InFamily(family), args) => self.call(&family.name().to_lowercase(), args),
            (Head::Below, pair) => (Level::Comparison, self.joined(pair, " is stochastically below ", Level::Sum)),
            (Head::Statement(Word::Sampled), &[sample, source, by]) => atom(&format!(
                "sampled({}, by={})",
                self.joined(&[sample, source], ", ", Level::Choice),
                self.at(by, Level::Choice)
            )),
            (Head::Feature(Word::Effect), &[model, name]) => self.call("effect", &[t.args(model)[1], name]),
            (Head::Feature(word) | Head::Property(word) | Head::Statement(word), args) => self.call(word.name(), args),
            (Head::Fixed, args) => self.call("fixed", args),
            (Head::Length, args) => self.call(self.notation().length, args),
            (Head::Index, [whole, index @ ..])
                if index.iter().all(|&at| !t.has(at, Contents::POSITION | Contents::OPAQUE)) || label.is_none() =>
            {
                atom(&format!("{}[{}]", self.at(*whole, Level::Atom), self.joined(index, ", ", Level::Choice)))
            }
            _ if let Some(label) = label => atom(label),
            (Head::Table(kind), args) => self.tabular(*kind, args),
            (Head::If, &[condition, a, b]) => {
                let [condition, a, b] = [condition, a, b].map(|part| self.at(part, Level::Or));
                (Level::Choice, format!("{a} if {condition} else {b}"))
            }
            (Head::Slice, bounds) => {
                let shown =
                    |&bound: &Term| if bound == Term::NOTHING { String::new() } else { self.at(bound, Level::Sum) };
                let bounds = if bounds[2] == Term::NOTHING { &bounds[..2] } else { bounds };
                atom(&bounds.iter().map(shown).collect::<Vec<_>>().join(":"))
            }
            (Head::Field(name), &[whole]) => {
                atom(&format!("{}{}{name}", self.at(whole, Level::Atom), self.notation().member))
            }
            (Head::Sequence(SequenceKind::Tuple), items) => {
                atom(&self.notation().tuple.join(&self.joined(items, ", ", Level::Choice)))
            }
            (Head::Sequence(_), items) => atom(&self.notation().list.join(&self.joined(items, ", ", Level::Choice))),
            (Head::When, &[guard, item]) => {
                atom(&format!("{} if {}", self.at(item, Level::Or), self.at(guard, Level::Or)))
            }
            (Head::Each, [_, items @ ..]) => atom(&format!("{} for each i", self.joined(items, ", ", Level::Or))),
            (Head::Position(_), _) => atom("i"),
            (Head::Quantified(quantifier), args) => {
                self.call(if *quantifier == Quantifier::ForAll { "forall" } else { "exists" }, args)
            }
            (Head::Fold(Fold::Least), args) => self.call("min", args),
            (Head::Fold(Fold::Greatest), args) => self.call("max", args),
            (Head::Observation(origin), &[typed_in]) if origin.serial == 0 => self.write(typed_in),
            (Head::Opaque(origin) | Head::Observation(origin) | Head::Returned(origin, _), _) => {
                atom(&context.quote(origin.span))
            }
            _ if let Some(written) = self.statistical(term) => written,
            (Head::Summary(Summary::Variance(_)), args) => self.call("var", args),
            (Head::Summary(Summary::StandardDeviation(_)), args) => self.call(self.in_library("std", "sd"), args),
            (Head::Summary(summary), args) => self.call(&format!("{summary:?}").to_lowercase(), args),
            (Head::Fold(fold), args) => self.call(&format!("{fold:?}").to_lowercase(), args),
            (Head::Math(function), args) => self.call(&format!("{function:?}").to_lowercase(), args),
            (Head::Construct(name) | Head::Library(name), []) => atom(name),
            (Head::Apply(name) | Head::Construct(name), args) => {
                self.call(name.rsplit('.').next().unwrap_or(name), args)
            }
            (head, args) => self.call(
                format!("{head:?}").to_lowercase().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default(),
                args,
            ),
        }
    }

    /// An unknown parameter, as the feature of a population that it is.
    fn parameter(self, parameter: Term, name: &str) -> (Level, String) {
        let t = self.context.t;
        let trace = self.context.theory.trace;
        let mentioned: Vec<Term> =
            trace.facts.iter().map(|x| x.term).chain(trace.history.iter().map(crate::context::carrier)).collect();
        let declared =
            t.find(&mentioned, Contents::all(), |head| matches!(head, Head::Population(_, name) if !name.is_empty()));
        let named = self.preferred.iter().chain(&declared).chain(&self.context.unit.record.populations).find_map(
            |&population| {
                let words = match t.family(population).0 {
                    Family::Bernoulli => &[Word::Proportion][..],
                    _ => &[Word::Mean, Word::Variance],
                };
                Some((*words.iter().find(|&&word| t.feature(word, &[population]) == parameter)?, population))
            },
        );
        named.map_or_else(|| (Level::Atom, name.to_owned()), |(word, population)| self.call(word.name(), &[population]))
    }

    fn sum(self, linear: &Linear) -> (Level, String) {
        let mut text = String::new();
        let constant =
            (!linear.constant.is_zero() || linear.addends.is_empty()).then_some((Term::ONE, linear.constant.clone()));
        let mut addends: Vec<(Term, Number)> = linear.addends.iter().cloned().chain(constant).collect();
        addends.sort_by_key(|addend| addend.1.is_negative());
        for (term, coefficient) in addends.iter().take(MAX_ITEMS) {
            text += match (text.is_empty(), coefficient.is_negative()) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            text += &match coefficient.abs() {
                size if *term == Term::ONE => size.to_string(),
                size if size.is_one() => self.at(*term, Level::Product),
                size => format!("{size} * {}", self.at(*term, Level::Product)),
            };
        }
        text += if addends.len() > MAX_ITEMS { " + ..." } else { "" };
        (if addends.len() > 1 { Level::Sum } else { Level::Product }, text)
    }

    /// With the first unknown on the left, and no minus sign that can be avoided.
    fn comparison(self, atom: Term, holds: bool) -> (Level, String) {
        let t = self.context.t;
        let (head, args) = t.view(atom);
        let equality = if holds { "==" } else { "!=" };
        if *head == Head::Equal {
            let sides = if t.has(args[0], Contents::VARIABLE) { [args[0], args[1]] } else { [args[1], args[0]] };
            return (Level::Comparison, self.joined(&sides, &format!(" {equality} "), Level::Sum));
        }
        let linear = t.linear(args[0]);
        let flipped = linear.addends.first().is_some_and(|addend| addend.1.is_negative());
        let mut left = if flipped { linear.scaled(&Number::from(-1)) } else { linear };
        let whole = left.clone();
        left.addends.retain(|addend| addend.1.is_positive() || !whole.constant.is_zero());
        left.constant = Number::ZERO;
        let right = left.plus(&whole, &Number::from(-1));
        let sign = match (head, flipped, holds) {
            (Head::Zero, ..) => equality,
            (_, false, true) => ">",
            (_, false, false) => "<=",
            (_, true, true) => "<",
            (_, true, false) => ">=",
        };
        (Level::Comparison, format!("{} {sign} {}", self.sum(&left).1, self.sum(&right).1))
    }
}
