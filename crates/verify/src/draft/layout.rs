//! How the source writes the samples of a test: one by one, as a column with its labels, or as a list.

use statproof_catalogue::{Bound, Slot, Spelling, Test, bind};
use statproof_core::{Argument, Expr, ExprKind, Node, Span, is_among};

use super::site::Site;
use super::syntax::{definition, spellings, visit_around};
use super::text::{is_name, operand, quote, words};
use crate::context::File;

const MODELS: &str = "lm aov glm ols";

pub enum Layout {
    Samples(Vec<String>),
    /// The values, and the labels that split them.
    Groups([String; 2]),
    /// A list of samples that is spread.
    List(String),
}

impl Layout {
    pub fn texts(&self) -> Vec<&str> {
        match self {
            Self::Samples(all) => all.iter().map(String::as_str).collect(),
            Self::Groups(both) => both.iter().map(String::as_str).collect(),
            Self::List(list) => vec![list],
        }
    }
}

/// With the call at which the text has that meaning. For a test of a model or of a table, that is the call that made it.
pub fn written<'a>(file: &File<'a>, site: &Site<'a>, test: &Test, callee: &str) -> Option<(Layout, Site<'a>)> {
    let arguments = site.arguments?;
    if let Some(made) = file.options.drafts.then(|| maker(file, site)).flatten() {
        return Some((Layout::Groups(formula(file, &made)?), made));
    }
    let layout = spellings(file, test, callee).find_map(|spelling| of_spelling(file, arguments, spelling))?;
    (!site.is_masked || !file.options.drafts).then(|| (layout, site.clone()))
}

/// The two variables that the call's table of counts crosses.
pub fn crossed<'a>(file: &File<'a>, site: &Site<'a>) -> Option<(Layout, Site<'a>)> {
    let table = definition(file.program, site.first_argument()?);
    let made = Site::at(file, table.span);
    let (Some("table" | "crosstab"), Some([rows, columns])) = (made.callee_name(), made.arguments) else { return None };
    let sides = [rows, columns].map(|side| quote(file, side.value.span));
    (!made.is_masked).then(|| (Layout::Samples(sides.to_vec()), made))
}

pub fn is_formula(argument: &Expr) -> bool {
    matches!(argument.kind, ExprKind::Formula(Some(_), _))
}

/// The call with a formula: this one, or one that made the model which it is given.
fn maker<'a>(file: &File<'a>, site: &Site<'a>) -> Option<Site<'a>> {
    let own = site.arguments?.iter().map(|argument| &argument.value).find(|value| is_formula(value));
    let wanted = own.map(|it| it.span).or_else(|| Some(fitting(file, site.first_argument()?, &is_formula)?.1))?;
    let mut call = None;
    visit_around(file, wanted, &mut |node| {
        if let Node::Expr(Expr { span, kind: ExprKind::Call(_, arguments) }) = node
            && arguments.iter().any(|argument| argument.value.span == wanted)
        {
            call = Some(*span);
        }
    });
    Some(Site::at(file, call?))
}

/// The name of the function that fitted a model, and the wanted argument of that call.
pub fn fitting<'a>(file: &File<'a>, model: &'a Expr, is_wanted: &dyn Fn(&Expr) -> bool) -> Option<(&'a str, Span)> {
    // The front end may have rewritten the call, so its name is read from the source.
    let made = definition(file.program, model);
    let name = words(made.span.text(file.source).split('(').next()?).last().filter(|name| is_among(MODELS, name))?;
    let mut found = None;
    Node::Expr(made).walk(&mut |node| {
        found = found.or(if let Node::Expr(part) = node { is_wanted(part).then_some(part.span) } else { None });
        found.is_none()
    });
    Some((name, found?))
}

/// The sides of `response ~ groups`, as they are written outside the call.
fn formula(file: &File, call: &Site) -> Option<[String; 2]> {
    let (formula, others): (Vec<_>, Vec<_>) = call.arguments?.iter().partition(|it| is_formula(&it.value));
    let ExprKind::Formula(Some(response), groups) = &formula.first()?.value.kind else { return None };
    let others: Vec<_> =
        others.into_iter().filter(|it| !matches!(it.value.kind, ExprKind::Nothing | ExprKind::Text(_))).collect();
    // A table that the front end has built has no text.
    others.iter().all(|it| it.value.span != call.call).then_some(())?;
    let named = |name: Option<&str>| {
        let given = others.iter().find(|it| it.name.as_deref() == name);
        given.map(|it| quote(file, it.value.span))
    };
    let table = match (named(Some("data")).or_else(|| named(None)), named(Some("subset"))) {
        (Some(table), Some(rows)) => Some(format!("subset({table}, {rows})")),
        (None, Some(_)) => return None,
        (table, None) => table,
    };
    let sides = [response, groups].map(|side| quote(file, side.span));
    let is_plain = !call.is_masked && !sides[1].contains(['|', '+', '*', ':']) || sides[1].contains("::");
    let is_of_a_pipe = table.as_ref().is_some_and(|table| table == "." || table.contains("group_by"));
    (is_plain && !is_of_a_pipe).then(|| {
        sides.map(|side| match &table {
            Some(table) if is_name(&side) || side.starts_with('`') => format!("{}${side}", operand(table.clone())),
            Some(table) if !side.contains(['$', '[']) => format!("with({table}, {side})"),
            _ => side,
        })
    })
}

fn of_spelling(file: &File, arguments: &[Argument], spelling: &Spelling) -> Option<Layout> {
    let signature: Vec<_> = spelling.params.iter().map(|param| (param.name, param.kind)).collect();
    let given = arguments.iter().map(|argument| (argument.name.clone(), &argument.value)).collect();
    let (mut samples, mut control, mut groups): (Vec<&Expr>, _, _) = (Vec::new(), None, None);
    for (param, bound) in spelling.params.iter().zip(bind(file.program.language.calls, &signature, given).ok()?) {
        match (param.slot, bound) {
            (Slot::Sample, Bound::One(sample)) => samples.push(sample),
            (Slot::Sample | Slot::Samples, Bound::Many(all)) => samples.extend(all.into_iter().map(|named| named.1)),
            (Slot::Control, Bound::One(sample)) => control = Some(sample),
            (Slot::Groups, Bound::One(labels)) => groups = Some(labels),
            (Slot::Formula | Slot::Blocks | Slot::Data, Bound::One(_)) => return None,
            _ => {}
        }
    }
    samples.extend(control);
    let is_hidden = |sample: &&Expr| match sample.kind {
        ExprKind::Spread(_) | ExprKind::Formula(..) => true,
        ExprKind::Within(..) => file.options.drafts,
        _ => false,
    };
    match (&samples[..], groups) {
        ([Expr { kind: ExprKind::Spread(list), .. }], None) => Some(Layout::List(quote(file, list.span))),
        _ if samples.iter().any(is_hidden) => None,
        (&[values], Some(labels)) => Some(Layout::Groups([values, labels].map(|it| quote(file, it.span)))),
        (_, Some(_)) => None,
        _ => Some(Layout::Samples(samples.iter().map(|sample| quote(file, sample.span)).collect())),
    }
}
