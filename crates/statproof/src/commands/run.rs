//! `statproof run`.

use std::fmt::Write;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Value as Json, json};
use statproof_core::{Program, Span};
use statproof_execute::{Argument, Belief, Cause, Datum, Effect, Fault, Guarantee, Request, Run, TestRecord, brief};
use statproof_report::{FileError, Source, Status, html};

use crate::analysis::{Analysis, Detail};
use crate::arguments::{self, Overrides, ReportFormat};
use crate::front_ends::FrontEnd;
use crate::input::{Input, refusal};
use crate::settings::Finder;
use crate::{data_files, output};

pub fn run(arguments: &arguments::Run) -> Result<Status> {
    let (source, programs) = match Input::read(&arguments.file).and_then(|input| input.lower()) {
        Ok(lowered) => lowered,
        Err(refused) => return Ok(output::refuse(&refused)),
    };
    let given = given_arguments(arguments)?;
    let function = arguments.function.as_deref().filter(|name| *name != "<module>");
    if function.is_none() && !given.is_empty() {
        bail!("arguments are for a function; name it with --function");
    }
    let front_end = FrontEnd::of(&arguments.file).filter(|_| function.is_none());
    if let Some((span, why)) = front_end.and_then(|it| (it.obstacle_to_running)(&source)) {
        let error =
            FileError { span: Some(span), ..FileError::new(format!("statproof cannot run this document: {why}")) };
        return Ok(output::refuse(&refusal(source, [error])));
    }
    let files = data_files::near(&arguments.file);
    let chosen =
        programs.iter().filter(|program| function.is_none_or(|name| programs.len() == 1 || defines(program, name)));
    let request = Request { function, arguments: &given, steps: arguments.max_steps };
    let runs = chosen.map(|program| statproof_execute::run(program, &source.program_text(), request, files.clone()));
    let run = runs.reduce(one_after_another).with_context(|| format!("{} has no such code to run", source.path))?;
    let status = match &run.result {
        Ok(_) => Status::Fine,
        Err(fault) if matches!(fault.cause, Cause::Data | Cause::Unsupported) => Status::BadInput,
        Err(_) => Status::Failed,
    };
    output::print(&match arguments.format {
        ReportFormat::Text => text(&source, &run),
        ReportFormat::Json => format!("{:#}\n", document(&source, &run)),
        ReportFormat::Html => page(&arguments.file, &evidence(&run))?,
    })?;
    if let Err(fault) = &run.result {
        output::refuse(&refusal(source, [file_error(fault)]));
    }
    Ok(status)
}

/// A document may hold a program in each of two languages.
pub fn defines(program: &Program, name: &str) -> bool {
    program.body.iter().any(|statement| {
        use statproof_core::{ExprKind, StmtKind};
        matches!(&statement.kind, StmtKind::Assign(_, value) if matches!(&value.kind, ExprKind::Function(it) if it.name == name))
    })
}

fn one_after_another(mut first: Run, second: Run) -> Run {
    first.history.extend(second.history);
    first.beliefs.extend(second.beliefs);
    first.clauses.extend(second.clauses);
    first.output.extend(second.output);
    first.notes.extend(second.notes);
    Run { result: first.result.and(second.result), ..first }
}

fn given_arguments(arguments: &arguments::Run) -> Result<Vec<(String, Argument)>> {
    let mut given = Vec::new();
    if let Some(path) = &arguments.args {
        let bytes = data_files::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let malformed = |error| {
            let help = r#"it looks like {"x": [1.5, null, 2]}, with null for NaN"#;
            anyhow!("{} is not a JSON object from parameter names to values: {error}\n  = help: {help}", path.display())
        };
        let object: serde_json::Map<String, Json> =
            serde_json::from_slice(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&bytes)).map_err(malformed)?;
        given.extend(object.into_iter().map(|(name, value)| (name, Argument::Json(value))));
    }
    for text in &arguments.arg {
        let (name, value) = text.split_once('=').with_context(|| format!("--arg takes NAME=VALUE, not `{text}`"))?;
        let value = Argument::parse(value).map_err(|why| anyhow!("cannot use the value of --arg {name}: {why}"))?;
        given.push((name.trim().to_string(), value));
    }
    Ok(given)
}

