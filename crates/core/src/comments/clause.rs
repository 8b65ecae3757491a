//! The grammar of one clause. Its expressions are left to the host language.

use super::split::{Fragment, Written, is_name_character};
use crate::{Clause, Declaration, DeclarationKind, Expr, ExprKind, Family, InputError, Name, Role, Span, StmtKind};

pub(super) const KEYWORDS: [&str; 10] =
    ["requires", "ensures", "assume", "claim", "invariant", "decreases", "population", "define", "allow", "role"];

type Parse<'a> = dyn FnMut(&Fragment) -> Result<Expr, InputError> + 'a;

#[derive(Debug)]
pub(super) enum Directive {
    Declare(Declaration),
    Requires(Clause),
    Ensures(Clause),
    Invariant(Clause),
    Decreases(Vec<Expr>),
    Statement(StmtKind),
    Role(Role),
    Allow { rule: Name, rule_span: Span, reason: String },
}

pub(super) fn read(written: &Written, parse: &mut Parse) -> Result<(&'static str, Directive), InputError> {
    let (word, rest) = written.fragment().word();
    let Some(keyword) = KEYWORDS.into_iter().find(|keyword| *keyword == word.text) else {
        let shown = written.fragment().text.split_whitespace().next().unwrap_or("");
        return Err(InputError::new(written.fragment().span(), format!("`{shown}` does not start a clause"))
            .with_help(format!("a clause starts with one of: {}", KEYWORDS.join(", ")))
            .suggesting(word.text, KEYWORDS));
    };
    let (body, reason) = split_reason(rest)?;
    if body.text.is_empty() {
        return Err(InputError::new(written.span, format!("this `{keyword}` is empty")));
    }
    let mut clause = || Ok::<_, InputError>(Clause { expr: expression(body, parse)?, reason: reason.clone() });
    let directive = match keyword {
        "requires" => Directive::Requires(clause()?),
        "ensures" => Directive::Ensures(clause()?),
        "invariant" => Directive::Invariant(clause()?),
        "assume" => Directive::Statement(StmtKind::Assume(clause()?)),
        "claim" => Directive::Statement(StmtKind::Claim(clause()?)),
        "decreases" => Directive::Decreases(
            commas(body).into_iter().map(|part| expression(part, parse)).collect::<Result<_, _>>()?,
        ),
        "population" => Directive::Declare(population(body, parse)?),
        "define" => Directive::Declare(define(body, parse)?),
        "role" => Directive::Role(choose(body.text, body.span(), "role", &Role::ALL, Role::name)?),
        _ => allow(body, reason)?,
    };
    Ok((keyword, directive))
}

fn expression(fragment: Fragment, parse: &mut Parse) -> Result<Expr, InputError> {
    parse(&fragment).map_err(|error| {
        // `requires x becuase "why"` reaches the host's parser whole.
        let before_string = fragment.text.split(['"', '\'']).next().unwrap_or("");
        error.suggesting(before_string.split_whitespace().next_back().unwrap_or(""), ["because"])
    })
}

fn choose<T: Copy>(
    typed: &str,
    span: Span,
    what: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, InputError> {
    all.iter().copied().find(|it| name(*it) == typed).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(name).collect();
        InputError::new(span, format!("`{typed}` is not a {what}"))
            .with_help(format!("choose one of: {}", names.join(", ")))
            .suggesting(typed, names)
    })
}

fn split_reason(clause: Fragment) -> Result<(Fragment, Option<String>), InputError> {
    let starts_reason = |&at: &usize| {
        !clause.text[..at].ends_with(is_name_character)
            && clause.text[at..].strip_prefix("because").is_some_and(|rest| !rest.starts_with(is_name_character))
    };
    let Some(at) = clause.outermost().find(starts_reason) else { return Ok((clause, None)) };
    let (body, tail) = clause.split_at(at);
    let quoted = tail.word().1;
    let inside = |quote| quoted.text.strip_prefix(quote)?.strip_suffix(quote);
    match inside('"').or_else(|| inside('\'')) {
        Some(reason) if quoted.outermost().next().is_none() && !reason.trim().is_empty() => {
            Ok((body, Some(reason.replace("\\\"", "\"").replace("\\'", "'"))))
        }
        _ => Err(InputError::new(tail.span(), "`because` takes one reason in quotes, and ends the clause")),
    }
}

