//! Describes entries in Markdown, for `statproof explain` and the reference page.

use statproof_core::ParamKind;

use crate::{
    Accuracy, Control, Dependence, Design, Literal, Need, PROCEDURES, Param, ProcedureEntry, Scale, Slot, Spelling,
    Subject, Test, procedure_named, test_named, tests,
};

/// The name and title of each test, then of each procedure.
pub fn explained() -> impl Iterator<Item = (&'static str, &'static str)> {
    let tests = tests().map(|test| (test.name, test.title));
    tests.chain(PROCEDURES.iter().map(|entry| (entry.procedure.name, entry.procedure.title)))
}

/// The page of the entry with this name, or else of each entry that a function of this name may be (`t.test`).
pub fn explain(name: &str) -> Option<String> {
    let named = test_named(name).map(test_page).or_else(|| procedure_named(name).map(procedure_page));
    if let Some(page) = named {
        return Some(format!("# {page}"));
    }
    let spelled = |spellings: &[Spelling]| {
        let ends_with_name =
            |path: &&str| path.strip_suffix(name).is_some_and(|rest| rest.is_empty() || is_module(rest));
        spellings.iter().flat_map(|spelling| spelling.paths).any(ends_with_name)
    };
    let tests = tests().filter(|test| spelled(test.spellings)).map(test_page);
    let procedures = PROCEDURES.iter().filter(|entry| spelled(entry.spellings)).map(|entry| procedure_page(entry));
    let pages: Vec<String> = tests.chain(procedures).map(|page| format!("# {page}")).collect();
    (!pages.is_empty()).then(|| pages.join("\n"))
}

/// R's names hold dots of their own, so only its prefix is a module.
fn is_module(prefix: &str) -> bool {
    prefix == "r." || (prefix.ends_with('.') && !prefix.starts_with("r."))
}