fn file_error(fault: &Fault) -> FileError {
    FileError {
        message: fault.message.clone(),
        span: Some(fault.span).filter(|span| *span != Span::default()),
        help: fault.message.contains("limit of steps").then(|| "if it does end, allow more with --max-steps".into()),
    }
}

/// The file's claims and proofs, with this evidence.
pub fn page(file: &std::path::Path, evidence: &html::Evidence) -> Result<String> {
    let settings = Finder::new(Overrides::default()).for_file(file)?;
    Ok(html::page(&Analysis::of_file(file, &settings, Detail::Proofs).report, Some(evidence)))
}

fn evidence(run: &Run) -> html::Evidence {
    let effect = |it: &Effect| format!("{} {} [{}]", it.name, brief(it.value), it.interval.map(brief).join(", "));
    let test = |test: &TestRecord| {
        // Counts stand for more observations than there are numbers, and a box would say nothing of them.
        let is_raw = test.samples.iter().map(|it| it.values.len()).sum::<usize>() >= test.sizes.iter().sum();
        let samples = test.samples.iter().filter(|_| is_raw);
        html::PerformedTest {
            title: test.title.into(),
            role: test.role.map(|role| role.name()),
            span: test.span,
            hypothesis: test.hypothesis.clone(),
            statistic: brief(test.statistic),
            pvalue: brief(test.pvalue),
            df: degrees_of_freedom(test),
            sizes: sizes(test),
            effects: test.effects.iter().map(effect).collect::<Vec<_>>().join("\n"),
            samples: samples.map(|it| html::Sample { label: it.label.clone(), values: it.values.clone() }).collect(),
        }
    };
    let conclusion = |belief: &Belief| html::Conclusion {
        hypothesis: belief.hypothesis.clone(),
        pvalue: brief(belief.pvalue),
        guarantee: guarantee_word(belief.guarantee),
        span: belief.span,
    };
    let shown = |result: &Datum| (*result != Datum::Nothing).then(|| result.abridged());
    html::Evidence::Run(html::Run {
        result: run.result.as_ref().map(shown).map_err(|fault| fault.message.clone()),
        notes: run.notes.clone(),
        conclusions: run.beliefs.iter().map(conclusion).collect(),
        tests: run.history.iter().map(test).collect(),
    })
}

pub fn guarantee_word(guarantee: Guarantee) -> &'static str {
    match guarantee {
        Guarantee::Belief => "belief",
        Guarantee::Familywise => "familywise",
        Guarantee::FalseDiscovery => "fdr",
    }
}

fn text(source: &Source, run: &Run) -> String {
    let at = |span: Span| source.address(span.start);
    let tests = run.history.iter().zip(1..).map(|(test, number)| describe_test(source, number, test));
    let belief = |belief: &Belief| {
        format!(
            "{}, with p = {} ({}, {})",
            belief.hypothesis,
            brief(belief.pvalue),
            guarantee_word(belief.guarantee),
            at(belief.span)
        )
    };
    let held = run.clauses.iter().filter(|clause| clause.holds == Some(true)).map(|clause| {
        let times = if clause.times > 1 { format!(", {} times", clause.times) } else { String::new() };
        format!("{} {} ({}{times})", clause.kind.keyword(), clause.span.text(&source.program_text()), at(clause.span))
    });
    let assumed = run.clauses.iter().filter(|clause| !clause.unsettled.is_empty()).map(|clause| {
        let reason = clause.reason.as_ref().map_or(String::new(), |reason| format!(" because {reason:?}"));
        format!("{}{reason} ({})", clause.unsettled.join(", "), at(clause.span))
    });
    let result = run.result.iter().filter(|result| **result != Datum::Nothing).map(Datum::to_string);
    let sections: [(&str, Vec<String>); 7] = [
        ("Output", run.output.clone()),
        ("Notes", run.notes.clone()),
        ("History", tests.collect()),
        ("Asserted", held.collect()),
        ("Assumed; data cannot settle these", assumed.collect()),
        ("Claimed; `statproof check` says whether these follow", run.beliefs.iter().map(belief).collect()),
        ("Result", result.collect()),
    ];
    let section = |(title, items): &(&str, Vec<String>)| {
        items.iter().flat_map(|item| item.lines()).fold(format!("{title}\n"), |text, line| text + "  " + line + "\n")
    };
    match sections.iter().filter(|(_, items)| !items.is_empty()).map(section).collect::<Vec<_>>() {
        sections if sections.is_empty() && run.result.is_ok() => {
            "Nothing was tested or printed. To call a function, name it with --function.\n".into()
        }
        sections => sections.join("\n"),
    }
}

