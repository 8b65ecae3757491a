//! `statproof run` on R's files, printing and documents. The values of its functions are in `crates/r/tests/oracle`.

use crate::project::Project;

fn prints(files: &[(&str, &str)], expected: &[&str]) {
    let outcome = Project::new(files).run(&format!("run {} --format json", files[0].0));
    assert_eq!(outcome.expect(0, &[]).json()["output"], serde_json::json!(expected));
}

fn chunk(options: &str, code: &str) -> String {
    format!("```{{r{options}}}\n{code}\n```\n")
}

#[test]
fn cat_writes_as_r_does() {
    let code = "cat('p =', 1 / 3, c(1e-20, NA), TRUE)\ncat('', 1:2, '\\n', sep = '|')\ncat(factor('b'), NULL, 'x\\n')";
    prints(&[("a.R", code)], &["p = 0.3333333 1e-20 NA TRUE|1|2|", "1 x"]);
}

#[test]
fn labels_in_a_file_are_read_as_they_stand() {
    let table = "\u{feff},2nd dose,g,ok\r\n1,2,a ,T\r\n\r\n2,4,,F\r\n3,5,-,T\r\n4,7,NA,T\r\n,,,\r\n";
    let code = "d <- read.csv('d.csv')\ncat(names(d), nrow(d), sum(d$ok, na.rm = TRUE), paste0('<', d$g, '>'), d$g[4])";
    prints(&[("a.R", code), ("d.csv", table)], &["X X2nd.dose g ok 5 3 <a > <> <-> <NA> <> NA"]);
}

#[test]
fn each_reading_of_a_file_has_its_own_options() {
    let code = "a <- read.csv2('d.csv', stringsAsFactors = TRUE)\nb <- read.csv2('d.csv', header = FALSE, skip = 1)\n\
        named <- read.csv2('d.csv', row.names = 1)\ncat(levels(a$g), b$V2, rownames(named))";
    prints(&[("a.R", code), ("d.csv", "g;y\nb;1,5\na;2\n")], &["a b 1.5 2 b a"]);
}

#[test]
fn data_table_changes_columns_in_place_and_keeps_the_order_of_rows() {
    let code = "d <- data.table(g = c('b', 'a', 'b'), y = c(1, 2, 5))\nd[, m := mean(y), by = g]\n\
        set(d, j = 'k', value = d$y * 2)\ncat(d$m, d$k, d[, .(n = .N), by = g]$g)";
    Project::new(&[("a.R", code)]).run("run a.R").expect(0, &["3 2 3 2 4 10 b a"]);
}

#[test]
fn a_post_hoc_test_that_is_not_run_is_named() {
    let code = "d <- data.frame(y = c(1, 3, 2, 5, 4, 7, 9, 6), a = rep(c('u', 'v'), 4), b = rep(c('s', 't'), each = 4))\n\
        TukeyHSD(aov(y ~ a + b, d))";
    Project::new(&[("a.R", code)]).run("run a.R").expect(0, &["cannot run `TukeyHSD`"]);
}

#[test]
fn a_document_runs_what_knitr_would() {
    let document = [
        "---\nparams:\n  yes_please: true\n  no_thanks: false\n---\n".into(),
        chunk("", "extra <- TRUE"),
        chunk(", eval=params$yes_please", "cat(1, '')"),
        chunk(", eval=params$no_thanks", "cat(2, '')"),
        chunk(", child='part.Rmd'", ""),
        chunk(", child='absent.Rmd', eval=FALSE", ""),
        "{{< include part.Rmd >}}\n".into(),
        chunk(", eval=extra, error=TRUE", "cat(4)"),
    ];
    prints(&[("a.qmd", &document.concat()), ("part.Rmd", &chunk("", "cat(3, '')"))], &["1 3 3 4"]);
}

#[test]
fn a_document_whose_code_is_not_known_is_refused() {
    let switched = chunk(", eval=go", "cat(1)");
    for document in [
        chunk(", eval=1 > 2", "cat(1)"),
        chunk("", "go <- 1 > 2") + &switched,
        chunk("", "go <- FALSE\nif (1 < 2) go <- TRUE") + &switched,
        chunk("", "knitr::opts_chunk$set(eval = 1 > 2)"),
        chunk(", child='absent.Rmd'", ""),
        chunk(", child='nested.Rmd'", ""),
        chunk(", ref.label='other'", ""),
    ] {
        let project = Project::new(&[("a.Rmd", &document), ("nested.Rmd", &chunk(", child='deeper.Rmd'", ""))]);
        project.run("run a.Rmd").expect(2, &["cannot run this document"]);
    }
}

#[test]
fn a_function_is_not_given_a_table_without_its_groups() {
    let start =
        "d <- data.frame(g = c('a', 'a', 'b'), y = c(1, 3, 8))\nmeans <- function(t) summarise(t, m = mean(y))$m\n";
    let grouped = format!("{start}cat(d |> group_by(g) |> means())");
    Project::new(&[("a.R", &grouped)]).run("run a.R").expect(2, &["grouped table"]);
    prints(&[("a.R", &format!("{start}cat(means(ungroup(group_by(d, g))))"))], &["4"]);
}

#[test]
fn verbs_give_the_columns_that_dplyr_gives() {
    let code = "d <- data.frame(g = c('a', 'b'), x = 1:2, y = 3:4)\n\
        cat(names(transmute(d, s = x + y)), names(mutate(d, s = x, .before = y)), names(select(group_by(d, g), y)), '\\n')\n\
        cat(is.null(names(sapply(c('a', 'b'), nchar, USE.NAMES = FALSE))))";
    prints(&[("a.R", code)], &["s g x s y g y ", "TRUE"]);
}
