//! Numbers as R writes them, and the functions that format and print.

use super::{dots, is_list, vector};
use crate::fault::{Eval, Stop};
use crate::library::text::{formatted, scientific};
use crate::library::{Given, Native, native, not_for};
use crate::machine::Machine;
use crate::ops::each;
use crate::value::Value;

/// R's option `digits`.
const PRINTED_DIGITS: usize = 7;

pub(super) static NATIVES: &[Native] = &[
    native(&["r.format"], "x, *, digits=7, nsmall=0, scientific=NULL, big.mark='', trim=FALSE", format),
    native(&["r.formatC"], "x, *, digits=NULL, format='g'", |machine, given| {
        let kind = given[2].name()?;
        if !["f", "e", "g", "d"].contains(&kind.as_str()) {
            return Err(not_for(&given[2]));
        }
        machine.ledger.text_of(&given[0], false);
        each(&given[0], &mut |item| {
            Ok(Value::text(match item {
                _ if item.is_missing() => item.as_r_text(),
                Value::Int(_) if given[1].is_nothing() && given.is_default(2) => item.as_r_text(),
                _ if given[1].is_nothing() => formatted(item, &format!(".4{kind}")),
                _ => formatted(item, &format!(".{}{kind}", given[1].whole()?)),
            }))
        })
    }),
    native(&["r.format.pval"], "pv, digits=5, eps=NULL", format_pvalues),
];

/// How the numbers of one vector are all written.
#[derive(Clone, Copy)]
enum Layout {
    Fixed(usize),
    Scientific(usize),
}

impl Layout {
    /// The narrower of those that show each number to so many significant digits, without needless zeros.
    fn of(numbers: &[f64], digits: usize, is_scientific: Option<bool>) -> Self {
        let (mut whole, mut places, mut significant) = (1, 0, 1);
        for x in numbers.iter().filter(|x| x.is_finite()) {
            let text = format!("{:.*e}", digits.clamp(1, 22) - 1, x.abs());
            let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
            let exponent: i32 = exponent.parse().unwrap_or(0);
            let needed = mantissa.replace('.', "").trim_end_matches('0').len().max(1) as i32;
            (whole, places, significant) =
                (whole.max(exponent + 1), places.max(needed - exponent - 1), significant.max(needed));
        }
        let fixed_width = whole + places + i32::from(places > 0);
        match is_scientific.unwrap_or(fixed_width > significant + i32::from(significant > 1) + 4) {
            true => Self::Scientific(significant as usize - 1),
            false => Self::Fixed(places as usize),
        }
    }

    fn write(self, x: f64) -> String {
        match self {
            _ if x.is_nan() => "NA".into(),
            _ if x.is_infinite() => if x > 0.0 { "Inf" } else { "-Inf" }.into(),
            // Adding zero takes the sign off a negative one.
            Self::Fixed(places) => format!("{:.places$}", x + 0.0),
            Self::Scientific(places) => scientific(x, places),
        }
    }
}

/// A whole number is written out, since it may stand for one of R's integers.
pub(crate) fn number_text(x: f64, digits: usize) -> String {
    Layout::of(&[x], digits, (x.fract() == 0.0 && x.abs() < 1e15).then_some(false)).write(x)
}

fn with_thousands(text: &str, mark: &str) -> String {
    let start = usize::from(text.starts_with('-'));
    let end = text[start..].find(|it: char| !it.is_ascii_digit()).map_or(text.len(), |at| start + at);
    let mut marked = text.to_owned();
    (start + 1..end).rev().filter(|at| (end - at) % 3 == 0).for_each(|at| marked.insert_str(at, mark));
    marked
}

fn texts_for(given: &Value, texts: Vec<String>) -> Eval {
    let mut texts = texts.into_iter();
    each(given, &mut |_| Ok(Value::text(texts.next().unwrap_or_default())))
}

