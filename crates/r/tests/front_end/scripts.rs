use statproof_r::lower;

use crate::{calls, not_analysed};

fn refusal(source: &str) -> String {
    lower(source).expect_err("the script is refused")[0].message.clone()
}

#[test]
fn an_invalid_statement_costs_itself() {
    let source = "a()\nthis is prose\nb(1,\n  2\nc()\nif (x) {\n  d()\ne()\n";
    let program = lower(source).unwrap();
    assert_eq!(not_analysed(&program, source), ["this is prose", "b(1,\n  2", "if (x) {\n  d()"]);
    assert_eq!(calls(&program, source), ["a", "c", "e"]);
}

#[test]
fn comments_and_strings_stay_dead() {
    let source = "# a()\n'b()\nc()'\nr\"--(d())\")--\"\n`e()`\nf()";
    assert_eq!(calls(&lower(source).unwrap(), source), ["f"]);
}

#[test]
fn a_script_with_contracts_must_parse() {
    assert_eq!(refusal("#@ population A = Unknown()\nx <- (1 +\n"), "expected an expression, but the code ends");
}

#[test]
fn bad_contracts_say_what_is_wrong() {
    let function = "\nf <- function(x) x";
    assert_eq!(
        refusal(&format!("#@ requires x > 0 and x < 1{function}")),
        "expected the end of the expression, found `and`"
    );
    assert_eq!(refusal(&format!("#@ requires y > 0{function}")), "unknown name `y` in a contract");
    assert_eq!(refusal("#@ ensures TRUE\nx <- 1"), "this `ensures` is attached to nothing");
    assert_eq!(refusal("f(1,\n#@ assume TRUE\n2)"), "this `assume` is attached to nothing");
}

#[test]
fn nesting_is_limited() {
    let refused = || {
        let ladder = (0..60).fold("1".to_string(), |inner, _| format!("({inner}){}", "+1".repeat(60)));
        for source in ["(".repeat(100_000), "1+".repeat(100_000) + "1", "x".to_string() + &"$a".repeat(100_000), ladder]
        {
            assert!(refusal(&source).contains("nested"));
        }
    };
    std::thread::Builder::new().stack_size(256 << 20).spawn(refused).unwrap().join().unwrap();
}

#[test]
fn no_prefix_of_a_script_panics() {
    let source = "é <- \\(x, ...) { if (x[[1]]) '\\u{e9}\\x' else -x$`a b` }\nd %>% group_by(g) %>% do(f(.)) -> y\n\
                  names(y)[2] <<- switch(z, a =, b = 0x1FL, 1e-3i)\nsapply(1:3, `[`, r'(a)'); for (i in x) next";
    for (end, _) in source.char_indices() {
        assert!(lower(&source[..end]).is_ok(), "{}", &source[..end]);
    }
}