fn describe_test(source: &Source, number: usize, test: &TestRecord) -> String {
    let list = |numbers: Vec<String>| numbers.join(", ");
    let role = test.role.map_or(String::new(), |role| format!(", {}", role.name()));
    let mut text =
        format!("{number}. {}: {} ({}{role})\n", test.title, test.hypothesis, source.address(test.span.start));
    if test.samples.len() <= 2 && test.samples.iter().any(|sample| !test.hypothesis.contains(&sample.label)) {
        let _ = writeln!(text, "   data: {}", list(test.samples.iter().map(|sample| sample.label.clone()).collect()));
    }
    let _ = write!(text, "   n = {}; statistic = {}", sizes(test), brief(test.statistic));
    if !test.df.is_empty() {
        let _ = write!(text, "; df = {}", degrees_of_freedom(test));
    }
    let _ = write!(text, "; p = {}", brief(test.pvalue));
    for effect in &test.effects {
        let _ = write!(text, "\n   {}", describe_effect(effect));
    }
    text
}

fn sizes(test: &TestRecord) -> String {
    test.sizes.iter().map(usize::to_string).collect::<Vec<_>>().join(", ")
}

fn degrees_of_freedom(test: &TestRecord) -> String {
    test.df.iter().copied().map(brief).collect::<Vec<_>>().join(", ")
}

fn describe_effect(effect: &Effect) -> String {
    let [low, high] = effect.interval.map(brief);
    format!("{} = {} (95% interval {low} to {high})", effect.name, brief(effect.value))
}

fn document(source: &Source, run: &Run) -> Json {
    let line = |span: Span| source.place(span.start).line;
    let history = run.history.iter().map(|test| {
        let effects = test.effects.iter().map(|it| json!({"name": it.name, "value": it.value, "interval": it.interval}));
        json!({
            "test": test.test, "hypothesis": test.hypothesis, "statistic": test.statistic, "pvalue": test.pvalue,
            "n": test.sizes, "df": test.df, "effects": effects.collect::<Json>(), "role": test.role.map(|role| role.name()),
            "line": line(test.span),
        })
    });
    let beliefs = run.beliefs.iter().map(|belief| {
        json!({"hypothesis": belief.hypothesis, "pvalue": belief.pvalue, "kind": guarantee_word(belief.guarantee), "line": line(belief.span)})
    });
    let clauses = run.clauses.iter().map(|clause| {
        json!({
            "kind": clause.kind.keyword(), "line": line(clause.span), "holds": clause.holds, "times": clause.times,
            "unsettled": clause.unsettled, "reason": clause.reason,
        })
    });
    let error = |fault: &Fault| json!({"message": fault.message, "line": file_error(fault).span.map(line)});
    json!({
        "version": 1,
        "result": run.result.as_ref().ok().map(Datum::to_json),
        "history": history.collect::<Json>(),
        "beliefs": beliefs.collect::<Json>(),
        "clauses": clauses.collect::<Json>(),
        "output": run.output,
        "notes": run.notes,
        "error": run.result.as_ref().err().map(error),
    })
}
