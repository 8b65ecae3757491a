//! The types of terms, as far as annotations and constructors tell them.

use statproof_core::{DataType, Name, SequenceKind, Type};

use super::{CONS, Fold, Head, ListFunction, NIL, Sort, Term, Terms};

/// The type of the items of an empty list: it joins with any other.
pub fn undetermined() -> Type {
    Type::Variable("_".into())
}

/// The type of a value about which nothing is said.
pub fn untyped() -> Type {
    Type::Named("Any".into(), Vec::new())
}

/// The constructors of a value that may be `None`.
pub const NONE: &str = "is None";
pub const SOME: &str = "is not None";

/// The type that a value has where it is not `None`, if it may be.
pub fn if_present(of: &Type) -> Option<&Type> {
    match of {
        Type::Named(name, arguments) if name == Type::OPTIONAL => arguments.first(),
        _ => None,
    }
}

/// The types of a dictionary's keys and values.
pub fn entry_types(of: &Type) -> Option<[Type; 2]> {
    let Type::Named(name, arguments) = of else { return None };
    (name == "dict").then(|| arguments.clone().try_into().ok())?
}

/// The least type that holds the values of both.
pub fn join(a: &Type, b: &Type) -> Option<Type> {
    let all = |xs: &[Type], ys: &[Type]| -> Option<Vec<Type>> {
        (xs.len() == ys.len()).then(|| xs.iter().zip(ys).map(|(x, y)| join(x, y)).collect())?
    };
    match (a, b) {
        _ if a == b || *b == undetermined() => Some(a.clone()),
        _ if *a == undetermined() => Some(b.clone()),
        (Type::Int, Type::Real) | (Type::Real, Type::Int) => Some(Type::Real),
        (Type::Sequence(kind, x), Type::Sequence(other, y)) if kind == other => {
            Some(Type::Sequence(*kind, Box::new(join(x, y)?)))
        }
        (Type::Tuple(xs), Type::Tuple(ys)) => all(xs, ys).map(Type::Tuple),
        (Type::Named(name, xs), Type::Named(other, ys)) if name == other => {
            Some(Type::Named(name.clone(), all(xs, ys)?))
        }
        _ if *a == untyped() || *b == untyped() => None,
        (Type::Unit, other) | (other, Type::Unit) => Some(other.clone().or_none()),
        _ if let Some(present) = if_present(a) => join(present, b).map(Type::or_none),
        _ => join(a, if_present(b)?).map(Type::or_none),
    }
}

/// What the type variables of a signature stand for at one use of it.
#[derive(Clone, Debug, Default)]
pub struct Instance(Vec<(Name, Type)>);

impl Instance {
    pub fn observe(&mut self, declared: &Type, actual: &Type) {
        match (declared, actual) {
            (Type::Variable(name), _) => match self.0.iter_mut().find(|known| known.0 == *name) {
                Some((_, known)) => *known = join(known, actual).unwrap_or_else(|| known.clone()),
                None => self.0.push((name.clone(), actual.clone())),
            },
            (Type::Sequence(_, x), Type::Sequence(_, y)) => self.observe(x, y),
            (Type::Tuple(xs), Type::Tuple(ys)) | (Type::Named(_, xs), Type::Named(_, ys)) => {
                xs.iter().zip(ys).for_each(|(x, y)| self.observe(x, y));
            }
            _ => {}
        }
    }

    /// A variable that was not observed stays as it is.
    pub fn apply(&self, of: &Type) -> Type {
        map_variables(of, &|name| self.get(name).unwrap_or_else(|| Type::Variable(name.clone())))
    }

    /// A variable that was not observed may be anything.
    pub fn complete(&self, of: &Type) -> Type {
        map_variables(of, &|name| self.get(name).unwrap_or_else(undetermined))
    }

    fn get(&self, name: &str) -> Option<Type> {
        self.0.iter().find(|known| known.0 == name).map(|known| known.1.clone())
    }
}

pub fn map_variables(of: &Type, meaning: &dyn Fn(&Name) -> Type) -> Type {
    let all = |parts: &[Type]| parts.iter().map(|part| map_variables(part, meaning)).collect();
    match of {
        Type::Variable(name) => meaning(name),
        Type::Sequence(kind, item) => Type::Sequence(*kind, Box::new(map_variables(item, meaning))),
        Type::Tuple(parts) => Type::Tuple(all(parts)),
        Type::Named(name, parts) => Type::Named(name.clone(), all(parts)),
        Type::Function(parts, result) => Type::Function(all(parts), Box::new(map_variables(result, meaning))),
        _ => of.clone(),
    }
}

