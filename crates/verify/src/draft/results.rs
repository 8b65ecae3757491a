//! How a clause reaches the p-values in what a call returns.

use statproof_catalogue::{Control, Part, Procedure, Shape};
use statproof_core::{ExprKind, Pattern, StmtKind, written_name};
use statproof_logic::term::{Contents, Head, Sort, Term, Terms};

use super::site::Site;
use super::text::{is_name, operand, quote};
use crate::context::File;

/// Values are searched for p-values to this depth.
const MAX_DEPTH: usize = 3;

/// The way from a result to p-values in it.
#[derive(Clone)]
pub struct Access {
    /// What to write after the result. Any will do, and the first is preferred.
    pub suffixes: Vec<String>,
    /// Their position where the result is unpacked, and what to write after that item.
    pub item: Option<(usize, String)>,
    pub is_list: bool,
}

/// P-values in the result of one of the program's functions.
pub struct Place {
    pub access: Access,
    pub value: Term,
}

impl Access {
    pub fn whole() -> Self {
        Self { suffixes: vec![String::new()], item: None, is_list: false }
    }

    /// That of a library function, called by this name.
    pub fn of_shape(file: &File, shape: Shape, name: &str) -> Option<Self> {
        let holds_p =
            |part: &Part| matches!(part, Part::PValue | Part::PValueMatrix | Part::PValueTable | Part::PValueColumn);
        let field = shape.fields.iter().find(|field| holds_p(&field.1));
        let item = shape.items.iter().position(holds_p);
        let is_list = field.map(|field| field.1).or(item.map(|at| shape.items[at]))? != Part::PValue;
        let only = |suffix: &str, is_list| Some(Self { suffixes: vec![suffix.to_owned()], item: None, is_list });
        match field.map(|field| field.0) {
            // R's ANOVA tables end with a row for the residuals, and its summaries hold one table for each stratum.
            Some("Pr(>F)") if name == "summary" => only("[[1]][[\"Pr(>F)\"]][1]", false),
            Some("Pr(>F)") => only("[[\"Pr(>F)\"]][1]", false),
            Some("p adj") => only("[[1]][, \"p adj\"]", true),
            Some("pvalues") if name == "summary" => only("$test$pvalues", true),
            None if shape.items.len() == 1 => only("", is_list),
            _ => {
                let fields = shape.fields.iter().filter(|field| holds_p(&field.1));
                let by_name = fields.map(|field| member(file, field.0, field.1 == Part::PValueColumn));
                let by_position = item.map(|at| position(file, at));
                Some(Self {
                    suffixes: by_name.chain(by_position).collect(),
                    item: item.map(|at| (at, String::new())),
                    is_list,
                })
            }
        }
    }

    /// The variable to which the statement of a call gives the p-values, or the way to them from that variable.
    pub fn held_at(&self, file: &File, site: &Site) -> Option<String> {
        let StmtKind::Assign(target, value) = &site.statement?.kind else { return None };
        (value.span.start == site.call.start && site.generators.is_empty()).then_some(())?;
        let name = |pattern: &Pattern| match pattern {
            Pattern::Bind(name) if is_name(written_name(name)) => Some(written_name(name).to_owned()),
            Pattern::Place(place)
                if matches!(place.kind, ExprKind::Index(..) | ExprKind::Field(..)) && self.is_list =>
            {
                Some(quote(file, place.span))
            }
            _ => None,
        };
        let picked =
            quote(file, statproof_core::Span { start: site.call.end, end: value.span.end }).replace('\'', "\"");
        match (target, &self.item) {
            (Pattern::Sequence(parts), Some((at, rest))) if picked.is_empty() => {
                let is_counted = !parts.iter().take(*at).any(|part| matches!(part, Pattern::Rest(_)));
                Some(name(parts.get(*at).filter(|_| is_counted)?)? + rest)
            }
            _ => {
                let is_whole_step = |rest: &&str| picked.is_empty() || rest.is_empty() || rest.starts_with('[');
                Some(
                    name(target)?
                        + self.suffixes.iter().filter_map(|it| it.strip_prefix(&picked)).find(is_whole_step)?,
                )
            }
        }
    }

    /// Whether the code takes another part of the result, such as the statistic, and lets the p-value go.
    pub fn is_passed_over(&self, file: &File, site: &Site) -> bool {
        let after = file.source.get(site.call.end as usize..).unwrap_or_default();
        let is_unpacked = site.statement.is_some_and(
            |it| matches!(&it.kind, StmtKind::Assign(Pattern::Sequence(_), value) if value.span == site.call),
        );
        let picked = after.split(['\n', ' ', ')', ',']).next().unwrap_or_default().replace('\'', "\"");
        let may_be_p = self.is_list
            || self.suffixes.iter().any(|suffix| picked.starts_with(suffix) || suffix.starts_with("[[1]]"))
            || ["p.v", "pval", "Pr(", "[-1]"].iter().any(|mark| picked.contains(mark));
        is_unpacked && self.held_at(file, site).is_none() && !self.is_list
            || after.starts_with(['.', '$', '[']) && !may_be_p
    }

