//! Files as people, Windows and spreadsheets save them.

use crate::project::{Project, notebook, sample};

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn tables_are_read_as_people_save_them() {
    let project = Project::new(&[("s.py", "def total(a):\n    return sum(a)\n")]);
    let read = |contents: &[u8]| {
        project.write("t.csv", contents);
        project.run("run s.py --function total --arg a=t.csv:x --format json")
    };
    for text in [
        "\u{feff}x,note\r\n1.5,\"a, b\"\r\n2.25,c\r\n",
        "note;x\na;1,5\nb;2,25\n",
        "sep=|\nx|note\n1.5|a\n2.25|b",
        "Weights\t\n\nnote\tx\na\t 1.5 \n\t\nb\tN/A\nc\t2.25\n",
        "x,y\n1.5,a\n2.25,b\nSource: the lab book\n",
        "x\n\"1,001.5\"\n−997.75\n",
        "x;y\n1.001,5;a\n-997,75;b\n",
        "x;y\n1\u{a0}001,5;a\n-997,75;b\n",
        "x;y\n1'001.5;a\n-997.75;b\n",
        "x,,\r1.5,,\r2.25,,\r",
    ] {
        assert_eq!(read(text.as_bytes()).json()["result"], 3.75, "{text:?}");
        assert_eq!(read(&utf16(text.trim_start_matches('\u{feff}'))).json()["result"], 3.75, "{text:?}");
    }
    read(b"x,y\n1,2\n\n3 kg,4\n5,6\n").expect(2, &["t.csv, row 4, column `x`: \"3 kg\" is not a number"]);
    read(b"x,y\n1,Fed\n2,fed\n").expect(0, &["which count as different"]);
    read(b"x\n1.5\ninf\n").expect(2, &["row 3, column `x`"]);
    read(b"x,y\n1,5,2\n3,4\n5,6\n").expect(2, &["line 2 has 3 cells"]);
    read(b"x\n1\n\xe9\n").expect(2, &["line 3 is not UTF-8"]);
    read(&b"1\n".repeat(10_000_001)).expect(2, &["past the limit"]);
    read(b"x,y\n").expect(2, &["a header, but no rows"]);
    read(b"x;y\n1,234;a\n2;b\n").expect(2, &["\"1,234\" is not a number"]);
    read(b"x,y\n\"1,2\",a\n2,b\n").expect(2, &["\"1,2\" is not a number"]);
    read("x,y\n1,fed\n2,ｆｅ d\n".as_bytes()).expect(0, &["which count as different"]);
    read(b"id,x\na,1\nb,2\nTotal,3\n").expect(0, &["row 4", "looks like a summary"]);
    read(b"x,y\n1,1\n2,(5)\n3,2\n").expect(0, &["column `y` holds numbers, but", "in row 3"]);
}

#[test]
fn line_endings_change_no_finding_and_no_draft() {
    let chunk = "# Report\n\n```{r}\nfor (name in names(d)) if (t.test(d[[name]])$p.value < 0.05) print(name)\n```\n";
    for (name, text) in [("a.py", &*sample("pooled.py")), ("a.py", &sample("single.py")), ("a.Rmd", chunk)] {
        let results = ["\n", "\r\n", "\r"].map(|ending| {
            let project = Project::new(&[(name, &text.replace('\n', ending))]);
            let before = project.run("check").stdout;
            project.run(&format!("annotate --write {name}"));
            (before, project.read(name).replace("\r\n", "\n").replace('\r', "\n"))
        });
        assert!(
            !results[0].0.contains("no hypothesis tests") && results.iter().all(|it| *it == results[0]),
            "{results:#?}"
        );
    }
}

#[test]
fn characters_pasted_from_a_document_are_named() {
    for (typed, pasted, help) in [
        (", Placebo", ",\u{a0}Placebo", "no ordinary space"),
        ("\"patients were randomised\"", "“patients were randomised”", "straight quotes"),
    ] {
        Project::new(&[("a.py", &sample("doses.py").replace(typed, pasted))]).run("check").expect(2, &[help]);
    }
}

#[test]
fn unreadable_code_is_not_taken_for_code_without_tests() {
    let project = Project::new(&[]);
    project.write("wide.R", utf16("t.test(x)\n"));
    project.run("check").expect(2, &["not UTF-8"]);
    let whole = notebook(&[&sample("screen.py")]);
    for damaged in [whole.replace("\"code\"", "\"Code\""), whole.replace("\"cells\"", "\"cell\"")] {
        Project::new(&[("a.ipynb", &damaged)]).run("check").expect(2, &["not a valid notebook"]);
    }
}
