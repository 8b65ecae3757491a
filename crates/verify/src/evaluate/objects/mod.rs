//! Classes, named tuples and their instances. An instance is a record of its attributes, and its class is the last.
//!
//! A class is followed only if nothing but its plain methods and properties can run: one with another base or with
//! special methods is opaque.

mod making;
mod receivers;

use rustc_hash::FxHashMap;
use statproof_core::{Function, Name, Span};
use statproof_logic::term::{Contents, Head, Term};

use statproof_logic::trace::Gap;

use super::calls::values;
use super::{Evaluator, Given};
pub use making::FUNCTIONS;

const CLASS: &str = "__class__";
/// What the built-in decorators and `super` give: `[function]`, and `[class, instance]`.
const STATIC: &str = "builtins.staticmethod";
const OF_CLASS: &str = "builtins.classmethod";
const PROPERTY: &str = "builtins.property";
const SUPER: &str = "builtins.super";

#[derive(Default)]
pub struct Classes {
    all: Vec<Class>,
    /// Whether some dataclass is frozen, and whether one has other options. Ordinary code may fail by them.
    pub has_frozen: bool,
    has_options: bool,
    /// For each attribute that the file stores into, whether it only ever gets a parameter or a constant.
    stores: std::cell::OnceCell<FxHashMap<Name, bool>>,
}

#[derive(Clone, Default)]
pub(super) struct Class {
    name: Name,
    kind: Kind,
    is_data_type: bool,
    base: Option<Term>,
    /// With those that it inherits.
    members: FxHashMap<Name, Term>,
    /// The names that its own body annotates.
    annotated: Vec<Name>,
    /// What an instance is made from, with the defaults as they were when the class got its constructor.
    fields: Vec<Name>,
    defaults: FxHashMap<Name, Term>,
}

impl Class {
    /// Adds the annotated names to the fields.
    fn with_own_fields(mut self) -> Self {
        for name in self.annotated.clone() {
            match self.members.get(&name) {
                Some(&default) => self.defaults.insert(name.clone(), default),
                None => self.defaults.remove(&name),
            };
            if !self.fields.contains(&name) {
                self.fields.push(name);
            }
        }
        self
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Plain,
    /// A dataclass: it is made from its fields.
    Data,
    Tuple,
}

impl Evaluator<'_> {
    fn register(&mut self, class: Class) -> Term {
        self.classes.all.push(class);
        self.t.make(Head::Construct(CLASS.into()), &[self.t.int(self.classes.all.len() as i64 - 1)])
    }

    pub(super) fn as_class(&self, value: Term) -> Option<&Class> {
        let (Head::Construct(name), &[at]) = self.t.view(value) else { return None };
        self.classes.all.get(self.t.as_int(at).filter(|_| name == CLASS)? as usize)
    }

    /// The class of an instance's content.
    fn class_of(&self, content: Term) -> Option<Term> {
        let (Head::Record { names, .. }, parts) = self.t.view(content) else { return None };
        parts.last().copied().filter(|_| names.last().is_some_and(|name| name == CLASS))
    }

    pub(super) fn is_mutable_instance(&self, content: Term) -> bool {
        self.class_of(content).and_then(|class| self.as_class(class)).is_some_and(|class| class.kind != Kind::Tuple)
    }

    /// Something may change this value. If it is a class with data of its own, nothing that reads those is followed.
    pub(super) fn note_class_change(&mut self, value: Term, span: Span) {
        let t = self.t;
        let of_instance = match t.view(value) {
            (Head::Opaque(_), parts) => parts.iter().find_map(|&part| self.class_of(part)),
            _ => None,
        };
        let is_data = |member: &Term| !matches!(t.head(*member), Head::Closure(_) | Head::Construct(_));
        let class = self.as_class(of_instance.unwrap_or(value));
        if !self.lenient && class.is_some_and(|class| class.kind == Kind::Plain && class.members.values().any(is_data))
        {
            self.file_gaps.push(Gap { span, why: "a class may be changed here".to_owned() });
        }
    }

    pub(super) fn is_attribute_of_self(&self, input: Term) -> bool {
        self.program.language.has_objects()
            && matches!(self.t.head(input), Head::Symbol(symbol) if symbol.name.contains('.'))
    }

    pub(super) fn is_method(&self, function: &Function) -> bool {
        self.program.language.has_objects() && function.name.contains('.')
    }

    pub(super) fn has_receiver(&self, arguments: &[Term]) -> bool {
        arguments.first().is_some_and(|&first| self.is_mutable_instance(self.load(first)))
    }

    fn instance(&mut self, class: Term, attributes: Vec<(Name, Term)>) -> Term {
        let is_tuple = self.as_class(class).is_some_and(|class| class.kind == Kind::Tuple);
        let positional = if is_tuple { attributes.len() } else { 0 };
        let (names, parts): (Vec<Name>, Vec<Term>) = attributes.into_iter().chain([(CLASS.into(), class)]).unzip();
        let content = self.t.make(Head::Record { names: names.into(), positional }, &parts);
        if is_tuple { content } else { self.allocate(content) }
    }

    fn attributes(&self, content: Term) -> Option<Vec<(Name, Term)>> {
        let (Head::Record { names, .. }, [parts @ .., _]) = self.t.view(content) else { return None };
        self.class_of(content).map(|_| names.iter().cloned().zip(parts.iter().copied()).collect())
    }

