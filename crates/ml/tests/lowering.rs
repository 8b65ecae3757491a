//! What source text lowers to, and what is refused.

use statproof_core::{Expr, ExprKind, InputError, Node, Pattern, Program, Span, StmtKind};
use statproof_ml::{lower_ocaml, lower_term, lower_whyml};

/// An expression in prefix form, which shows its grouping.
fn shape(expr: &Expr) -> String {
    let mut parts = Vec::new();
    Node::Expr(expr).parts(&mut |part| {
        if let Node::Expr(part) = part {
            parts.push(shape(part));
        }
    });
    let head = match &expr.kind {
        ExprKind::Var(name) | ExprKind::Library(name) => return name.to_string(),
        ExprKind::Int(value) | ExprKind::Real(value) => return value.to_string(),
        ExprKind::Call(..) => return format!("({})", parts.join(" ")),
        ExprKind::Binary(operator, ..) => format!("{operator:?}"),
        ExprKind::Sequence(kind, _) => format!("{kind:?}"),
        other => format!("{other:?}").chars().take_while(char::is_ascii_alphabetic).collect(),
    };
    format!("({head} {})", parts.join(" "))
}

fn term(text: &str) -> String {
    shape(&lower_term(text, &[Span::new(0, text.len())]).unwrap())
}

fn last_value(program: Result<Program, Vec<InputError>>) -> String {
    let program = program.unwrap();
    let Some(StmtKind::Assign(_, value)) = program.body.last().map(|last| &last.kind) else { panic!("no definition") };
    shape(value)
}

/// Every name that is bound (`=x`) or read, in order.
fn names(source: &str) -> String {
    let mut names = Vec::new();
    for statement in &lower_ocaml(source).unwrap().body {
        Node::Stmt(statement).walk(&mut |node| {
            match node {
                Node::Pattern(Pattern::Bind(name)) => names.push(format!("={name}")),
                Node::Expr(Expr { kind: ExprKind::Var(name), .. }) => names.push(name.to_string()),
                _ => {}
            }
            true
        });
    }
    names.sort();
    names.join(" ")
}

fn refusal(lower: fn(&str) -> Result<Program, Vec<InputError>>, source: &str) -> String {
    let error = lower(source).unwrap_err().remove(0);
    format!("{}: {}; {}", error.span.text(source), error.message, error.help.unwrap_or_default())
}

#[test]
fn terms_group_as_in_why3() {
    for (text, expected) in [
        ("f $|| g $&& h", "($&& ($|| f g) h)"),
        ("w |= g $|| h /\\ k", "(And (|= w ($|| g h)) k)"),
        ("a = b = c", "(And (Equal a b) (Equal b c))"),
        ("not a = b \\/ c -> d -> e", "(Implies (Or (Unary (Equal a b)) c) (Implies d e))"),
        ("f !st ps[i] -. 1.5 *. x", "(Subtract (f (! st) (Index ps i)) (Multiply 1.5 x))"),
        ("Cons a (Cons b Nil)", "(Chain a b)"),
        ("Cons a l", "(Cons a l)"),
        ("x <' y", "($< x y)"),
        ("f \\/+ g", "($|| f g)"),
        ("Const (-0.5)", "(Const -0.5)"),
    ] {
        assert_eq!(term(text), expected, "{text}");
    }
}

#[test]
fn code_groups_as_in_ocaml() {
    for (text, expected) in [
        ("a $< b $|| c", "($|| ($< a b) c)"),
        ("min p q +. r", "(Add (min p q) r)"),
        ("Disj (g, h)", "(Disj g h)"),
        ("Some (g, h)", "(Construct (Tuple g h))"),
        ("a :: b :: [c]", "(Chain a b c)"),
        ("l |> List.map f", "(ml.List.map f l)"),
        ("a / b mod c", "(Remainder(TowardZero) (Quotient(TowardZero) a b) c)"),
    ] {
        assert_eq!(last_value(lower_ocaml(&format!("let x = {text}"))), expected, "{text}");
    }
}

#[test]
fn whyml_divides_as_its_imports_say() {
    let quotient = |module| last_value(lower_whyml(&format!("module M use int.{module} let x = div a b end")));
    assert_eq!(quotient("EuclideanDivision"), "(Quotient(Euclidean) a b)");
    assert_eq!(quotient("ComputerDivision"), "(Quotient(TowardZero) a b)");
}

#[test]
fn shadowed_names_become_unique() {
    assert_eq!(names("let x = 1 let x = x + 1 let y = x"), "=x =x#2 =y x x#2");
    assert_eq!(names("let f a = min a let min = 2"), "=f =min#2 a min");
    assert_eq!(names("let odd = 0 let rec even n = odd n and odd n = even n"), "=even =odd =odd#2 even n n odd#2");
    assert_eq!(names("module A = struct let x = 1 end let x = 2 let y = A.x"), "=x =x#2 =y x");
}