impl Terms {
    /// Makes the file's data types known, before any term of them is built.
    pub fn declare(&self, data_types: &[DataType]) {
        self.data_types.get_or_init(|| data_types.to_vec());
    }

    fn data_types(&self) -> impl Iterator<Item = &DataType> {
        self.data_types.get().into_iter().flatten().rev()
    }

    /// The constructors of a list, tuple or declared type, each with the types of its parts.
    pub fn constructors(&self, of: &Type) -> Option<Vec<(Name, Vec<Type>)>> {
        match of {
            Type::Sequence(SequenceKind::Chain, item) => {
                Some(vec![(NIL.into(), Vec::new()), (CONS.into(), vec![(**item).clone(), of.clone()])])
            }
            Type::Tuple(parts) => Some(vec![(",".into(), parts.clone())]),
            _ if let Some(present) = if_present(of) => {
                Some(vec![(NONE.into(), Vec::new()), (SOME.into(), vec![present.clone()])])
            }
            Type::Named(name, arguments) => {
                let declared = self.data_types().find(|declared| declared.name == *name)?;
                let instance = Instance(declared.variables.iter().cloned().zip(arguments.iter().cloned()).collect());
                let parts = |fields: &[(Option<Name>, Type)]| fields.iter().map(|x| instance.complete(&x.1)).collect();
                Some(declared.constructors.iter().map(|x| (x.name.clone(), parts(&x.fields))).collect())
            }
            _ => None,
        }
    }

    /// The names of a record type's fields, in the order of its constructor's parts.
    pub fn field_names(&self, of: &Type) -> Option<Vec<Name>> {
        let Type::Named(name, _) = of else { return None };
        let [record] = &self.data_types().find(|declared| declared.name == *name)?.constructors[..] else {
            return None;
        };
        record.fields.iter().map(|field| field.0.clone()).collect()
    }

    /// The types of the parts of a value that this constructor made.
    pub fn part_types(&self, whole: Term, constructor: &str) -> Option<Vec<Type>> {
        self.constructors(&self.type_of(whole))?.into_iter().find(|x| x.0 == constructor).map(|x| x.1)
    }