fn format(machine: &mut Machine, given: &Given) -> Eval {
    if is_list(&given[0]) || super::cells(&given[0]).is_some() {
        return Err(not_for(&given[0]));
    }
    machine.ledger.text_of(&given[0], false);
    let items = vector(&given[0]).values();
    let is_text = items.iter().any(|item| item.as_text().is_some());
    let texts: Vec<String> = if is_text || items.iter().any(|item| matches!(item, Value::Bool(_))) {
        items.iter().map(Value::as_r_text).collect()
    } else {
        let (numbers, mark) = (vector(&given[0]).reals()?, given[4].name()?);
        let is_scientific = match &given[3] {
            Value::Nothing => items.iter().all(|item| matches!(item, Value::Int(_))).then_some(false),
            Value::Bool(is_scientific) => Some(*is_scientific),
            penalty => return Err(not_for(penalty)),
        };
        let layout = match Layout::of(&numbers, given[1].whole()?.max(1) as usize, is_scientific) {
            Layout::Fixed(places) => Layout::Fixed(places.max(given[2].whole()?.clamp(0, 20) as usize)),
            scientific => scientific,
        };
        numbers.iter().map(|&x| with_thousands(&layout.write(x), &mark)).collect()
    };
    let width = texts.iter().map(|it| it.chars().count()).max().filter(|_| is_text || !given.flag("trim"));
    let width = width.unwrap_or(0).min(u16::MAX.into());
    let padded = |text: &String| if is_text { format!("{text:<width$}") } else { format!("{text:>width$}") };
    texts_for(&given[0], texts.iter().map(padded).collect())
}

/// Those below 0.001 are laid out apart from the others, and those below `eps` are only said to be.
fn format_pvalues(machine: &mut Machine, given: &Given) -> Eval {
    machine.ledger.text_of(&given[0], false);
    let (pvalues, digits) = (vector(&given[0]).reals()?, given[1].whole()?.clamp(1, 22) as usize);
    let least = if given[2].is_nothing() { f64::EPSILON } else { given[2].real()? };
    let is_fixed = |p: f64| p == 0.0 || p.log10().floor() >= if digits > 1 { -4.0 } else { -3.0 };
    let shown: Vec<f64> = pvalues.iter().copied().filter(|&p| p >= least).collect();
    let layouts = [false, true].map(|kind| {
        Layout::of(&shown.iter().copied().filter(|&p| is_fixed(p) == kind).collect::<Vec<_>>(), digits, None)
    });
    let write = |p: f64| layouts[usize::from(is_fixed(p))].write(p);
    let mut bound_digits = digits.saturating_sub(2).max(1);
    let is_spaced = match shown.iter().map(|&p| write(p).len()).max() {
        Some(width) => {
            if bound_digits > 1 && bound_digits + 6 > width {
                bound_digits = width.saturating_sub(7).max(1);
            }
            bound_digits > 1 || width > 6
        }
        None => bound_digits > 1,
    };
    let bound = format!("<{}{}", if is_spaced { " " } else { "" }, number_text(least, bound_digits));
    texts_for(&given[0], pvalues.iter().map(|&p| if p < least { bound.clone() } else { write(p) }).collect())
}

impl Machine<'_> {
    /// R's `cat`, which ends no line by itself.
    pub(in crate::library) fn concatenate_and_print(&mut self, given: &Given) -> Eval {
        let mut words = Vec::new();
        for (_, part) in dots(given, &["sep", "file", "fill", "append"]) {
            self.ledger.text_of(&part, false);
            let items = match &part {
                Value::Table(table) => table.columns.borrow().iter().flat_map(|it| it.1.values()).collect(),
                _ => super::factors::codes(&vector(&part)),
            };
            words.extend(items.iter().map(|item| match item.sole_item().as_ref().unwrap_or(item) {
                Value::Real(x) | Value::PValue(x, _) => number_text(*x, PRINTED_DIGITS),
                other => other.as_r_text(),
            }));
        }
        let separator = match given.named("sep") {
            Value::Nothing => " ".into(),
            separator => separator.name().map_err(|_| Stop::unsupported("it is given several separators"))?,
        };
        let ends_line = given.flag("fill") || separator.ends_with('\n') && !words.is_empty();
        self.ledger.write(&(words.join(&separator) + if ends_line { "\n" } else { "" }));
        Ok(Value::Nothing)
    }
}
