use statproof_core::{ExprKind, StmtKind};

use crate::outline::{check, formula, refused};

#[test]
fn a_contract_continues_over_lines_and_stands_above_decorators() {
    let source = "#@ population A = Normal(mu, var)\n#@ requires (sampled(x, A)  # why not\n#@   and known(mu > 0))\n\
                  #@   because \"it is (so\"\n\n@cache\n#@ ensures result\ndef f(x, sampled): pass";
    for source in [source.to_string(), format!("\u{feff}{}", source.replace('\n', "\r\n"))] {
        let program = statproof_python::lower(&source).unwrap();
        let StmtKind::Assign(_, value) = &program.body[0].kind else { panic!("not a definition") };
        let ExprKind::Function(function) = &value.kind else { panic!("not a function") };
        let contract = function.contract.as_ref().unwrap();
        let [clause] = &contract.requires[..] else { panic!("not one clause") };
        let expected = "and(call(word:sampled x declared:A) call(word:known greater(parameter:mu 0)))";
        assert_eq!(formula(&clause.expr), expected);
        assert!(clause.expr.span.text(&source).ends_with("known(mu > 0)"));
        assert_eq!((clause.reason.as_deref(), contract.ensures.len()), (Some("it is (so"), 1));
    }
}

#[test]
fn indentation_says_which_block_a_clause_ends() {
    check(
        "if a:\n if b:\n  c\n  #@ claim 1\n #@ claim 2\nelse:\n d\n #@ claim 3\n#@ claim 4",
        "if a {if b {c; claim 1} {}; claim 2} {d; claim 3}; claim 4",
    );
    check("#@ role diagnostic\nf()\ng()", "role(call(f)); call(g)");
}

#[test]
fn only_comments_meant_as_contracts_are_read() {
    check("s = '''\n#@ nonsense\n'''", "assign('\n#@ nonsense\n' ->s)");
    check("#@title Plot\n#@jit(nopython=True)\n#@@@@\n# @requires numpy\nn #@param {type:'slider'}", "n");
}

#[test]
fn a_parameter_hides_a_declaration() {
    check("#@ define k = 1\ndef f(k):\n #@ claim k\n pass\n#@ claim k", "assign(def:f(claim k) ->f); claim declared:k");
}

#[test]
fn slips_get_suggestions() {
    refused("#@ requirse x\ndef f(x): pass", 1, "did you mean `requires`?");
    refused("#@ensure x\ndef f(x): pass", 1, "did you mean `ensures`?");
    refused("#@ requires independant(x)\ndef f(x): pass", 1, "did you mean `independent`?");
    refused("from m import *\n#@ assume independant(1)", 2, "did you mean `independent`?");
    refused("#@ ensures reslut\ndef f(x): pass", 1, "did you mean `result`?");
    refused("#@ population A = normal(m, v)", 1, "did you mean `Normal`?");
    refused("#@ role exploratry\nf()", 1, "did you mean `exploratory`?");
    refused("#@ assume True becuase \"so\"", 1, "did you mean `because`?");
    for near in ["# @ requires x", "# @requires x > 0", "##@ requires x"] {
        refused(&format!("{near}\ndef f(x): pass"), 1, "exactly `#@ requires`");
    }
}

#[test]
fn names_and_arguments_are_checked() {
    refused("#@ requires result\ndef f(): pass", 1, "only `ensures`");
    refused("#@ ensures local\ndef f():\n local = 1", 1, "unknown name `local`");
    refused("#@ claim belief(1)", 1, "`belief` takes 2 arguments, but is given 1");
    refused("#@ assume sampled(1, 2, per=3)", 1, "no argument named `per`");
    refused("#@ define d(x) = x\n#@ claim d(1, 2)", 2, "`d` takes 1 argument");
    refused("#@ define d(x) = x\n#@ claim d", 2, "`d` takes 1 argument");
    refused("#@ population A = Normal(m)", 1, "`Normal` takes 2 arguments");
    refused("#@ define a = b\n#@ define b = not a", 1, "a -> b -> a");
    refused("#@ population A = Normal(mean(A), 1)", 1, "circular");
    refused("#@ define A = 1\n#@ population A = Unknown()", 2, "declared twice");
    refused("#@ define mean(x) = x", 1, "already has a meaning");
}

#[test]
fn a_clause_needs_something_to_attach_to() {
    for (source, line) in [
        ("#@ requires True\nx = 1", 1),
        ("x = 1\n#@ ensures True", 2),
        ("#@ invariant True\ndef f(): pass", 1),
        ("#@ ensures True\nclass C:\n def m(self): pass", 1),
        ("def f():\n pass\n #@ ensures True\ndef g(): pass", 3),
        ("x = [\n#@ claim True\n]\ny = 1", 2),
        ("if a:\n b\n#@ claim True\nelse:\n c", 3),
        ("f()\n#@ allow retest because \"so\"", 2),
    ] {
        refused(source, line, "attached to nothing");
    }
    refused("x = 1  #@ claim x", 1, "a line of its own");
}

#[test]
fn malformed_clauses_and_code_are_refused() {
    refused("#@ requires (x\n#@ ensures x\ndef f(x): pass", 1, "never closed");
    refused("#@ claim 1 +", 1, "syntax error");
    refused("#@ claim 1, 2", 1, "one expression");
    refused("#@ assume True because so", 1, "in quotes");
    refused("#@ allow retest\nf()", 1, "a reason");
    refused("#@ claim True\nx = = 1", 2, "syntax error");
    refused("def f(:\n #@ claim True\n pass", 1, "syntax error");
    refused("#@ claim True\nreturn 1", 2, "outside a function");
}
