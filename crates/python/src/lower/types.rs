//! Type annotations.

use ruff_python_ast as ast;
use statproof_core::{SequenceKind, Type};

use super::Lowerer;

impl Lowerer<'_> {
    pub(super) fn annotation(&mut self, annotation: &ast::Expr) -> Type {
        self.nested(1, self.span(annotation), |it| it.type_of(annotation)).unwrap_or(Type::Unit)
    }

    fn type_of(&mut self, annotation: &ast::Expr) -> Type {
        let (head, given) = match annotation {
            ast::Expr::BinOp(either) if either.op == ast::Operator::BitOr => {
                return union(vec![self.annotation(&either.left), self.annotation(&either.right)]);
            }
            ast::Expr::Subscript(generic) => match &*generic.slice {
                ast::Expr::Tuple(several) => (&*generic.value, several.elts.as_slice()),
                one => (&*generic.value, std::slice::from_ref(one)),
            },
            _ => (annotation, &[][..]),
        };
        let written = self.text(head).trim_matches(['"', '\'']);
        let any = || Type::Named("Any".into(), Vec::new());
        let mut each = |parts: &[ast::Expr]| parts.iter().map(|part| self.annotation(part)).collect::<Vec<_>>();
        let of = |kind, mut items: Vec<Type>| Type::Sequence(kind, Box::new(items.pop().unwrap_or_else(any)));
        match (written.trim_start_matches("typing."), given) {
            ("None", []) => Type::Unit,
            ("bool", []) => Type::Bool,
            ("int", []) => Type::Int,
            ("float", []) => Type::Real,
            ("str", []) => Type::Text,
            ("list" | "List", [] | [_]) => of(SequenceKind::List, each(given)),
            ("set" | "Set" | "frozenset", [] | [_]) => of(SequenceKind::Set, each(given)),
            ("tuple" | "Tuple", []) => of(SequenceKind::Tuple, Vec::new()),
            ("tuple" | "Tuple", [_, ast::Expr::EllipsisLiteral(_)]) => of(SequenceKind::Tuple, each(&given[..1])),
            ("tuple" | "Tuple", _) => Type::Tuple(each(given)),
            ("Callable", [ast::Expr::List(takes), gives]) => {
                Type::Function(each(&takes.elts), Box::new(self.annotation(gives)))
            }
            ("dict" | "Dict", [_, _]) => Type::Named("dict".into(), each(given)),
            ("Optional", [inner]) => self.annotation(inner).or_none(),
            ("Union", [_, ..]) => union(each(given)),
            (_, []) if let Some(present) = written.strip_suffix("| None") => match present.trim() {
                "int" => Type::Int.or_none(),
                "float" => Type::Real.or_none(),
                name => Type::Named(name.into(), Vec::new()).or_none(),
            },
            ("Annotated" | "Final", [inner, ..]) => self.annotation(inner),
            _ => Type::Named(written.into(), each(given)),
        }
    }
}

fn union(mut types: Vec<Type>) -> Type {
    if let Some(at) = types.iter().position(|of| *of == Type::Unit).filter(|_| types.len() > 1) {
        types.remove(at);
        return union(types).or_none();
    }
    match &types[..] {
        [_] => types.remove(0),
        _ if types.iter().all(|of| matches!(of, Type::Int | Type::Real)) => Type::Real,
        _ => Type::Named("Union".into(), types),
    }
}