fn commas(mut list: Fragment) -> Vec<Fragment> {
    let mut parts = Vec::new();
    while let Some(at) = list.outermost().find(|&at| list.text[at..].starts_with(',')) {
        parts.push(list.split_at(at).0);
        list = list.split_at(at + 1).1;
    }
    parts.extend((!list.text.is_empty()).then_some(list));
    parts
}

fn allow(body: Fragment, reason: Option<String>) -> Result<Directive, InputError> {
    match reason {
        Some(reason) if body.text.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_') => {
            Ok(Directive::Allow { rule: body.text.into(), rule_span: body.span(), reason })
        }
        _ => Err(InputError::new(body.span(), "`allow` takes one rule and a reason")
            .with_help("for example: #@ allow multiplicity because \"a screen, to be confirmed on new data\"")),
    }
}

/// The name, the names in brackets after it, and what follows `=`.
struct Head<'a> {
    name: Fragment<'a>,
    bracketed: Option<Vec<Name>>,
    value: Fragment<'a>,
}

fn head<'a>(body: Fragment<'a>, open: &str, close: &str) -> Option<Head<'a>> {
    let is_name = |it: Fragment| it.word().1.text.is_empty() && it.text.starts_with(|c: char| !c.is_numeric());
    let (name, mut rest) = body.word();
    let mut bracketed = None;
    if let Some(inside) = rest.after(open) {
        let (list, tail) = inside.split_at(inside.text.find(close)?);
        let names = commas(list).into_iter().map(|it| is_name(it).then(|| Name::from(it.text)));
        bracketed = Some(names.collect::<Option<Vec<_>>>()?);
        rest = tail.after(close)?;
    }
    let value = rest.after("=").or_else(|| rest.after("<-"))?;
    (is_name(name) && !value.text.is_empty() && !value.text.starts_with('=')).then_some(Head { name, bracketed, value })
}

fn define(body: Fragment, parse: &mut Parse) -> Result<Declaration, InputError> {
    let head = head(body, "(", ")").ok_or_else(|| {
        InputError::new(body.span(), "expected `define name = ...` or `define name(parameters) = ...`")
    })?;
    let parameters = head.bracketed.as_deref().unwrap_or_default();
    let mut seen = std::collections::HashSet::new();
    if let Some(twice) = parameters.iter().find(|name| !seen.insert(*name)) {
        return Err(InputError::new(body.span(), format!("two parameters are named `{twice}`")));
    }
    let kind = DeclarationKind::Define { parameters: head.bracketed, body: expression(head.value, parse)? };
    Ok(Declaration { name: head.name.text.into(), span: head.name.span(), kind })
}

fn population(body: Fragment, parse: &mut Parse) -> Result<Declaration, InputError> {
    let malformed = || {
        InputError::new(body.span(), "expected `population Name = Family(...)` or `population Name[level] = ...`")
            .with_help("for example: #@ population A = Normal(mu, var), or #@ population A = Unknown()")
    };
    let head = head(body, "[", "]").ok_or_else(malformed)?;
    let index = match head.bracketed.as_deref() {
        None => None,
        Some([index]) => Some(index.clone()),
        Some(_) => return Err(malformed()),
    };
    let ExprKind::Call(callee, given) = expression(head.value, parse)?.kind else { return Err(malformed()) };
    let ExprKind::Var(typed) = &callee.kind else { return Err(malformed()) };
    let family = choose(typed, callee.span, "family of distributions", &Family::ALL, Family::name)?;
    if let Some(odd) = given.iter().find(|it| it.name.is_some() || matches!(it.value.kind, ExprKind::Spread(_))) {
        return Err(InputError::new(odd.value.span, format!("`{typed}` takes its arguments one by one, by position")));
    }
    check_count(typed, family.arity(), given.len(), head.value.span())?;
    let arguments = given.into_iter().map(|argument| argument.value).collect();
    let kind = DeclarationKind::Population { index, family, arguments };
    Ok(Declaration { name: head.name.text.into(), span: head.name.span(), kind })
}

pub(super) fn check_count(
    name: &str,
    arity: std::ops::RangeInclusive<usize>,
    given: usize,
    span: Span,
) -> Result<(), InputError> {
    if arity.contains(&given) {
        return Ok(());
    }
    let wanted = match arity.into_inner() {
        (1, 1) => "1 argument".to_string(),
        (1, usize::MAX) => "at least 1 argument".to_string(),
        (least, usize::MAX) => format!("at least {least} arguments"),
        (least, most) if least == most => format!("{least} arguments"),
        (least, most) => format!("{least} to {most} arguments"),
    };
    Err(InputError::new(span, format!("`{name}` takes {wanted}, but is given {given}")))
}