    pub fn instance<'t>(&self, declared: impl IntoIterator<Item = &'t Type>, values: &[Term]) -> Instance {
        let mut instance = Instance::default();
        declared.into_iter().zip(values).for_each(|(of, &value)| instance.observe(of, &self.type_of(value)));
        instance
    }

    pub fn type_of(&self, term: Term) -> Type {
        match self.sort(term) {
            Sort::Bool => return Type::Bool,
            Sort::Int => return Type::Int,
            Sort::Real => return Type::Real,
            Sort::Other | Sort::Unknown => {}
        }
        if let Some(known) = self.types.borrow().get(&term) {
            return known.clone();
        }
        let (head, args) = self.view(term);
        let found = self.type_by_head(head, args).unwrap_or_else(untyped);
        self.types.borrow_mut().insert(term, found.clone());
        found
    }

    /// Whether `+` and `*` may join and repeat this sample, where on an array they work item by item.
    pub fn may_be_list(&self, sample: Term) -> bool {
        let is_array = |name: &Name| ["ndarray", "NDArray", "Series"].iter().any(|kind| name.ends_with(kind));
        match self.view(sample) {
            (Head::Index, &[whole, ..]) => self.may_be_list(whole),
            // What looks like a column of an argument may be an entry of a mapping.
            (Head::Table(super::Tabular::Column), &[whole, _]) if !matches!(self.head(whole), Head::Table(_)) => {
                !matches!(self.type_of(whole), Type::Named(name, _) if name.ends_with("DataFrame"))
            }
            (Head::Table(_), _) => false,
            _ => !matches!(self.type_of(sample), Type::Named(name, _) if is_array(&name)),
        }
    }

    fn item_type(&self, sequence: Term) -> Option<Type> {
        if let Type::Sequence(_, item) = self.type_of(sequence) { Some(*item) } else { None }
    }

    pub(super) fn type_by_head(&self, head: &Head, args: &[Term]) -> Option<Type> {
        match (head, args) {
            (Head::Symbol(symbol), _) => symbol.annotation.clone(),
            (Head::Returned(_, annotation), _) => annotation.clone(),
            (Head::Nothing, _) => Some(Type::Unit),
            (Head::Text(_) | Head::Format, _) => Some(Type::Text),
            (Head::If, &[_, a, b]) | (Head::List(ListFunction::Append), &[a, b]) => {
                join(&self.type_of(a), &self.type_of(b))
            }
            (Head::List(ListFunction::Reverse), &[list]) => Some(self.type_of(list)),
            (Head::List(ListFunction::Member), _) => Some(Type::Bool),
            (Head::Sequence(SequenceKind::Tuple), _) if args.iter().all(|&item| self.is_single(item)) => {
                Some(Type::Tuple(args.iter().map(|&item| self.type_of(item)).collect()))
            }
            (Head::Sequence(kind), _) => {
                let mut item = Some(undetermined());
                self.map_items(args, &mut |piece| {
                    item = item.as_ref().and_then(|item| join(item, &self.type_of(piece.value)));
                    piece.value
                });
                Some(Type::Sequence(*kind, Box::new(item.unwrap_or_else(untyped))))
            }
            (Head::Mapping | Head::Stored, _) => {
                let of = |key, value| Type::Named("dict".into(), vec![key, value]);
                let (earlier, entries) = args.split_at(args.len() % 2);
                let earlier = earlier.first().map_or_else(|| of(undetermined(), undetermined()), |&x| self.type_of(x));
                entries
                    .chunks(2)
                    .try_fold(earlier, |all, entry| join(&all, &of(self.type_of(entry[0]), self.type_of(entry[1]))))
            }
            (Head::Construct(name), &[first, rest]) if name == CONS => {
                join(&Type::Sequence(SequenceKind::Chain, Box::new(self.type_of(first))), &self.type_of(rest))
            }
            (Head::Construct(name), _) => {
                self.constructed(args, |x| (x.name == *name).then(|| (0..args.len()).collect()))
            }
            (Head::Record { names, .. }, _) => self.constructed(args, |x| {
                x.fields.iter().map(|field| names.iter().position(|name| Some(name) == field.0.as_ref())).collect()
            }),
            (Head::Part(constructor, at), &[whole]) => self.part_types(whole, constructor)?.into_iter().nth(*at),
            (Head::Field(name), &[whole]) => {
                let of = self.type_of(whole);
                let at = self.field_names(&of)?.iter().position(|field| field == name)?;
                self.constructors(&of)?.pop()?.1.into_iter().nth(at)
            }
            (Head::Index, &[whole, at]) if self.sort(at).is_number() => match self.type_of(whole) {
                Type::Tuple(parts) => parts.into_iter().nth(usize::try_from(self.as_int(at)?).ok()?),
                Type::Sequence(kind, item) if kind.is_ordered() => Some(*item),
                Type::Text => Some(Type::Text),
                Type::Named(name, mut items) if name == "Sequence" => items.pop(),
                _ => None,
            },
            (Head::Fold(Fold::Least | Fold::Greatest | Fold::Sum), &[sequence]) => self.item_type(sequence),
            (Head::Call(signature), _) => Some(self.instance(&signature.parameters, args).complete(&signature.returns)),
            _ => None,
        }
    }

    /// The type that a constructor gives. `order` picks it out, and says which argument each of its parts is.
    fn constructed(
        &self,
        args: &[Term],
        order: impl Fn(&statproof_core::Constructor) -> Option<Vec<usize>>,
    ) -> Option<Type> {
        self.data_types().find_map(|declared| {
            let mut fitting = declared.constructors.iter().filter(|x| x.fields.len() == args.len());
            let (constructor, order) = fitting.find_map(|x| Some((x, order(x)?)))?;
            let values: Vec<Term> = order.into_iter().map(|at| args[at]).collect();
            let instance = self.instance(constructor.fields.iter().map(|field| &field.1), &values);
            let arguments = declared.variables.iter().map(|name| instance.complete(&Type::Variable(name.clone())));
            Some(Type::Named(declared.name.clone(), arguments.collect()))
        })
    }
}
