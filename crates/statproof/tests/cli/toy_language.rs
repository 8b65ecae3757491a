//! A language that no crate knows, with a mix of choices that none of the real ones makes. It is all in this file.

use std::sync::Arc;

use statproof_core::*;
use statproof_execute::{Datum, Outcome, call};
use statproof_report::{Unit, Verdict};

static TOY: Language = Language {
    values: Values::Lists,
    sharing: Sharing::Copies,
    typing: Typing::Static,
    positions: Positions::FromZero,
    integers: Integers::Bounded("the toy's 32 bits"),
    zero_divisor: ZeroDivisor::NeverRaises,
    calls: Calls::Loose,
    scopes: Scopes::Lexical,
    is_logic: false,
    statistics: Statistics::SciPy,
    preludes: &["scipy.stats"],
    notation: Notation { requires: ["#@ requires given(", ")"], ..Notation::USUAL },
};

/// Reads `word` or `word(part, name: part)` at `at`, in text that starts at `offset` of the file.
fn form(text: &str, offset: usize, at: &mut usize) -> Expr {
    *at = text.len() - text[*at..].trim_start_matches([' ', ',']).len();
    let start = *at;
    *at += text[start..].find(['(', ')', ',', ':']).unwrap_or(text.len() - start);
    let word = &text[start..*at];
    let atom = Number::parse(word).map_or_else(|| ExprKind::Var(word.into()), ExprKind::Int);
    let head = Expr::new(Span::new(offset + start, offset + *at), atom);
    if !text[*at..].starts_with('(') {
        return head;
    }
    *at += 1;
    let mut arguments = Vec::new();
    while !text[*at..].starts_with(')') {
        let value = form(text, offset, at);
        arguments.push(if text[*at..].starts_with(':') {
            *at += 1;
            Argument { name: Some(name(&value)), value: form(text, offset, at) }
        } else {
            Argument { name: None, value }
        });
    }
    *at += 1;
    let span = Span::new(offset + start, offset + *at);
    let part = |at: usize| Box::new(arguments[at].value.clone());
    let then = |pattern| ExprKind::Block(vec![Stmt { span, kind: StmtKind::Assign(pattern, *part(1)) }], part(2));
    let kind = match word {
        "+" => ExprKind::Binary(Operator::Add, part(0), part(1)),
        "/" => ExprKind::Binary(Operator::Divide, part(0), part(1)),
        "<" => ExprKind::Binary(Operator::Less, part(0), part(1)),
        "is" => ExprKind::Binary(Operator::Equal, part(0), part(1)),
        "differs" => ExprKind::Binary(Operator::NotEqual, part(0), part(1)),
        "given" => part(0).kind,
        "list" => ExprKind::Sequence(SequenceKind::List, arguments.into_iter().map(|it| it.value).collect()),
        "at" => ExprKind::Index(Indexing::FromZero, part(0), vec![*part(1)]),
        "p" => ExprKind::Field(part(0), "pvalue".into()),
        "let" => then(Pattern::Bind(name(&part(0)))),
        "put" => then(Pattern::Place(part(0))),
        _ => ExprKind::Call(Box::new(head), arguments),
    };
    Expr::new(span, kind)
}

fn name(expr: &Expr) -> Name {
    let ExprKind::Var(name) = &expr.kind else { panic!("{expr:?} is no name") };
    name.clone()
}