    /// The call again. A clause runs nothing, so this is the same test and no second one.
    pub fn repeated_at(&self, file: &File, site: &Site) -> String {
        let call = quote(file, site.call);
        if self.suffixes[0].is_empty() { call } else { operand(call) + &self.suffixes[0] }
    }

    pub fn at(&self, file: &File, site: &Site) -> String {
        self.held_at(file, site).unwrap_or_else(|| self.repeated_at(file, site))
    }
}

fn position(file: &File, at: usize) -> String {
    if file.program.language.has_vectors() { format!("[[{}]]", at + 1) } else { format!("[{at}]") }
}

fn member(file: &File, name: &str, is_key: bool) -> String {
    let language = file.program.language;
    match (is_name(name), language.has_vectors()) {
        (false, true) => format!("[[{name:?}]]"),
        (_, false) if is_key => format!("[{name:?}]"),
        _ => format!("{}{name}", language.notation.member),
    }
}

/// The p-values in a value, alone or as lists that belong together.
pub fn places(file: &File, value: Term) -> Vec<Place> {
    let mut found = Vec::new();
    search(file, value, String::new(), None, MAX_DEPTH, &mut found);
    found
}

fn search(
    file: &File,
    value: Term,
    suffix: String,
    item: Option<(usize, usize)>,
    depth: usize,
    found: &mut Vec<Place>,
) {
    let t = file.t;
    if !is_of_p_values(t, value)
        && *t.head(value) != Head::Mapping
        && t.pieces(value).is_none()
        && !matches!(t.head(value), Head::Record { .. })
        || !t.has(value, Contents::TEST)
        || found.iter().any(|place| place.value == value)
    {
        return;
    }
    let is_list = t.pieces(value).is_some_and(|all| {
        all.iter().all(|piece| is_of_p_values(t, piece.value))
            && all.iter().any(|piece| !matches!(t.head(piece.value), Head::PValue(..)) || !piece.positions.is_empty())
    });
    if is_list || is_of_p_values(t, value) {
        let item = item.map(|(at, length)| (at, suffix[length..].to_owned()));
        return found.push(Place { access: Access { suffixes: vec![suffix], item, is_list }, value });
    }
    let parts: Vec<(String, Option<usize>, Term)> = match t.view(value) {
        (Head::Record { names, positional }, fields) => {
            let step =
                |at: usize| if names[at].is_empty() { position(file, at) } else { member(file, &names[at], false) };
            fields.iter().enumerate().map(|(at, &field)| (step(at), (at < *positional).then_some(at), field)).collect()
        }
        (Head::Mapping, entries) => {
            entries.chunks(2).filter_map(|it| Some((member(file, t.as_text(it[0])?, true), None, it[1]))).collect()
        }
        _ => t
            .items(value)
            .unwrap_or_default()
            .iter()
            .enumerate()
            .map(|(at, &it)| (position(file, at), Some(at), it))
            .collect(),
    };
    for (step, at, part) in parts.into_iter().filter(|_| depth > 0) {
        let item = if suffix.is_empty() { at.map(|at| (at, step.len())) } else { item };
        search(file, part, format!("{suffix}{step}"), item, depth - 1, found);
    }
}

/// Whether a number is a p-value, or is computed from p-values.
pub fn is_of_p_values(t: &Terms, value: Term) -> bool {
    match t.view(value) {
        (Head::PValue(..) | Head::Adjusted(_) | Head::Combined(_), _) => true,
        (Head::Sum(_) | Head::Product | Head::Least | Head::Greatest | Head::Power, parts) => {
            parts.iter().any(|&part| is_of_p_values(t, part))
        }
        (Head::Fold(_), &[list]) if t.sort(value) != Sort::Bool => {
            t.pieces(list).is_some_and(|all| all.iter().any(|piece| is_of_p_values(t, piece.value)))
        }
        (Head::If, [_, branches @ ..]) => branches.iter().any(|&branch| is_of_p_values(t, branch)),
        _ => false,
    }
}

/// The items of a list, or else the value alone.
pub fn items_of(t: &Terms, value: Term) -> Vec<Term> {
    t.pieces(value).map_or(vec![value], |all| all.iter().map(|item| item.value).collect())
}

/// The procedure that adjusted these p-values.
pub fn procedure_behind(t: &Terms, value: Term) -> Option<&'static Procedure> {
    let first = t.pieces(value).and_then(|all| Some(all.first()?.value)).unwrap_or(value);
    if let Head::Adjusted(procedure) = t.head(first) { Some(procedure) } else { None }
}

/// The word for what a list of p-values controls.
pub fn promise(procedure: Option<&Procedure>) -> &'static str {
    if procedure.is_some_and(|it| it.controls == Control::FalseDiscovery) { "fdr" } else { "familywise" }
}
