//! Matches the arguments of a call to a signature. Tests, library functions and the user's own all bind here.

use statproof_core::{Calls, Name, ParamKind};

/// What one parameter received.
#[derive(Clone, Debug)]
pub enum Bound<V> {
    Absent,
    One(V),
    /// The arguments collected by a rest parameter.
    Many(Vec<(Option<Name>, V)>),
}

/// Gives one entry for each parameter, or says which argument does not fit.
pub fn bind<V>(
    calls: Calls,
    params: &[(&str, ParamKind)],
    arguments: Vec<(Option<Name>, V)>,
) -> Result<Vec<Bound<V>>, String> {
    let is_rest = |kind| matches!(kind, ParamKind::Rest | ParamKind::NamedRest);
    let of_kind = |wanted| params.iter().position(|&(_, kind)| kind == wanted);
    let rest = of_kind(ParamKind::Rest);
    let named_rest = if calls == Calls::Loose { rest } else { of_kind(ParamKind::NamedRest) };
    let positional = rest.unwrap_or(params.len());

    let exact = |name: &str| params.iter().position(|&(param, kind)| param == name && !is_rest(kind));
    let mut targets: Vec<Option<usize>> = arguments.iter().map(|(name, _)| name.as_deref().and_then(exact)).collect();
    if calls == Calls::Loose {
        for (at, (name, _)) in arguments.iter().enumerate() {
            let (Some(name), None) = (name, targets[at]) else { continue };
            let mut partial =
                (0..positional).filter(|&i| params[i].0.starts_with(name.as_str()) && !targets.contains(&Some(i)));
            let first = partial.next();
            if partial.next().is_some() {
                return Err(format!("`{name}` matches more than one parameter"));
            }
            targets[at] = first;
        }
    }
    // A loose call fills the parameters that no name took; elsewhere a position and a name for the same one clash.
    let taken: Vec<usize> = targets.iter().flatten().copied().filter(|_| calls == Calls::Loose).collect();
    let mut free = (0..positional).filter(|i| params[*i].1 == ParamKind::Either && !taken.contains(i));

    let mut bound: Vec<Bound<V>> =
        params.iter().map(|&(_, kind)| if is_rest(kind) { Bound::Many(Vec::new()) } else { Bound::Absent }).collect();
    for ((name, value), target) in arguments.into_iter().zip(targets) {
        let target = match &name {
            Some(name) => target.or(named_rest).ok_or_else(|| format!("it has no parameter `{name}`"))?,
            None => free.next().or(rest).ok_or("it is given too many arguments")?,
        };
        match &mut bound[target] {
            Bound::Many(values) => values.push((name, value)),
            slot @ Bound::Absent => *slot = Bound::One(value),
            Bound::One(_) => return Err(format!("`{}` is given twice", params[target].0)),
        }
    }
    Ok(bound)
}
