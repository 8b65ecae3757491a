use crate::outline::check;

#[test]
fn a_broken_statement_costs_only_itself() {
    check("a\nx = = s.t(y)\nb", "a; unread[s s.t t x y]; b");
    check("a\nx = f(1,\nb", "a; unread[f x]; b");
    check("a\nx = 'open\nb", "a; unread[x]; b");
    check("if a:\n x = “q”\n b\nc", "if a {unread[q x]; b} {}; c");
    check("#@ allow retest because \"so\"\nx y\nb", "unread[x y]; b");
}

#[test]
fn a_broken_header_costs_its_whole_statement() {
    check("if a = 1:\n b\nelse:\n c\nd", "unread[a b c else if]; d");
    check("if a:\n b\nelif c d:\n e\nf", "unread[a b c d e elif if]; f");
    check("def f():\nb", "unread[def f]; b");
    check("a\nb\n  c\nd", "a; unread[b c]; d");
}

#[test]
fn old_prints_are_read_unless_they_call() {
    check(
        "for x in y:\r\n print 'p', p\r\n print t(x)\r\nz",
        "loop(y ->x show(sequence(print 'p' p)) unread[print t x]); z",
    );
}

#[test]
fn any_damage_ends_in_a_program() {
    let whole = "import é\n@d\ndef f(a, b='é\\''):\n  try:\n    %time p = t(a,\n      b) # c\n  except E:\n    \
                 print \"\"\"é\n\"\"\"\n  match p:\n    case [x, *r]: return f'{x=:>{w}}'\n!ls \\\n x\n%%R\nt.test(x)";
    let cuts = || whole.char_indices().map(|(at, _)| at);
    for (start, end) in
        cuts().flat_map(|start| cuts().filter(move |&end| end > start).step_by(7).map(move |end| (start, end)))
    {
        let damaged = format!("{}{}", &whole[..start], &whole[end..]);
        assert!(statproof_python::lower(&damaged).is_ok(), "{damaged:?}");
    }
}