#[test]
fn only_an_unshared_reference_becomes_a_variable() {
    assert_eq!(names("let f () = let r = ref 0 in r := !r + 1; !r"), "=f =r =r r r");
    assert_eq!(names("let f g = let r = ref 0 in g r; !r"), "! =f =r g r r ref");
    assert_eq!(names("let f () = let r = ref 0 in fun () -> !r"), "! =f =r r ref");
}

#[test]
fn a_header_names_parameters_by_position() {
    let program = lower_ocaml("let f a b = 0 (*@ r = other b a requires b > 0 *)").unwrap();
    let StmtKind::Assign(_, Expr { kind: ExprKind::Function(f), .. }) = &program.body[0].kind else { panic!() };
    assert_eq!(shape(&f.contract.as_ref().unwrap().requires[0].expr), "(Greater a 0)");
}

#[test]
fn ordinary_programs_are_read() {
    let ocaml = "type 'a tree = Leaf | Node of 'a tree * 'a * 'a tree
        type point = { x : int; mutable y : int }
        (*@ predicate positive (a : int array) = forall i. 0 <= i < Array.length a -> a.(i) > 0 *)
        let rec size = function Leaf -> 0 | Node (l, _, r) -> size l + 1 + size r
        (*@ n = size t variant t ensures n >= 0 *)
        let total a = let s = ref 0 in
          for i = 0 to Array.length a - 1 do (*@ invariant !s >= 0 *) s := !s + a.(i) done;
          assert (!s >= 0); { x = !s; y = 0 }
        let[@run] () = Printf.printf \"%d\\n\" (total [| 1; 2 |]).x";
    assert_eq!(lower_ocaml(ocaml).unwrap().data_types.len(), 2);
    let whyml = "module M use int.Int type t = A | B int t
        val g (x : int) : int ensures { result > x }
        lemma l : forall x y : int. x + y = y + x
        let f (n : int) : int requires { n >= 0 } returns { r -> r = n } =
          let ref i = 0 in while i < n do invariant { i <= n } variant { n - i } i <- i + 1 done; assert { i = n }; i
        end";
    assert_eq!(lower_whyml(whyml).unwrap().body.len(), 4);
}

#[test]
fn bad_input_is_named() {
    for (source, expected) in [
        ("let x = (1 +", ": syntax error: expected an expression, found the end of the text"),
        ("let x = 1 (* (* *)", "(*: this comment is never closed"),
        ("let f x = x (*@ requires x > 0", "(*: this Gospel comment is never closed"),
        ("(*@ requires true *) let x = 1", "(*@: this Gospel comment is attached to nothing"),
        ("let f x = x; (*@ requires true *) x", "(*@: this Gospel comment is attached to nothing"),
        ("let f x = x (*@ require x > 0 *)", "require: `require` is not a clause; did you mean `requires`?"),
        ("let f x = x (*@ r = f x ensure r = x *)", "ensure: `ensure` is not a clause; did you mean `ensures`?"),
        ("let f x = x (*@ requires g x ensrues h *)", "ensrues: `ensrues` is not a clause; did you mean `ensures`?"),
        ("let f x y = x (*@ r = f x *)", "r = f x: this header does not name the definition's 2 parameters"),
        ("let x = 1 € 2", "€: syntax error: unexpected character '€'"),
    ] {
        let found = refusal(lower_ocaml, source);
        assert!(found.starts_with(expected), "{source}: {found}");
    }
    let found = refusal(lower_whyml, "module M let f (x : int) : int requirs { x > 0 } = x end");
    assert_eq!(found, "requirs: `requirs` is not a clause; did you mean `requires`?");
}

#[test]
fn nesting_is_limited_but_length_is_not() {
    let check = || {
        for (open, close) in [("(", ")"), ("[", "]"), ("1 + ", ""), ("fun x -> ", ""), ("- ", ""), ("if a then ", "")] {
            let source = format!("let x = {}1{}", open.repeat(50_000), close.repeat(50_000));
            assert!(refusal(lower_ocaml, &source).contains("levels deep"), "{open}");
        }
        let doubling = format!("module M let x = {}b{} end", "a < (".repeat(60), ") < c".repeat(60));
        assert!(refusal(lower_whyml, &doubling).contains("nested too deeply"));
        let long = format!("let f () = {} 1 (*@ requires {} a *)", "let a = 1 in ".repeat(5000), "a /\\ ".repeat(5000));
        assert!(lower_ocaml(&long).is_ok());
    };
    std::thread::Builder::new().stack_size(256 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn no_prefix_of_a_program_panics() {
    let source = "let rec f (a, b) = match a with | [] -> \"é\\\"\" | x :: _ when x = 'c' -> {b with c = 1e3}.c
        (*@ r = f (a, b) requires forall i : int. 0 <= i < 0x1 -> old a[i] *)";
    for end in (0..source.len()).filter(|end| source.is_char_boundary(*end)) {
        let errors = [lower_ocaml(&source[..end]), lower_whyml(&source[..end])].into_iter().filter_map(Result::err);
        assert!(errors.flatten().all(|error| error.span.end as usize <= end));
    }
}
