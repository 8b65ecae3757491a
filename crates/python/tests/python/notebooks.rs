use serde_json::json;
use statproof_python::Notebook;

use crate::outline;

fn notebook(cells: &[(&str, Option<u64>)]) -> Notebook {
    let mut stored = vec![json!({"cell_type": "markdown", "source": "# Title"})];
    stored.extend(cells.iter().map(|(code, count)| {
        let lines: Vec<_> = code.split_inclusive('\n').collect();
        json!({"cell_type": "code", "source": lines, "execution_count": count, "outputs": [{"data": "AAAA"}]})
    }));
    Notebook::read(&json!({"cells": stored, "nbformat": 4}).to_string()).unwrap()
}

#[track_caller]
fn check(cells: &[&str], expected: &str) {
    let cells: Vec<_> = cells.iter().map(|code| (*code, None)).collect();
    assert_eq!(outline::of(&notebook(&cells).lower().unwrap()), expected);
}

#[test]
fn a_cell_shows_its_last_expression() {
    check(&["a\nb", "c;", "", "  d\n  e"], "a; show(b); c; d; show(e)");
}

#[test]
fn timed_code_is_read_and_other_magics_are_reported() {
    check(&["%matplotlib inline\n!pip install scipy\npip install x\nf?\n%time p = t(a)"], "assign(call(t a) ->p)");
    check(&["%%time\nfor x in y:\n  %time f(x)"], "loop(y ->x call(f x))");
    check(
        &["%timeit t(a)\nx = !ls", "%%R -i d\nt.test(d)", "b"],
        "unread[a t timeit]; unread[ls x]; unread[t t.test test]; show(b)",
    );
}

#[test]
fn a_broken_cell_spares_the_others() {
    check(&["a = '''", "b", "if c:"], "unread[a]; show(b); unread[c if]");
}

#[test]
fn contracts_allow_magics_but_not_syntax_errors() {
    check(&["%matplotlib inline\n#@ assume True\nx = 1"], "assume true; assign(1 ->x)");
    let broken = notebook(&[("#@ assume True", None), ("x y", None)]);
    assert!(broken.cells[2].span.contains(broken.lower().unwrap_err()[0].span));
    assert!(notebook(&[("%%timeit\n#@ claim False\nx", None)]).lower().is_err());
}

#[test]
fn cells_run_out_of_order_are_found() {
    assert_eq!(notebook(&[("a", Some(1)), ("b", None), ("c", Some(5))]).first_out_of_order(), None);
    let shuffled = notebook(&[("a", Some(3)), ("b", None), ("c", Some(2))]);
    assert_eq!(shuffled.first_out_of_order().map(|cell| cell.number), Some(4));
}

#[test]
fn a_file_that_is_no_notebook_is_refused() {
    for (json, why) in [("{\"cells\": [{", "cut off"), ("{}", "not a valid"), ("{\"nbformat\": 3}", "format 3")] {
        assert!(Notebook::read(json).unwrap_err().message.contains(why), "{json}");
    }
}
