//! Smaller values to try in place of a counterexample. Each is strictly simpler, so shrinking ends.

use statproof_core::SequenceKind;

use crate::value::Datum;

pub(super) fn magnitude(value: &Datum) -> f64 {
    match value {
        Datum::Int(n) => n.to_f64(),
        Datum::Real(x) => *x,
        _ => 0.0,
    }
}

pub(super) fn smaller_arguments(arguments: &[Option<Datum>]) -> Vec<Vec<Option<Datum>>> {
    let whole = Datum::Sequence(SequenceKind::Tuple, arguments.iter().flatten().cloned().collect());
    let mut candidates = shortened_together(&whole);
    candidates.extend(smaller(&whole));
    // Equal numbers often have to stay equal, as in a list with a duplicate.
    let mut numbers = Vec::new();
    replaced(&whole, &mut |number| {
        numbers.extend((!numbers.contains(number)).then(|| number.clone()));
        number.clone()
    });
    for number in &numbers {
        for simpler in smaller(number) {
            candidates.push(replaced(&whole, &mut |it| if it == number { simpler.clone() } else { it.clone() }));
        }
    }
    let spread = |candidate: Datum| {
        let mut values = parts(&candidate).into_iter();
        arguments.iter().map(|argument| argument.as_ref().and_then(|_| values.next())).collect()
    };
    candidates.into_iter().map(spread).collect()
}

/// The same position taken from every list, for lists that have to be equally long.
fn shortened_together(arguments: &Datum) -> Vec<Datum> {
    let without = |value: &Datum, at: usize| match value {
        Datum::Sequence(kind, items) if *kind != SequenceKind::Tuple && at < items.len() => {
            Datum::Sequence(*kind, [&items[..at], &items[at + 1..]].concat())
        }
        other => other.clone(),
    };
    let values = parts(arguments);
    let longest = values.iter().map(|value| parts(value).len()).max().unwrap_or(0);
    let shortened =
        (0..longest).map(|at| with_parts(arguments, values.iter().map(|value| without(value, at)).collect()));
    shortened.filter(|shorter| shorter != arguments).collect()
}

fn parts(value: &Datum) -> Vec<Datum> {
    match value {
        Datum::Sequence(_, items) | Datum::Construct(_, items) => items.clone(),
        Datum::Record(fields) => fields.iter().map(|(_, field)| field.clone()).collect(),
        _ => Vec::new(),
    }
}

fn with_parts(value: &Datum, parts: Vec<Datum>) -> Datum {
    match value {
        Datum::Sequence(SequenceKind::Set, _) if (1..parts.len()).any(|at| parts[..at].contains(&parts[at])) => {
            value.clone()
        }
        Datum::Sequence(kind, _) => Datum::Sequence(*kind, parts),
        Datum::Construct(name, _) => Datum::Construct(name.clone(), parts),
        Datum::Record(fields) => Datum::Record(fields.iter().map(|(name, _)| name.clone()).zip(parts).collect()),
        other => other.clone(),
    }
}

fn replaced(value: &Datum, replace: &mut dyn FnMut(&Datum) -> Datum) -> Datum {
    match value {
        Datum::Int(_) | Datum::Real(_) => replace(value),
        _ => with_parts(value, parts(value).iter().map(|part| replaced(part, replace)).collect()),
    }
}

fn smaller(value: &Datum) -> Vec<Datum> {
    let items = parts(value);
    let mut found = match value {
        Datum::Bool(true) => vec![Datum::Bool(false)],
        Datum::Int(n) => n.to_i64().map_or(Vec::new(), |n| nearer_zero(n).into_iter().map(Datum::int).collect()),
        Datum::Real(x) if x.fract() == 0.0 => {
            nearer_zero(*x as i64).into_iter().map(|n| Datum::Real(n as f64)).collect()
        }
        Datum::Real(x) => [0.0, x.trunc(), x.ceil(), (x * 2.0).round() / 2.0].map(Datum::Real).into(),
        Datum::Text(text) => text
            .char_indices()
            .map(|(at, letter)| Datum::Text([&text[..at], &text[at + letter.len_utf8()..]].concat()))
            .collect(),
        Datum::Mapping(entries) => {
            (0..entries.len()).map(|at| Datum::Mapping([&entries[..at], &entries[at + 1..]].concat())).collect()
        }
        Datum::Sequence(kind, _) if *kind != SequenceKind::Tuple => {
            let cuts = [items.len(), items.len() / 2, 1].into_iter().filter(|&cut| cut > 0);
            let starts = cuts.flat_map(|cut| (0..items.len()).step_by(cut).map(move |start| (start, start + cut)));
            starts
                .map(|(start, end)| Datum::Sequence(*kind, [&items[..start], &items[end.min(items.len())..]].concat()))
                .collect()
        }
        // A subtree of the same constructor is surely of the same type.
        Datum::Construct(name, _) => {
            items.iter().filter(|item| matches!(item, Datum::Construct(inner, _) if inner == name)).cloned().collect()
        }
        _ => Vec::new(),
    };
    for (at, item) in items.iter().enumerate() {
        found.extend(
            smaller(item)
                .into_iter()
                .map(|simpler| with_parts(value, [&items[..at], &[simpler], &items[at + 1..]].concat())),
        );
    }
    found.retain(|candidate| candidate != value);
    found
}

/// Zero, the positive twin, then ever shorter steps towards zero.
fn nearer_zero(n: i64) -> Vec<i64> {
    let steps = std::iter::successors(Some(n), |step| Some(step / 2).filter(|step| *step != 0));
    steps.map(|step| n - step).chain((n < 0).then(|| n.saturating_neg())).filter(|&nearer| nearer != n).collect()
}
