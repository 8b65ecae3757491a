//! Making classes and their instances.

use statproof_catalogue::{Bound, bind};
use statproof_core::{Name, ParamKind, Span, Stmt, StmtKind, Type};
use statproof_logic::term::{Head, Term, join};

use super::{Class, Kind, OF_CLASS, PROPERTY, STATIC, SUPER};
use crate::evaluate::calls::values;
use crate::evaluate::{Evaluator, Given};

/// The built-in names that [`Evaluator::object_call`] gives a meaning.
pub const FUNCTIONS: &[&str] = &[STATIC, OF_CLASS, PROPERTY, SUPER, "builtins.object", "builtins.getattr"];

/// The special members that do not change how an instance behaves in an analysis.
const HARMLESS: &[&str] = &["__init__", "__post_init__", "__slots__"];
/// The default of a dataclass's field that is made anew for each instance: `[function]`.
const FACTORY: &str = "default_factory";

impl Evaluator<'_> {
    pub(in crate::evaluate) fn class(&mut self, class: &statproof_core::Class, span: Span) -> Term {
        let bases = self.eval_all(&class.bases);
        let members: Vec<(Name, Term)> = class.members.iter().map(|(name, x)| (name.clone(), self.eval(x))).collect();
        let is_special = |(name, member): &(Name, Term)| match name.as_str() {
            "__repr__" | "__str__" => !self.only_returns(*member),
            name => name.starts_with("__") && name.ends_with("__") && !HARMLESS.contains(&name),
        };
        let known = self.inherited(&bases).filter(|_| !members.iter().any(is_special));
        // In plain code, what a class does not define itself is taken to be harmless.
        let Some(mut own) = known.or_else(|| self.lenient.then(|| self.inherited(&bases).unwrap_or_default())) else {
            let parts: Vec<Term> = bases.into_iter().chain(members.into_iter().map(|member| member.1)).collect();
            return self.unknown_call(format!("the class `{}`", class.name), &parts, span);
        };
        (own.name, own.is_data_type) = (class.name.clone(), class.constructor.is_some());
        own.members.extend(members);
        own.annotated = class.fields.clone();
        self.register(if own.kind == Kind::Tuple && own.base.is_none() { own.with_own_fields() } else { own })
    }

    fn only_returns(&self, method: Term) -> bool {
        let Head::Closure(at) = self.t.head(method) else { return false };
        self.lenient
            || matches!(
                self.closures[*at as usize].function.body.as_deref(),
                Some([Stmt { kind: StmtKind::Return(_), .. }])
            )
    }

    fn inherited(&self, bases: &[Term]) -> Option<Class> {
        match *bases {
            [] => Some(Class::default()),
            [base] => match self.t.head(base) {
                Head::Library(path) if path == "builtins.object" => Some(Class::default()),
                Head::Library(path) if path == "typing.NamedTuple" => {
                    Some(Class { kind: Kind::Tuple, ..Class::default() })
                }
                _ => Some(Class { base: Some(base), ..self.as_class(base)?.clone() }),
            },
            _ => None,
        }
    }

    /// The library functions that make classes and instances; `None` for any other call.
    pub(in crate::evaluate) fn object_call(&mut self, path: &str, arguments: &[Given], span: Span) -> Option<Term> {
        let t = self.t;
        let is_wanted = FUNCTIONS.contains(&path)
            || ["dataclasses.", "collections.namedtuple", "types."].iter().any(|x| path.starts_with(x));
        is_wanted.then_some(())?;
        let positional: Vec<Term> = arguments.iter().filter(|x| x.name.is_none()).map(|x| x.value).collect();
        let named: Vec<(Name, Term)> = arguments.iter().filter_map(|x| Some((x.name.clone()?, x.value))).collect();
        let only = |names: &[&str]| named.iter().all(|option| names.contains(&option.0.as_str()));
        match (path, &positional[..]) {
            (STATIC | OF_CLASS | PROPERTY, &[function])
                if only(&[]) && matches!(t.head(function), Head::Closure(_)) =>
            {
                Some(t.make(Head::Construct(path.into()), &[function]))
            }
            (SUPER, _) => self.parent(&positional).or_else(|| {
                if !self.lenient {
                    self.gap(span, "`super` is not followed in this class");
                }
                None
            }),
            ("builtins.getattr", &[whole, name]) => Some(self.field(whole, &t.as_text(name)?.into(), span)),
            ("dataclasses.dataclass", []) if only(&["frozen", "slots", "repr", "eq"]) => {
                self.classes.has_frozen |= named.iter().any(|option| option.0 == "frozen");
                self.classes.has_options |= !only(&["frozen", "repr"]);
                Some(self.library(path))
            }
            ("dataclasses.dataclass", &[class]) if only(&[]) => {
                let class = self.as_class(class).filter(|class| class.kind != Kind::Tuple)?;
                let mut class = Class { kind: Kind::Data, ..class.clone() }.with_own_fields();
                // A field that is not understood may be left out of the parameters, and shift the rest.
                let is_understood = class.defaults.values().all(|&default| !matches!(t.head(default), Head::Opaque(_)));
                let inherited = class.base.and_then(|base| self.as_class(base)?.members.get("__init__"));
                if inherited == class.members.get("__init__") {
                    class.members.remove("__init__");
                }
                is_understood.then(|| self.register(class))
            }
            ("dataclasses.field", []) => {
                match &named.iter().filter(|option| option.0 != "repr").collect::<Vec<_>>()[..] {
                    [(name, default)] if name == "default" => Some(*default),
                    [(name, function)] if name == FACTORY => {
                        Some(t.make(Head::Construct(FACTORY.into()), &[*function]))
                    }
                    _ => None,
                }
            }
            ("collections.namedtuple", &[name, fields]) if only(&[]) => {
                let fields = match t.as_text(fields) {
                    Some(text) => text.split([' ', ',']).filter(|field| !field.is_empty()).map(Name::from).collect(),
                    None => t
                        .items(self.load(fields))?
                        .iter()
                        .map(|&x| t.as_text(x).map(Name::from))
                        .collect::<Option<_>>()?,
                };
                Some(self.register(Class {
                    name: t.as_text(name)?.into(),
                    kind: Kind::Tuple,
                    fields,
                    ..Class::default()
                }))
            }
            ("types.SimpleNamespace", []) => {
                let class = self.register(Class::default());
                Some(self.instance(class, named))
            }
            ("dataclasses.asdict", &[object]) if only(&[]) => {
                let fields = self.fields_of(object).filter(|all| all.iter().all(|field| self.is_scalar(field.1)))?;
                let entries: Vec<Term> = fields.iter().flat_map(|(name, value)| [t.text(name), *value]).collect();
                Some(self.allocate(t.make(Head::Mapping, &entries)))
            }
            ("dataclasses.replace", &[object]) => {
                let kept = self.fields_of(object)?.into_iter().filter(|field| named.iter().all(|new| new.0 != field.0));
                let given: Vec<Given> =
                    kept.chain(named.clone()).map(|(name, value)| Given { name: Some(name), value }).collect();
                self.instantiate(self.class_of(self.load(object))?, &given, span)
            }
            _ => None,
        }
    }

    fn fields_of(&self, object: Term) -> Option<Vec<(Name, Term)>> {
        let content = self.load(object);
        let fields = &self.as_class(self.class_of(content)?)?.fields;
        Some(self.attributes(content)?.into_iter().filter(|attribute| fields.contains(&attribute.0)).collect())
    }

    /// `super()` in the method that is running.
    fn parent(&mut self, arguments: &[Term]) -> Option<Term> {
        let &(running, _) = self.stack.last().filter(|_| arguments.is_empty())?;
        let method = &self.closures.iter().find(|closure| closure.function.span == running)?.function;
        let (owner, _) = method.name.rsplit_once('.')?;
        let object = self.find(&method.params.first()?.name)?;
        let mut lineage =
            std::iter::successors(self.as_class(self.class_of(self.load(object))?), |x| self.as_class(x.base?));
        let base = lineage.find(|class| class.name == owner)?.base?;
        Some(self.t.make(Head::Construct(SUPER.into()), &[base, object]))
    }

    /// `None` unless the callee is a class.
    pub(in crate::evaluate) fn instantiate(&mut self, callee: Term, arguments: &[Given], span: Span) -> Option<Term> {
        let class = self.as_class(callee)?.clone();
        let (attributes, hook, passed) = match class.kind {
            _ if class.members.contains_key("__init__") => (Some(Vec::new()), "__init__", arguments),
            Kind::Plain => (arguments.is_empty().then(Vec::new), "", arguments),
            Kind::Data => (self.bind_fields(&class, arguments, span), "__post_init__", &[][..]),
            Kind::Tuple => (self.bind_fields(&class, arguments, span), "", arguments),
        };
        let Some(attributes) = attributes else {
            let why = format!("`{}` with these arguments", class.name);
            return Some(self.unknown_call(&why, &[vec![callee], values(arguments)].concat(), span));
        };
        if let Some(record) = self.as_record(&class, &attributes) {
            return Some(record);
        }
        if class.kind == Kind::Data && self.classes.has_options {
            self.may_fail("a dataclass with options", span);
        }
        let object = self.instance(callee, attributes);
        if let Some(&method) = class.members.get(hook) {
            self.call(method, [&[object.into()], passed].concat(), span);
        }
        Some(object)
    }

    /// In ordinary code, an instance that nothing in the file changes is a value of its data type.
    fn as_record(&self, class: &Class, attributes: &[(Name, Term)]) -> Option<Term> {
        let t = self.t;
        let (_, types) = t
            .constructors(&Type::Named(class.name.clone(), Vec::new()))
            .filter(|_| self.ordinary.is_unit && class.is_data_type)?
            .pop()?;
        let fits = |((name, value), of): (&(Name, Term), &Type)| {
            !self.is_stored_into(name) && join(of, &t.type_of(*value)).as_ref() == Some(of)
        };
        let (names, parts): (Vec<Name>, Vec<Term>) =
            attributes.iter().map(|(name, value)| (name.clone(), t.closed(*value))).unzip();
        attributes
            .iter()
            .zip(&types)
            .all(fits)
            .then(|| t.make(Head::Record { names: names.into(), positional: 0 }, &parts))
    }

    fn bind_fields(&mut self, class: &Class, arguments: &[Given], span: Span) -> Option<Vec<(Name, Term)>> {
        let t = self.t;
        let signature: Vec<(&str, ParamKind)> = class.fields.iter().map(|x| (x.as_str(), ParamKind::Either)).collect();
        let given = arguments.iter().map(|argument| (argument.name.clone(), argument.value)).collect();
        let bound = bind(self.program.language.calls, &signature, given).ok()?;
        let attribute = |(name, bound): (&Name, Bound<Term>)| {
            let value = match (bound, class.defaults.get(name).map(|&default| (default, t.view(default)))) {
                (Bound::One(value), _) if t.is_single(value) => value,
                (Bound::Absent, Some((_, (Head::Construct(kind), &[function])))) if kind == FACTORY => {
                    self.call_with(function, &[], span)
                }
                (Bound::Absent, Some((default, _))) => default,
                _ => return None,
            };
            Some((name.clone(), value))
        };
        class.fields.iter().zip(bound).map(attribute).collect()
    }
}