    /// `whole.name`, for an instance, a class or what `super` gives.
    pub(super) fn attribute(&mut self, whole: Term, name: &Name, span: Span) -> Option<Term> {
        let t = self.t;
        (!self.classes.all.is_empty()).then_some(())?;
        let content = self.load(whole);
        let (class, object) = match t.view(content) {
            (Head::Construct(kind), &[class, object]) if kind == SUPER => (class, Some(object)),
            // Paths that set different attributes leave a choice between contents.
            (Head::If, &[_, mut first, _]) if let Head::Reference(cell) = *t.head(whole) => {
                while *t.head(first) == Head::If {
                    first = t.args(first)[1];
                }
                self.class_of(first)?;
                return Some(self.each_alternative(content, &mut |this, content| {
                    this.state.set(cell, Some(content));
                    this.field(whole, name, span)
                }));
            }
            _ if self.as_class(content).is_some() => (content, None),
            _ => match self.attributes(content)?.into_iter().find(|attribute| attribute.0 == name) {
                Some((_, value)) => return Some(value),
                None => (self.class_of(content)?, Some(whole)),
            },
        };
        let Some(&member) = self.as_class(class)?.members.get(name) else {
            return Some(self.opaque(format!("the attribute `{name}`"), span, &[whole]));
        };
        let with_first = |function: Term, first: Term| t.make(Head::Partial, &[function, first]);
        Some(match (t.view(member), object) {
            ((Head::Closure(_), _), Some(object)) => with_first(member, object),
            ((Head::Construct(kind), &[function]), _) if kind == STATIC => function,
            ((Head::Construct(kind), &[function]), _) if kind == OF_CLASS => {
                with_first(function, object.and_then(|object| self.class_of(self.load(object))).unwrap_or(class))
            }
            ((Head::Construct(kind), &[function]), Some(object)) if kind == PROPERTY => {
                self.call_with(function, &[object], span)
            }
            // A member that is not understood may be a descriptor, which is given the instance.
            ((Head::Opaque(_), _), Some(object)) => {
                self.unknown_call(format!("the attribute `{name}`"), &[member, object], span)
            }
            _ => member,
        })
    }

    /// The content of an instance with one attribute set.
    pub(super) fn with_attribute(&self, content: Term, name: Term, value: Term) -> Option<Term> {
        let (t, name) = (self.t, Name::from(self.t.as_text(name)?));
        let (class, mut attributes) = (self.class_of(content)?, self.attributes(content)?);
        let is_descriptor = |member: &Term| t.has(*member, Contents::OPAQUE);
        (self.is_mutable_instance(content) && name != CLASS).then_some(())?;
        (!self.as_class(class)?.members.get(&name).is_some_and(is_descriptor)).then_some(())?;
        match attributes.iter_mut().find(|attribute| attribute.0 == name) {
            Some(attribute) => attribute.1 = value,
            None => attributes.push((name, value)),
        }
        let (names, parts): (Vec<Name>, Vec<Term>) = attributes.into_iter().chain([(CLASS.into(), class)]).unzip();
        Some(t.make(Head::Record { names: names.into(), positional: 0 }, &parts))
    }

    /// `whole.name(...)`, where that is or may be a method that this file defines.
    pub(super) fn object_method(&mut self, whole: Term, name: &Name, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let content = self.load(whole);
        match (name.as_str(), self.attributes(content)) {
            ("_asdict", Some(_)) => return self.object_call("dataclasses.asdict", &[whole.into()], span),
            ("_replace", Some(_)) => {
                return self.object_call("dataclasses.replace", &[&[whole.into()], arguments].concat(), span);
            }
            _ if let Some(method) = self.attribute(whole, name, span) => {
                return Some(self.call(method, arguments.to_vec(), span));
            }
            _ => {}
        }
        let may_be_instance = t.has(content, Contents::OPAQUE)
            && !self.samples.contains(&content)
            && !self.is_table(content)
            && t.table_of(content).is_none()
            || matches!(t.head(content), Head::Symbol(_))
                && !self.samples.contains(&content)
                && !self.is_table(content);
        let is_own = |function: &Function| function.name.strip_suffix(name.as_str()).is_some_and(|x| x.ends_with('.'));
        (!self.lenient && self.program.language.has_objects() && may_be_instance && t.pieces(content).is_none())
            .then_some(())?;
        let own = (0..self.closures.len()).filter(|&at| is_own(&self.closures[at].function));
        let own: Vec<Term> = own.map(|at| t.make(Head::Closure(at as u32), &[])).collect();
        let why = format!("the method `{name}` of an object that is not followed");
        (!own.is_empty()).then(|| self.unknown_call(&why, &[vec![whole], values(arguments), own].concat(), span))
    }

    /// The members of the classes in these values, which something that is given the values may call and change.
    pub(super) fn members_reached(&self, values: &[Term]) -> Vec<Term> {
        let t = self.t;
        let mut members = Vec::new();
        t.walk(if self.classes.all.is_empty() { &[] } else { values }, |part| {
            for &member in self.as_class(part).into_iter().flat_map(|class| class.members.values()) {
                let is_wrapped = matches!(t.head(member), Head::Construct(_)) && self.as_class(member).is_none();
                members.extend(if is_wrapped { t.args(member) } else { std::slice::from_ref(&member) });
            }
            !matches!(t.head(part), Head::Opaque(_))
        });
        members.sort_unstable();
        members
    }
}
