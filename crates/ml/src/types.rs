//! Type annotations and type declarations.

use statproof_core::{Constructor, DataType, Name, SequenceKind, Type};

use crate::build::one_or;
use crate::lexer::Kind;
use crate::parser::{Parsed, Parser};

impl Parser<'_> {
    /// `: t`, if it is there.
    pub fn annotation(&mut self) -> Parsed<Option<Type>> {
        self.eat(":").then(|| self.type_()).transpose()
    }

    pub fn type_(&mut self) -> Parsed<Type> {
        self.nested(|parser| {
            let mut parts = parser.separated("->", |parser| Ok(one_or(parser.factors()?, Type::Tuple)))?;
            let result = parts.pop().unwrap_or(Type::Unit);
            Ok(if parts.is_empty() { result } else { Type::Function(parts, Box::new(result)) })
        })
    }

    fn factors(&mut self) -> Parsed<Vec<Type>> {
        self.separated("*", |parser| if parser.is_whyml() { parser.prefix_type() } else { parser.postfix_type() })
    }

    /// WhyML's `list int`.
    fn prefix_type(&mut self) -> Parsed<Type> {
        if !self.at_type_name() {
            return Ok(one_or(self.type_atom()?, Type::Tuple));
        }
        let name = self.type_name()?;
        let arguments = self.type_atoms()?;
        Ok(self.named_type(name, arguments))
    }

    fn type_atoms(&mut self) -> Parsed<Vec<Type>> {
        let mut atoms = Vec::new();
        while self.at_type_name() || self.at("(") || self.peek().kind == Kind::TypeVariable {
            atoms.push(one_or(self.type_atom()?, Type::Tuple));
        }
        Ok(atoms)
    }

    /// OCaml's `int list`.
    fn postfix_type(&mut self) -> Parsed<Type> {
        let mut arguments = self.type_atom()?;
        while self.at_type_name() {
            self.deepen()?;
            let name = self.type_name()?;
            arguments = vec![self.named_type(name, arguments)];
        }
        Ok(one_or(arguments, Type::Tuple))
    }

    /// One type, or those that parentheses list.
    fn type_atom(&mut self) -> Parsed<Vec<Type>> {
        if self.peek().kind == Kind::TypeVariable {
            return Ok(vec![Type::Variable(self.advance().text.into())]);
        }
        if !self.eat("(") {
            let name = self.type_name()?;
            return Ok(vec![self.named_type(name, Vec::new())]);
        }
        let types = if self.at(")") { vec![Type::Unit] } else { self.separated(",", Self::type_)? };
        self.expect(")")?;
        Ok(types)
    }

    /// A word before `{` is a mistyped clause, not a type.
    fn at_type_name(&self) -> bool {
        match self.peek().kind {
            Kind::Lower => self.ahead(1).text != "{",
            Kind::Upper => self.ahead(1).text == ".",
            _ => false,
        }
    }

    fn type_name(&mut self) -> Parsed<Name> {
        while self.peek().kind == Kind::Upper {
            self.advance();
            self.expect(".")?;
        }
        Ok(if self.eat("_") { "_" } else { self.expect_kind(Kind::Lower, "a type")?.text }.into())
    }

    fn named_type(&self, name: Name, mut arguments: Vec<Type>) -> Type {
        if self.data_types.iter().any(|declared| declared.name == name) {
            return Type::Named(name, arguments);
        }
        match (name.as_str(), arguments.len()) {
            (_, 0) if self.type_aliases.contains_key(&name) => self.type_aliases[&name].clone(),
            ("_", 0) => Type::Variable(name),
            ("unit", 0) => Type::Unit,
            ("bool", 0) => Type::Bool,
            ("int" | "integer", 0) => Type::Int,
            ("real" | "float", 0) => Type::Real,
            ("string", 0) => Type::Text,
            ("list", 1) => Type::Sequence(SequenceKind::Chain, Box::new(arguments.remove(0))),
            ("array", 1) => Type::Sequence(SequenceKind::Array, Box::new(arguments.remove(0))),
            _ => Type::Named(name, arguments),
        }
    }

    /// What follows `type`.
    pub fn type_declarations(&mut self) -> Parsed<()> {
        self.separated(if self.is_whyml() { "with" } else { "and" }, Self::type_declaration)?;
        if self.at_keyword("invariant") { Err(self.unsupported("type invariants")) } else { Ok(()) }
    }

    fn type_declaration(&mut self) -> Parsed<()> {
        let mut variables = self.type_variables();
        let name: Name = self.expect_kind(Kind::Lower, "the type's name")?.text.into();
        variables.extend(self.type_variables());
        if !self.eat("=") {
            return Ok(());
        }
        let is_variant = self.eat("|") || (self.peek().kind == Kind::Upper && !self.at_type_name());
        if !is_variant && !self.at("{") {
            let meaning = self.type_()?;
            // Aliases of aliases could double in size at each step.
            if variables.is_empty() && size(&meaning) <= MAX_ALIAS_SIZE {
                self.type_aliases.insert(name, meaning);
            }
            return Ok(());
        }
        if self.data_types.iter().any(|declared| declared.name == name) {
            return Err(self.unsupported(&format!("a second type named `{name}` in one file")));
        }
        let index = self.data_types.len();
        self.data_types.push(DataType { name: name.clone(), variables, constructors: Vec::new() });
        self.data_types[index].constructors = if is_variant {
            self.separated("|", Self::constructor_declaration)?
        } else {
            self.expect("{")?;
            vec![Constructor { name, fields: self.until("}", Self::field_declaration)? }]
        };
        Ok(())
    }

    fn type_variables(&mut self) -> Vec<Name> {
        let mut variables = Vec::new();
        while self.peek().kind == Kind::TypeVariable || matches!(self.peek().text, "(" | "," | ")") {
            let token = self.advance();
            variables.extend((token.kind == Kind::TypeVariable).then(|| token.text.into()));
        }
        variables
    }

    fn constructor_declaration(&mut self) -> Parsed<Constructor> {
        let name = self.expect_kind(Kind::Upper, "a constructor")?.text.into();
        let types = if self.is_whyml() {
            self.type_atoms()?
        } else if self.eat("of") {
            self.factors()?
        } else {
            Vec::new()
        };
        Ok(Constructor { name, fields: types.into_iter().map(|field| (None, field)).collect() })
    }

    fn field_declaration(&mut self) -> Parsed<(Option<Name>, Type)> {
        while self.eat("mutable") || self.eat_keyword("ghost") {}
        let name = self.expect_kind(Kind::Lower, "a field")?.text.into();
        self.expect(":")?;
        Ok((Some(name), self.type_()?))
    }

    /// How many arguments a constructor takes, if the file declares it. `option` is declared on first use.
    pub fn constructor_arity(&mut self, name: &str) -> Option<usize> {
        let mut declared = self.data_types.iter().rev().flat_map(|data_type| &data_type.constructors);
        if let Some(constructor) = declared.find(|constructor| constructor.name == name) {
            return Some(constructor.fields.len());
        }
        let arity = ["None", "Some"].iter().position(|known| *known == name)?;
        let none = Constructor { name: "None".into(), fields: Vec::new() };
        let some = Constructor { name: "Some".into(), fields: vec![(None, Type::Variable("'a".into()))] };
        let option = DataType { name: "option".into(), variables: vec!["'a".into()], constructors: vec![none, some] };
        self.data_types.push(option);
        Some(arity)
    }

    /// All the fields of the declared record that has this one.
    pub fn record_fields(&self, field: &str) -> Option<Vec<Name>> {
        let mut declared = self.data_types.iter().rev().flat_map(|data_type| &data_type.constructors);
        let record = declared.find(|record| record.fields.iter().any(|(name, _)| name.as_deref() == Some(field)))?;
        record.fields.iter().map(|(name, _)| name.clone()).collect()
    }
}

const MAX_ALIAS_SIZE: usize = 64;

fn size(of: &Type) -> usize {
    1 + match of {
        Type::Sequence(_, item) => size(item),
        Type::Tuple(parts) | Type::Named(_, parts) => parts.iter().map(size).sum(),
        Type::Function(parts, result) => parts.iter().map(size).sum::<usize>() + size(result),
        _ => 0,
    }
}