/// The text of `docs/tests.md`.
pub fn reference_page() -> String {
    let mut page = String::from(include_str!("reference.md"));
    page += "\n| Name | Test or procedure |\n|---|---|\n";
    page.extend(explained().map(|(name, title)| format!("| [`{name}`](#{name}) | {} |\n", capitalised(title))));
    page += "\n## Tests\n";
    page.extend(tests().map(|test| format!("\n### {}", test_page(test))));
    page += "\n## Procedures\n";
    page.extend(PROCEDURES.iter().map(|entry| format!("\n### {}", procedure_page(entry))));
    page
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn test_page(test: &Test) -> String {
    let (samples, stated) = design(test.design);
    let needs: Vec<String> = std::iter::once(stated.to_owned()).chain(test.needs.iter().copied().map(need)).collect();
    let accuracy = match test.accuracy {
        Accuracy::Exact if test.needs.contains(&Need::NormalOrLarge) => "exact for normal populations".to_owned(),
        Accuracy::Exact => "exact".to_owned(),
        Accuracy::Approximate { from } => format!("approximate; trusted from {from} observations in each sample"),
    };
    let caveat = test.caveat.map(|caveat| format!("- Takes for granted: {caveat}.\n")).unwrap_or_default();
    format!(
        "{}\n\n{}, for {samples}.\n\n- Evidence that: {}.\n- Needs: {}.\n{caveat}- P-value: {accuracy}.\n- Origin: {}.\n{}",
        test.name,
        capitalised(test.title),
        conclusion(test),
        needs.join("; "),
        test.source,
        calls(test.spellings)
    )
}

fn procedure_page(entry: &ProcedureEntry) -> String {
    let procedure = &entry.procedure;
    let gives = match procedure.controls {
        Control::Familywise => "adjusted p-values that control the familywise error rate: `familywise(hs, ps)`",
        Control::FalseDiscovery => "adjusted p-values that control the false discovery rate: `fdr(hs, ps)`",
        Control::Combined => "one p-value, for at least one of the hypotheses: `belief(any(hs), p)`",
    };
    let needs = match procedure.dependence {
        Dependence::Any => "valid p-values, however they depend on one another",
        Dependence::Positive => "valid p-values that are `independent(ps)` or have `positive_dependence(ps)`",
        Dependence::Independent => "valid p-values that are `independent(ps)`",
    };
    let (name, title, source) = (procedure.name, capitalised(procedure.title), procedure.source);
    format!(
        "{name}\n\n{title}.\n\n- Gives: {gives}.\n- Needs: {needs}.\n- Origin: {source}.\n{}",
        calls(entry.spellings)
    )
}

/// What the test is given, and what must be stated about it.
fn design(design: Design) -> (&'static str, &'static str) {
    const INDEPENDENT: &str = "`sampled` and `independent`";
    const PAIRED: &str = "`sampled` and `paired`";
    match design {
        Design::OneSample => ("one sample", "`sampled`"),
        Design::Independent => ("independent samples", INDEPENDENT),
        Design::Paired => ("measurements of the same rows", PAIRED),
        Design::AllPairs => ("independent samples, with an adjusted p-value for each pair", INDEPENDENT),
        Design::EachPair => ("independent samples, adjusted only as its option says", INDEPENDENT),
        Design::EachPairOfPaired => ("measurements of the same rows, adjusted only as its option says", PAIRED),
        Design::AgainstControl => {
            ("independent samples, with an adjusted p-value for each against a control", INDEPENDENT)
        }
        Design::Counts => ("the counts of one sample's categories", "`sampled`"),
        Design::Model => ("one term of a fitted model", "`model`"),
        Design::Table => ("a table that crosses two variables", PAIRED),
    }
}

fn conclusion(test: &Test) -> String {
    let alone = matches!(test.design, Design::OneSample | Design::Counts);
    let parameter = match test.subject {
        Subject::Outside(family) => return format!("the population is not {}", family.name().to_lowercase()),
        Subject::Dependence => return "the variables are not independent".to_owned(),
        Subject::Effect => return "the term's `effect` is not 0".to_owned(),
        Subject::Correlation => return "the correlation is not 0".to_owned(),
        Subject::Centre if !alone => {
            return "the distributions differ; for symmetric populations, that their centres differ".to_owned();
        }
        Subject::Centre => "centre",
        Subject::Mean => "mean",
        Subject::Variance => "variance",
        Subject::Median => "median",
        Subject::Quantile => "quantile",
        Subject::Proportion => "proportion",
        Subject::Skew => "skew",
        Subject::Kurtosis => "kurtosis",
        Subject::Distribution => "distribution",
    };
    if alone { format!("the {parameter} is not the stated one") } else { format!("the {parameter}s differ") }
}

fn need(need: Need) -> String {
    let text = match need {
        Need::Normal => "normal populations",
        Need::NormalOrLarge => "normal populations, or `large_sample`",
        Need::Large => "`large_sample`",
        Need::EqualVariance => "variances known to be equal",
        Need::SameShape => "populations of one shape",
        Need::Continuous => "continuous populations",
        Need::Symmetric => "symmetric populations",
        Need::Bernoulli => "Bernoulli populations",
        Need::Scale(Scale::Nominal) => "any scale",
        Need::Scale(Scale::Ordinal) => "at least an ordinal scale",
        Need::Scale(Scale::Interval) => "at least an interval scale",
        Need::Scale(Scale::Ratio) => "a ratio scale",
        Need::Monotone => "means known to rise, or to fall, from the control along the samples",
        Need::AtLeast(size) => return format!("at least {size} observations"),
        Need::AtMost(size) => return format!("at most {size} observations"),
    };
    text.to_owned()
}

fn calls(spellings: &[Spelling]) -> String {
    if spellings.is_empty() {
        return "\nOnly StatWhy's library spells this test.\n".to_owned();
    }
    let rows: String = spellings.iter().map(call_row).collect();
    format!("\n| Call | Understood only at their defaults |\n|---|---|\n{rows}")
}

/// The call with its required arguments, its tail and the options that select this entry.
fn call_row(spelling: &Spelling) -> String {
    let path = spelling.paths[0];
    let r_name = path.strip_prefix("r.");
    let written = |literal: Literal| match (literal, r_name.is_some()) {
        (Literal::Nothing, in_r) => if in_r { "NULL" } else { "None" }.to_owned(),
        (Literal::Bool(true), in_r) => if in_r { "TRUE" } else { "True" }.to_owned(),
        (Literal::Bool(false), in_r) => if in_r { "FALSE" } else { "False" }.to_owned(),
        (Literal::Number(number), _) => number.to_owned(),
        (Literal::Text(text), _) => format!("\"{text}\""),
    };
    let argument = |param: &Param| {
        let selecting = spelling.when.iter().find(|(name, _)| *name == param.name).map(|(_, values)| values[0]);
        match (selecting.or(param.default), param.slot) {
            (_, Slot::Ignored | Slot::Confidence | Slot::Unsupported | Slot::NullParameters) => None,
            (None, _) if param.kind == ParamKind::Rest => Some(format!("*{}", param.name)),
            (None, _) => Some(param.name.to_owned()),
            (Some(_), Slot::Option | Slot::Axis | Slot::Alpha) if selecting.is_none() => None,
            (Some(value), _) => Some(format!("{}={}", param.name, written(value))),
        }
    };
    let arguments: Vec<String> = spelling.params.iter().filter_map(argument).collect();
    let unsupported = spelling.params.iter().filter(|param| matches!(param.slot, Slot::Unsupported));
    let unsupported: Vec<String> = unsupported.map(|param| format!("`{}`", param.name)).collect();
    let language = if r_name.is_some() { "R: " } else { "" };
    format!("| {language}`{}({})` | {} |\n", r_name.unwrap_or(path), arguments.join(", "), unsupported.join(", "))
}
