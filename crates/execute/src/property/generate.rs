//! Seeded values of a type. They lean towards what a `requires` tends to ask: small, sorted, repeated, equally long.

use statproof_core::{DataType, Language, Name, SequenceKind, Type, written_name};
use statproof_numerics::random::Stream;

use crate::arguments::sequence_kind;
use crate::code::Param;
use crate::fault::Kind;
use crate::simulate::{Shape, Unit};
use crate::value::Datum;

const MAX_SIZE: u64 = 12;
const MAX_DEPTH: usize = 5;

/// The stated type, or else the one that its use has shown. `None` for a parameter that keeps its default.
pub(super) fn type_of(language: &Language, param: &Param, shape: &Shape) -> Option<Type> {
    fn learnt(language: &Language, shape: &Shape) -> Type {
        match shape {
            Shape::Of(Kind::Truth) => Type::Bool,
            Shape::Of(Kind::Text) => Type::Text,
            Shape::Of(Kind::Table) => Type::Named("a table".into(), Vec::new()),
            Shape::List(item) => {
                Type::Sequence(sequence_kind(language, None, language.has_vectors()), Box::new(learnt(language, item)))
            }
            _ => Type::Int,
        }
    }
    param.annotation.clone().or_else(|| param.default.is_none().then(|| learnt(language, shape)))
}

pub(super) struct Generator<'a> {
    unit: &'a Unit<'a>,
    stream: Stream,
    size: u64,
    /// The numbers and lengths given so far in this case, which later values may repeat.
    integers: Vec<i64>,
    last_length: Option<u64>,
    /// The habits of this case.
    sorted: bool,
    signed: bool,
    unit_interval: bool,
    depth: usize,
}

impl<'a> Generator<'a> {
    /// Early attempts are the smallest.
    pub fn new(unit: &'a Unit<'a>, mut stream: Stream, attempt: u64) -> Self {
        let habits = stream.word();
        let size = (attempt / 8).min(MAX_SIZE).min(2 + (habits >> 32) % MAX_SIZE);
        let [sorted, signed, unit_interval] = [1, 2, 4].map(|bit| habits & bit != 0);
        Self { unit, stream, size, integers: Vec::new(), last_length: None, sorted, signed, unit_interval, depth: 0 }
    }

    fn below(&mut self, count: u64) -> u64 {
        self.stream.word() % count.max(1)
    }

    fn mentioned(&mut self) -> f64 {
        self.unit.numbers[self.below(self.unit.numbers.len() as u64) as usize]
    }

    fn integer(&mut self) -> i64 {
        let sign = if self.signed && self.below(2) == 0 { -1 } else { 1 };
        let value = match self.below(10) {
            0 | 1 if !self.integers.is_empty() => {
                let at = self.below(self.integers.len() as u64) as usize;
                self.integers[at] + [0, 0, -1, 1][self.below(4) as usize]
            }
            2 if self.size > 2 => sign * (self.mentioned().clamp(-1e15, 1e15) as i64 + self.below(3) as i64 - 1),
            3 => sign * self.below(self.size * self.size + 1) as i64,
            _ => sign * self.below(self.size + 2) as i64,
        };
        self.integers.push(value);
        value
    }

    /// Mostly fractions that floats hold exactly, since contracts speak of real numbers.
    fn real(&mut self) -> f64 {
        match (self.below(8), self.unit_interval) {
            (0, _) => self.mentioned(),
            (1..=3, true) => self.below(17) as f64 / 256.0,
            (_, true) => self.below(17) as f64 / 16.0,
            _ => self.integer() as f64 / [1.0, 2.0, 4.0][self.below(3) as usize],
        }
    }

    /// Fails with the name of a type that has no generator.
    pub fn value(&mut self, of: &Type) -> Result<Datum, String> {
        self.value_in(of, &[])
    }

