//! Terms, each written once at each type.

use std::fmt::Write;

use statproof_core::{SequenceKind, Type};

use super::sorts::settled;
use super::{Key, Script};
use crate::term::{Head, ListFunction, NONE, SOME, Sort, SymbolKind, Term, if_present, join};

/// A longer text is given a name.
const MAX_INLINE: usize = 120;

impl Script<'_> {
    pub(super) fn write(&mut self, term: Term, wanted: &Type) -> String {
        let key = (term, settled(wanted));
        if let Some(text) = self.written.get(&key) {
            return text.clone();
        }
        let (wanted, own) = (&key.1, settled(&self.t.type_of(term)));
        let mut text = match self.as_optional(term, &own, wanted).or_else(|| self.built(term, wanted)) {
            Some(text) => text,
            None if own == *wanted => self.computed(term, wanted).unwrap_or_else(|| self.unknown(term, wanted)),
            None => self.cast(term, &own, wanted),
        };
        if text.len() > MAX_INLINE {
            let (variables, sort, name) = (self.free_variables(term), self.sort(wanted), self.fresh("t"));
            let binders = self.binders(&variables);
            let _ = writeln!(self.text, "(define-fun {name} ({binders}) {sort} {text})");
            text = self.application(&name, &variables, &self.types(&variables));
        }
        self.written.insert(key, text.clone());
        text
    }

    pub(super) fn types(&self, terms: &[Term]) -> Vec<Type> {
        terms.iter().map(|&term| self.t.type_of(term)).collect()
    }

    fn cast(&mut self, term: Term, own: &Type, wanted: &Type) -> String {
        let t = self.t;
        match (own, wanted) {
            (Type::Int, Type::Real) => format!("(to_real {})", self.write(term, own)),
            (Type::Real, Type::Int) => format!("(to_int {})", self.write(term, own)),
            (Type::Bool, Type::Int | Type::Real) => self.write(t.choose(term, Term::ONE, Term::ZERO), wanted),
            (_, Type::Int) => format!("(to_int {})", self.write(term, &Type::Real)),
            _ => self.apply(Key::Cast, &[term], std::slice::from_ref(own), wanted),
        }
    }

    /// A value about which only its axioms are known.
    fn unknown(&mut self, term: Term, of: &Type) -> String {
        self.introduce(term);
        let variables = self.free_variables(term);
        self.apply(Key::Term(term), &variables, &self.types(&variables), of)
    }

    /// A value that is `None`, or is not, at a type that allows both.
    fn as_optional(&mut self, term: Term, own: &Type, wanted: &Type) -> Option<String> {
        let present = if_present(wanted).filter(|_| if_present(own).is_none())?;
        (*own == Type::Unit || join(&self.t.type_of(term), present).as_ref() == Some(present)).then_some(())?;
        let (symbol, types) = self.constructor(wanted, if *own == Type::Unit { NONE } else { SOME })?;
        Some(self.application(&symbol, &[term][..types.len()], &types))
    }

    /// Terms that can be written at any type that holds them.
    fn built(&mut self, term: Term, wanted: &Type) -> Option<String> {
        let t = self.t;
        if join(&t.type_of(term), wanted).as_ref() != Some(wanted) {
            return None;
        }
        let (name, parts) = match (t.view(term), wanted) {
            ((Head::Number(value), _), _) => return Some(super::numbers::literal(value, wanted)),
            ((Head::If, args), _) => {
                return Some(self.application("ite", args, &[Type::Bool, wanted.clone(), wanted.clone()]));
            }
            ((Head::List(ListFunction::Append | ListFunction::Reverse), args), _)
                if settled(&t.type_of(term)) == *wanted =>
            {
                self.introduce(term);
                return Some(self.apply(
                    Key::Head(t.head(term).clone()),
                    args,
                    &vec![wanted.clone(); args.len()],
                    wanted,
                ));
            }
            ((Head::Sequence(SequenceKind::Tuple), args), Type::Tuple(_)) => (",", args.to_vec()),
            ((Head::Sequence(_), _), Type::Sequence(_, item)) if self.is_array(term) => {
                return Some(self.array(term, wanted, item));
            }
            ((Head::Record { names, .. }, args), Type::Named(name, _)) => {
                let part = |field| names.iter().position(|name| name == field).map(|at| args[at]);
                (name.as_str(), t.field_names(wanted)?.iter().map(part).collect::<Option<_>>()?)
            }
            _ => t.constructor_of(term)?,
        };
        let (symbol, types) = self.constructor(wanted, name).filter(|found| found.1.len() == parts.len())?;
        Some(self.application(&symbol, &parts, &types))
    }

    /// An array that is listed item by item, as a value of its own.
    fn array(&mut self, term: Term, of: &Type, item: &Type) -> String {
        let t = self.t;
        let mut variables = self.free_variables(term);
        let name = self.apply(Key::Term(term), &variables, &self.types(&variables), of);
        let length = self.function(Key::Head(Head::Length), std::slice::from_ref(of), &Type::Int);
        let count = self.write(t.length(term), &Type::Int);
        self.assert_text(&variables, format!("(= ({length} {name}) {count})"));
        let at = self.variable(Type::Int);
        if let Some(value) = t.item_in_range(term, at) {
            let read = self.function(Key::Head(Head::Index), &[of.clone(), Type::Int], item);
            let read = format!("({read} {name} {})", self.write(at, &Type::Int));
            let (inside, value) = (self.write(t.is_in_range(at, t.length(term)), &Type::Bool), self.write(value, item));
            variables.push(at);
            self.assert_text(&variables, format!("(! (=> {inside} (= {read} {value})) :pattern ({read}))"));
        }
        name
    }

    /// The term at its own type; `None` where SMT-LIB has nothing for it.
    fn computed(&mut self, term: Term, of: &Type) -> Option<String> {
        let t = self.t;
        let (head, args) = t.view(term);
        let truths = vec![Type::Bool; args.len()];
        let types = match (head, args) {
            (Head::Bool(value), _) => return Some(value.to_string()),
            (Head::Not, _) => return Some(self.application("not", args, &truths)),
            (Head::And, _) => return Some(self.application("and", args, &truths)),
            (Head::Or, _) => return Some(self.application("or", args, &truths)),
            (Head::Symbol(symbol), _) if symbol.kind == SymbolKind::Bound => return Some(self.fresh("x")),
            (Head::Text(_), _) => {
                self.texts.push(term);
                return Some(self.texts.len().to_string());
            }
            _ if let Some(formula) = self.quantifier(term) => return Some(formula),
            _ if let Some(same) = self.simplified(term) => return Some(self.write(same, of)),
            (Head::Equal, &[a, b]) => {
                let common = join(&t.type_of(a), &t.type_of(b))?;
                self.introduce(term);
                return Some(self.application("=", args, &[common.clone(), common]));
            }
            (Head::Is(name), &[whole]) => {
                let (symbol, _) = self.constructor(&t.type_of(whole), name)?;
                return Some(self.application(&format!("(_ is {symbol})"), args, &self.types(args)));
            }
            (Head::Order | Head::Rank, _) => return self.permuted(term),
            (Head::Part(name, at), &[whole]) => return self.selection(whole, name, *at),
            (Head::Field(name), &[whole]) => {
                let record @ Type::Named(constructor, _) = &t.type_of(whole) else { return None };
                return self.selection(whole, constructor, t.field_names(record)?.iter().position(|x| x == name)?);
            }
            (Head::Index, &[whole, at]) if matches!(t.type_of(whole), Type::Tuple(_)) => {
                return self.selection(whole, ",", usize::try_from(t.as_int(at)?).ok()?);
            }
            (Head::Index, &[whole, at]) if t.sort(at) == Sort::Int => vec![t.type_of(whole), Type::Int],
            (Head::Index, [_, _]) | (Head::Length | Head::Size | Head::Truth, [_]) => self.types(args),
            (Head::List(ListFunction::Member), &[item, list]) => {
                let list = join(&Type::Sequence(SequenceKind::Chain, Box::new(t.type_of(item))), &t.type_of(list))?;
                vec![t.constructors(&list)?.pop()?.1.swap_remove(0), list]
            }
            (Head::Call(signature), _) => {
                let instance = t.instance(&signature.parameters, args);
                signature.parameters.iter().map(|of| instance.complete(of)).collect()
            }
            (Head::Quotient(_) | Head::Power | Head::Math(_), _) if let Some(text) = self.number(term, of) => {
                return Some(text);
            }
            (Head::Quotient(_) | Head::Power | Head::Math(_), _) => self.types(args),
            _ => return self.number(term, of),
        };
        self.introduce(term);
        Some(self.apply(Key::Head(head.clone()), args, &types, of))
    }

    fn selection(&mut self, whole: Term, constructor: &str, at: usize) -> Option<String> {
        let of = self.t.type_of(whole);
        let (symbol, _) = self.constructor(&of, constructor).filter(|found| at < found.1.len())?;
        Some(self.application(&format!("{symbol}_{at}"), &[whole], &[of]))
    }
}