/// Each line is a `#@` clause, or a function: `name(parameter, ..., body)`. A parameter `n` is an integer.
fn lower(source: &str) -> Program {
    let lines = source.lines().map(str::trim).filter(|line| !line.is_empty()).map(|line| {
        let start = line.as_ptr().addr() - source.as_ptr().addr();
        Span::new(start, start + line.len())
    });
    let (comments, code): (Vec<_>, Vec<_>) = lines.partition(|line| line.text(source).starts_with('#'));
    let mut contracts = Contracts::read(source, &comments, &mut |it| Ok(form(it.text, it.offset, &mut 0)));
    let define = |span: Span| {
        let ExprKind::Call(head, mut parts) = form(span.text(source), span.start as usize, &mut 0).kind else {
            panic!("expected a function")
        };
        let result = parts.pop().unwrap().value;
        let param = |Argument { value, .. }: &Argument| Param {
            name: name(value),
            span: value.span,
            kind: ParamKind::Either,
            annotation: (name(value) == "n").then_some(Type::Int),
            default: None,
        };
        let function = Function {
            name: name(&head),
            name_span: head.span,
            span,
            params: parts.iter().map(param).collect(),
            returns: None,
            body: Some(vec![Stmt { span: result.span, kind: StmtKind::Return(result) }]),
            contract: contracts.above(span, Subject::Function).contract,
            curried: false,
        };
        let value = Expr::new(span, ExprKind::Function(Arc::new(function)));
        Stmt { span, kind: StmtKind::Assign(Pattern::Bind(name(&head)), value) }
    };
    let body = code.into_iter().map(define).collect();
    contracts.finish(Program::new(&TOY, body), &|_| false).unwrap()
}

const PROGRAM: &str = "
    #@ ensures <(n, result)
    next(n, +(n, 1))

    #@ ensures <(n, result)
    double(n, +(n, n))

    #@ ensures is(result, n)
    copied(n, let(a, list(n), let(b, a, put(at(b, 0), +(n, 1), at(a, 0)))))

    #@ ensures is(result, +(n, 1))
    by_prefix(n, second(1, left: 0, ri: +(n, 1)))
    second(unused, left, right, right)

    inverse(n, /(1, n))

    #@ population Weight = Normal(mu, var)

    #@ requires sampled(d, Weight)
    #@ requires interval(d)
    #@ ensures belief(differs(mean(Weight), 1), result)
    tested(d, p(ttest_1samp(d, pop: 1)))

    #@ requires sampled(d, Weight)
    #@ requires interval(d)
    #@ ensures belief(differs(mean(Weight), 1), result)
    halved(d, /(p(ttest_1samp(d, 1)), 2))

    #@ requires interval(d)
    #@ ensures belief(differs(mean(Weight), 1), result)
    unsampled(d, p(ttest_1samp(d, 1)))
";

fn checked(name: &str) -> Unit {
    let units = statproof_verify::check(&lower(PROGRAM), PROGRAM, &Default::default());
    units.into_iter().find(|unit| unit.name == name).unwrap()
}

#[test]
fn its_programs_are_verified_and_refuted() {
    let verified = ["next", "copied", "by_prefix", "tested"].map(|name| (name, Verdict::Verified));
    let refuted = ["double", "halved", "unsampled"].map(|name| (name, Verdict::Refuted));
    for (name, verdict) in verified.into_iter().chain(refuted) {
        let unit = checked(name);
        assert_eq!(unit.verdict, verdict, "{unit:#?}");
    }
}

#[test]
fn reports_speak_its_terms() {
    assert_eq!(checked("next").assumptions[0].text, "no integer overflows the toy's 32 bits");
    let fix = checked("unsampled").findings.remove(0).fix.unwrap();
    assert!(fix.contains("#@ requires given(sampled(d, "), "{fix}");
}

#[test]
fn its_programs_run_as_it_chooses() {
    let program = lower(PROGRAM);
    let run = |name, argument| call(&program, name, &[argument], 10_000);
    assert_eq!(run("copied", Datum::int(4)).unwrap(), Datum::int(4));
    assert_eq!(run("by_prefix", Datum::int(4)).unwrap(), Datum::int(5));
    assert_eq!(run("inverse", Datum::int(0)).unwrap(), Datum::Real(f64::INFINITY));
    assert!(run("double", Datum::int(0)).unwrap_err().breaks_contract());
}

#[test]
fn simulation_agrees_with_the_verdicts() {
    for (name, outcome) in [("tested", Outcome::Passed), ("halved", Outcome::Falsified)] {
        let options =
            statproof_execute::Options { function: Some(name.into()), replications: Some(2000), ..Default::default() };
        let no_files = Arc::new(|_: &str| Err(std::io::ErrorKind::NotFound.into()));
        let units = statproof_execute::test(&lower(PROGRAM), PROGRAM, &options, no_files, &()).unwrap();
        assert_eq!(units[0].outcome, outcome, "{units:#?}");
    }
}
