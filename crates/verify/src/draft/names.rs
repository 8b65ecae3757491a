//! Names for the populations that plain code leaves unnamed.

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_catalogue::Need;
use statproof_core::{ExprKind, Family, Name, Node, Pattern, Program, is_among};
use statproof_logic::term::Term;

use super::grouping::family;
use crate::context::Context;

/// Words in the text of a sample that say nothing about whose sample it is.
const PLUMBING: &str = "df data dat d np pd loc iloc values dropna to_numpy tolist astype array float col pl filter \
                        query select na omit as numeric self table";

#[derive(Default)]
pub struct Populations {
    by_source: FxHashMap<Term, String>,
    by_text: FxHashMap<String, String>,
    by_column: FxHashMap<String, String>,
    /// The declaration of each name.
    declared: FxHashMap<String, String>,
    /// How many numbered names have been tried for each stem.
    tried: FxHashMap<String, usize>,
}

impl Populations {
    /// `treated[gene]` is a sample of `Treated[gene]`.
    pub fn of(&mut self, context: &Context, source: Term, sample: &str, index: Option<&str>, needs: &[Need]) -> String {
        // In a loop the same text is the same population, whichever round was seen first.
        let known = if index.is_some() { self.by_text.get(sample) } else { self.by_source.get(&source) };
        if let Some(known) = known {
            return known.clone();
        }
        let name = self.fresh(context, stem(sample, index));
        let written = index.map_or_else(|| name.clone(), |index| format!("{name}[{index}]"));
        let family = match needs.contains(&Need::Bernoulli) {
            true => format!("Bernoulli({}_rate{})", name.to_lowercase(), &written[name.len()..]),
            false => "Unknown()".to_owned(),
        };
        self.declared.insert(name, format!("population {written} = {family}"));
        match index {
            Some(_) => self.by_text.insert(sample.to_owned(), written.clone()),
            None => self.by_source.insert(source, written.clone()),
        };
        written
    }

    /// A table of counts is a sample of two variables.
    pub fn of_table(&mut self, context: &Context, table: &str) -> String {
        let names = ["Rows", "Columns"].map(|side| self.fresh(context, stem(table, None) + side));
        self.declared.extend(names.iter().map(|name| (name.clone(), format!("population {name} = Unknown()"))));
        format!("({})", names.join(", "))
    }

    /// The groups of `df.score` are samples of `Score[level]`.
    pub fn of_groups(&mut self, context: &Context, column: &str, needs: &[Need]) -> String {
        if let Some(known) = self.by_column.get(column) {
            return known.clone();
        }
        let name = self.fresh(context, stem(column, None));
        self.declared.insert(name.clone(), format!("population {name}[level] = {}", family(&name, needs)));
        self.by_column.insert(column.to_owned(), name.clone());
        name
    }

    fn fresh(&mut self, context: &Context, stem: String) -> String {
        let program = context.file.program;
        let taken = context.file.taken_names.get_or_init(|| {
            variables(program, true).into_iter().chain(program.declarations.iter().map(|it| it.name.clone())).collect()
        });
        let is_free = |name: &String| {
            !self.declared.contains_key(name)
                && Family::ALL.iter().all(|family| family.name() != name)
                && !taken.contains(name.as_str())
        };
        let tried = self.tried.entry(stem.clone()).or_default();
        let mut candidates = std::iter::repeat_with(|| {
            *tried += 1;
            if *tried == 1 { stem.clone() } else { format!("{stem}_{tried}") }
        });
        candidates.find(is_free).expect("the candidates never end")
    }

    /// The declaration of each of these populations that the clause names.
    pub fn declarations_in(&self, clause: &str) -> Vec<String> {
        words(clause).filter_map(|word| self.declared.get(word)).cloned().collect()
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The last two telling words, each with a capital.
fn stem(sample: &str, index: Option<&str>) -> String {
    let is_telling = |word: &&str| Some(*word) != index && !is_among(PLUMBING, word);
    let telling: Vec<_> = words(sample).filter(is_telling).collect();
    let capitalised = |part: &str| {
        let mut letters = part.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let parts = telling[telling.len().saturating_sub(2)..].iter().flat_map(|word| word.split('_'));
    let stem: String = parts.map(capitalised).collect();
    if stem.starts_with(char::is_alphabetic) { stem } else { format!("Source{stem}") }
}

/// The names that the program reads, and if asked, those that it binds.
pub fn variables(program: &Program, bound_too: bool) -> FxHashSet<Name> {
    let mut names = FxHashSet::default();
    for top in &program.body {
        Node::Stmt(top).walk(&mut |node| {
            match node {
                Node::Expr(expr) if let ExprKind::Var(name) = &expr.kind => names.extend([name.clone()]),
                Node::Pattern(Pattern::Bind(name)) if bound_too => names.extend([name.clone()]),
                _ => {}
            }
            true
        });
    }
    names
}