    fn value_in(&mut self, of: &Type, variables: &[(Name, Type)]) -> Result<Datum, String> {
        Ok(match of {
            Type::Unit => Datum::Nothing,
            Type::Bool => Datum::Bool(self.below(2) == 1),
            Type::Int => Datum::int(self.integer()),
            Type::Real => Datum::Real(self.real()),
            Type::Text => Datum::Text(
                (0..self.below(self.size + 1)).map(|_| ['a', 'b', 'c', ' '][self.below(4) as usize]).collect(),
            ),
            Type::Variable(name) => {
                return self.value_in(variables.iter().find(|it| it.0 == *name).map_or(&Type::Int, |it| &it.1), &[]);
            }
            Type::Tuple(items) => Datum::Sequence(
                SequenceKind::Tuple,
                items.iter().map(|item| self.value_in(item, variables)).collect::<Result<_, _>>()?,
            ),
            Type::Sequence(kind, item) => self.sequence(*kind, item, variables)?,
            Type::Named(name, arguments) => {
                match (self.unit.program.data_types.iter().find(|it| it.name == *name), name.as_str(), &arguments[..]) {
                    (Some(declared), ..) => self.constructed(declared, arguments, variables)?,
                    (_, "ref", [contents]) => {
                        Datum::Record(vec![("contents".into(), self.value_in(contents, variables)?)])
                    }
                    (_, "Sequence", [item]) => self.sequence(SequenceKind::List, item, variables)?,
                    (_, "Optional", [inner]) => {
                        if self.below(4) == 0 || self.depth >= MAX_DEPTH.min(1 + self.size as usize / 2) {
                            Datum::Nothing
                        } else {
                            self.value_in(inner, variables)?
                        }
                    }
                    (_, "dict" | "Dict", [key, value]) => {
                        let entry = |_| Ok((self.value_in(key, variables)?, self.value_in(value, variables)?));
                        let mut entries = (0..3).map(entry).collect::<Result<Vec<_>, String>>()?;
                        entries.sort_by_key(|(key, _)| key.to_string());
                        entries.dedup_by(|a, b| a.0 == b.0);
                        Datum::Mapping(entries)
                    }
                    _ if name.ends_with("ndarray") || name.ends_with("NDArray") => {
                        self.sequence(SequenceKind::Array, &Type::Real, &[])?
                    }
                    _ => return Err(format!("the type `{}`", written_name(name))),
                }
            }
            Type::Function(..) => return Err("a function type".into()),
        })
    }

    fn sequence(&mut self, kind: SequenceKind, item: &Type, variables: &[(Name, Type)]) -> Result<Datum, String> {
        let fresh = self.below((self.size >> self.depth) + 1);
        let length = self.last_length.filter(|_| self.below(2) == 0).unwrap_or(fresh);
        self.depth += 1;
        let items = (0..length).map(|_| self.value_in(item, variables)).collect::<Result<Vec<_>, _>>();
        self.depth -= 1;
        let mut items = items?;
        if self.sorted || kind == SequenceKind::Set {
            items.sort_by(|a, b| super::shrink::magnitude(a).total_cmp(&super::shrink::magnitude(b)));
        }
        if kind == SequenceKind::Set {
            items.dedup();
        }
        self.last_length = Some(length);
        self.integers.push(length as i64);
        Ok(Datum::Sequence(kind, items))
    }

    fn constructed(
        &mut self,
        declared: &DataType,
        arguments: &[Type],
        outer: &[(Name, Type)],
    ) -> Result<Datum, String> {
        let resolved = |argument: &Type| match argument {
            Type::Variable(name) => outer.iter().find(|it| it.0 == *name).map_or(Type::Int, |it| it.1.clone()),
            other => other.clone(),
        };
        let variables: Vec<_> = declared.variables.iter().cloned().zip(arguments.iter().map(resolved)).collect();
        let nested = |constructor: &&statproof_core::Constructor| {
            constructor.fields.iter().filter(|it| matches!(it.1, Type::Named(..))).count()
        };
        let constructor = if self.depth >= MAX_DEPTH.min(1 + self.size as usize / 2) {
            declared.constructors.iter().min_by_key(nested)
        } else {
            declared.constructors.get(self.below(declared.constructors.len() as u64) as usize)
        };
        let constructor = constructor
            .filter(|_| self.depth < 2 * MAX_DEPTH)
            .ok_or_else(|| format!("the type `{}`", written_name(&declared.name)))?;
        self.depth += 1;
        let values =
            constructor.fields.iter().map(|(_, of)| self.value_in(of, &variables)).collect::<Result<Vec<_>, _>>();
        self.depth -= 1;
        Ok(match constructor.fields.iter().map(|(name, _)| name.clone()).collect::<Option<Vec<_>>>() {
            Some(names) if constructor.name == declared.name && !names.is_empty() => {
                Datum::Record(names.into_iter().zip(values?).collect())
            }
            _ => Datum::Construct(constructor.name.clone(), values?),
        })
    }
}
