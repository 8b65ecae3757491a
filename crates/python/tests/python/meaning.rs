use statproof_core::{ExprKind, ParamKind, SequenceKind, StmtKind, Type};

use crate::outline::{check, refused};

#[test]
fn imports_bind_library_paths() {
    check("import a.b, c.d as e", "assign(<a> ->a); assign(<c.d> ->e)");
    check("from ..m import f as g\nfrom . import h\nfrom k import *", "assign(<..m.f> ->g); assign(<.h> ->h); open");
}

#[test]
fn the_middle_of_a_chain_is_evaluated_once() {
    check("a < b <= c", "and(less(a b) lessequal(b c))");
    check("a < f() < c", "and(less(a block(assign(call(f) ->compared#1) compared#1)) less(compared#1 c))");
    check("a not in b", "not(in(a b))");
}

#[test]
fn names_are_bound_where_python_binds_them() {
    check("def f():\n global n\n n += 1\n m = 2", "assign(def:f(update(1 ->outer:n) assign(2 ->m)) ->f)");
    check("(n := 1)", "block(assign(1 ->n) n)");
    check(
        "def f():\n [n := x for x in y]",
        "assign(def:f(assign(opaque ->n) comprehension(y ->x block(assign(x ->outer:n) n))) ->f)",
    );
    check("def f(n):\n def g():\n  global n\n  n = 1", "assign(def:f(unread[def f g global n]) ->f)");
    check("del a, b[0]", "assign(opaque ->a); call(.__delitem__(b) 0)");
}

#[test]
fn a_class_body_does_not_bind_top_level_names() {
    check(
        "class C(B):\n k = 1\n def m(self, n=k): return k",
        "assign(1 ->C.k); assign(def:C.m(C.k return(k)) ->C.m); assign(class(B C.k C.m) ->C)",
    );
}

#[test]
fn a_name_is_rebound_where_calling_it_does_not_just_run_its_body() {
    check("@x\n@y\ndef f(): pass", "assign(def:f ->f); assign(call(y f) ->f); assign(call(x f) ->f)");
    check(
        "@f.setter\ndef f(): pass",
        "assign(.setter(f) ->decorator#1); assign(def:f ->f); assign(call(decorator#1 f) ->f)",
    );
    check("def f(): yield 1", "assign(def:f(opaque(1)) ->f); assign(opaque(f) ->f)");
    check("async def f(): pass", "assign(def:f ->f); assign(opaque(f) ->f)");
}

#[test]
fn an_unknown_context_manager_may_swallow_exceptions() {
    check("with open(n) as f: g()", "assign(opaque(call(open n)) ->f); call(g)");
    check("with suppress(E): g()", "assign(opaque(call(suppress E)) ignore); try(call(g) opaque)");
}

#[test]
fn a_match_goes_on_where_no_case_fits() {
    check(
        "match x:\n case 1 | 2: a\n case n if n: b",
        "assign(x ->subject#1); if or(equal(subject#1 1) equal(subject#1 2)) {a} \
         {if and(block(assign(subject#1 ->n) true) n) {b} {}}",
    );
}

#[test]
fn literals_are_exact() {
    check("[0.05, 1e-3, 0xff, 1_000, 1., 2j, 1e-999]", "sequence(0.05 0.001 255 1000 1 opaque opaque)");
    check("f'p={p:.3f} {q}'", "format('p=' call(<builtins.format> p format('.3f')) ' ' q)");
    check("f'{p = }'", "format(format('p = ' call(<builtins.repr> p)))");
    check("f(*a, k=1, **b)", "call(f spread(a) 1 spread(b))");
}

#[test]
fn parameters_keep_their_kinds_and_types() {
    let program = statproof_python::lower("def f(a: list[int], /, *b, c: float = 1, **d): pass").unwrap();
    let StmtKind::Assign(_, value) = &program.body[0].kind else { panic!("not a definition") };
    let ExprKind::Function(function) = &value.kind else { panic!("not a function") };
    let found: Vec<_> = function.params.iter().map(|param| (param.kind, param.annotation.clone())).collect();
    let ints = Type::Sequence(SequenceKind::List, Box::new(Type::Int));
    let expected = [
        (ParamKind::Either, Some(ints)),
        (ParamKind::Rest, None),
        (ParamKind::ByName, Some(Type::Real)),
        (ParamKind::NamedRest, None),
    ];
    assert_eq!(found, expected);
}

#[test]
fn deep_nesting_is_refused() {
    for count in [2_500, 15_000, 300_000] {
        let brackets = format!("{}1{}", "[".repeat(count), "]".repeat(count));
        let (sum, either) = (format!("1{}", "+1".repeat(count)), format!("a{}", " or a".repeat(count)));
        for deep in [brackets, sum, either, format!("{}1", "-".repeat(count)), format!("f{}", "()".repeat(count))] {
            refused(&format!("a = 1\nx = {deep}\n"), 2, "nested more than");
        }
    }
    refused(&format!("#@ claim 1{}\n", "+1".repeat(50_000)), 1, "nested more than");
    refused(&format!("if a: pass\n{}", "elif a: pass\n".repeat(3_000)), 1, "nested more than");
}

#[test]
fn long_flat_code_is_not_refused() {
    assert!(statproof_python::lower(&format!("x = [{}]", "-1.5, ".repeat(40_000))).is_ok());
}
