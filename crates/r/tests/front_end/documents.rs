use statproof_r::{Document, Engine, lower_parts};

use crate::{calls, not_analysed};

fn run(source: &str) -> Vec<&str> {
    calls(&lower_parts(source, &Document::read(source).code(Engine::R), &[]).unwrap(), source)
}

#[test]
fn only_chunks_that_run_are_read() {
    let source = "Prose().\n```{r setup, include=FALSE}\na()\n```\n```{r, eval=FALSE}\nb()\n```\n```r\nc()\n```\n\
                  ```{r}\n#| eval: false\nd()\n```\n```{bash}\ne()\n```\n  ```{R label eval = flag}\n  f()\n  ```\n";
    assert_eq!(run(source), ["a", "f"]);
}

#[test]
fn a_default_of_not_running_can_be_overridden() {
    let chunks = "```{r}\na()\n```\n```{r, eval=TRUE}\nb()\n```\n";
    assert_eq!(run(&format!("---\nexecute:\n  eval: false\n---\n{chunks}")), ["b"]);
    let source = format!("```{{r}}\nknitr::opts_chunk$set(eval = F)\n```\n{chunks}");
    assert_eq!(run(&source), ["b"]);
}

#[test]
fn inline_code_is_read() {
    assert_eq!(run("It is `r a(1)`, `{r} b()`, not `c()` or ``r d()``.\n"), ["a", "b"]);
}

#[test]
fn a_broken_chunk_costs_that_chunk_alone() {
    let source = "```{r}\nx <- f('open\n```\n```{r}\ng('closed')\n```\n";
    let program = lower_parts(source, &Document::read(source).code(Engine::R), &[]).unwrap();
    assert_eq!(not_analysed(&program, source), ["x <- f('open"]);
    assert_eq!(calls(&program, source), ["g"]);
}

#[test]
fn a_missing_fence_ends_at_the_next_chunk() {
    assert_eq!(run("```{r}\na()\n```{r}\nb()\n"), ["a", "b"]);
}

#[test]
fn python_chunks_are_kept_apart() {
    let source = "```{python}\nimport os\n```\n```{r}\na()\n```\n";
    let python = Document::read(source).code(Engine::Python);
    assert_eq!(python.iter().map(|span| span.text(source)).collect::<Vec<_>>(), ["import os\n"]);
    assert_eq!(run(source), ["a"]);
}
