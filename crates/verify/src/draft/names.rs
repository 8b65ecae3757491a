//! Names for the populations that plain code leaves unnamed.

use std::cell::{OnceCell, RefCell};

use rustc_hash::{FxHashMap, FxHashSet};
use statproof_catalogue::Need;
use statproof_core::{
    Expr, ExprKind, Family, Function, Name, Node, Pattern, Program, Span, Stmt, StmtKind, is_among, written_name,
};
use statproof_logic::term::Term;

use super::grouping::family;
use super::text::words;
use crate::context::Context;

/// Words in the text of a sample that say nothing about whose sample it is.
const PLUMBING: &str = "df data dat d np pd loc iloc values dropna to_numpy tolist astype array float col pl filter \
                        query select na omit as numeric self table factor subset with";

/// What the drafts of a file's units share.
#[derive(Default)]
pub struct FileNames {
    /// How often each name is read. A read that may be repeated counts twice.
    reads: OnceCell<FxHashMap<String, usize>>,
    taken: OnceCell<FxHashSet<Name>>,
    drafted: RefCell<FxHashSet<String>>,
    /// For each top-level statement, the last end up to it and the first start from it on. A front end may reorder them.
    reach: OnceCell<Vec<Span>>,
}

impl FileNames {
    /// The top-level statements among which are all those that hold the span.
    pub fn statements_near<'a>(&self, program: &'a Program, span: Span) -> &'a [Stmt] {
        let reach = self.reach.get_or_init(|| {
            let mut all: Vec<Span> = program.body.iter().map(|top| top.span).collect();
            (1..all.len()).for_each(|at| all[at].end = all[at].end.max(all[at - 1].end));
            (1..all.len()).rev().for_each(|at| all[at - 1].start = all[at - 1].start.min(all[at].start));
            all
        });
        let near = reach.partition_point(|it| it.end < span.end)..reach.partition_point(|it| it.start <= span.start);
        program.body.get(near).unwrap_or_default()
    }

    /// 0, 1, or more where the file may call a function several times.
    pub fn calls_of(&self, program: &Program, function: &Function) -> usize {
        let reads = self.reads.get_or_init(|| {
            let mut reads = FxHashMap::default();
            program.body.iter().for_each(|top| count_reads(Node::Stmt(top), 1, &mut reads));
            reads
        });
        let name = written_name(&function.name);
        let member = name.rsplit_once('.').filter(|_| !program.language.has_vectors()).map(|it| format!(".{}", it.1));
        reads.get(member.as_deref().unwrap_or(name)).copied().unwrap_or(0)
    }
}

fn count_reads(node: Node, weight: usize, reads: &mut FxHashMap<String, usize>) {
    let mut inner = weight;
    match node {
        Node::Expr(Expr { kind, .. }) => match kind {
            ExprKind::Var(name) => *reads.entry(written_name(name).to_owned()).or_default() += weight,
            ExprKind::Field(_, name) => *reads.entry(format!(".{name}")).or_default() += weight,
            ExprKind::Comprehension(_) => inner = 2,
            ExprKind::Function(function) if function.name.is_empty() => inner = 2,
            // A function that is handed to another may be called any number of times.
            ExprKind::Call(_, arguments) => {
                let handed = arguments.iter().filter(|it| matches!(it.value.kind, ExprKind::Var(_)));
                handed.for_each(|argument| count_reads(Node::Expr(&argument.value), 1, reads));
            }
            _ => {}
        },
        Node::Stmt(statement) if matches!(statement.kind, StmtKind::Loop(_)) => inner = 2,
        _ => {}
    }
    node.parts(&mut |part| count_reads(part, inner, reads));
}

#[derive(Default)]
pub struct Populations {
    by_source: FxHashMap<Term, String>,
    by_text: FxHashMap<String, String>,
    /// With all that the tests of these groups need.
    by_grouping: FxHashMap<Term, (String, Vec<Need>)>,
    /// The declaration of each name.
    declared: FxHashMap<String, String>,
    /// How many numbered names have been tried for each stem.
    tried: FxHashMap<String, usize>,
}

pub fn indexed(name: &str, index: &[String]) -> String {
    if index.is_empty() { name.to_owned() } else { format!("{name}[{}]", index.join(", ")) }
}

/// A declaration has one index, which stands for all of several.
fn declared_index(index: &[String]) -> String {
    match index {
        [] => String::new(),
        [only] => format!("[{only}]"),
        _ => "[level]".to_owned(),
    }
}

impl Populations {
    /// `treated[gene]` is a sample of `Treated[gene]`.
    pub fn of(&mut self, context: &Context, source: Term, sample: &str, index: &[String], needs: &[Need]) -> String {
        // In a loop the same text is the same population, whichever round was seen first.
        let key = indexed(sample, index);
        let known = if index.is_empty() { self.by_source.get(&source) } else { self.by_text.get(&key) };
        let name = known.cloned().unwrap_or_else(|| self.fresh(context, stem(sample, index)));
        let head = format!("population {name}{}", declared_index(index));
        if needs.contains(&Need::Bernoulli) {
            let rate = format!("{}_rate{}", name.to_lowercase(), declared_index(index));
            self.declared.insert(name.clone(), format!("{head} = Bernoulli({rate})"));
        }
        self.declared.entry(name.clone()).or_insert_with(|| format!("{head} = Unknown()"));
        if index.is_empty() {
            self.by_source.insert(source, name.clone())
        } else {
            self.by_text.insert(key, name.clone())
        };
        indexed(&name, index)
    }

    /// A table of counts is a sample of two variables.
    pub fn of_table(&mut self, context: &Context, source: Term, table: &str, index: &[String]) -> String {
        if let Some(known) = self.by_source.get(&source).filter(|known| known.contains(',') && index.is_empty()) {
            return known.clone();
        }
        let names = ["Rows", "Columns"].map(|side| self.fresh(context, stem(table, index) + side));
        let declaration = |name: &String| format!("population {name}{} = Unknown()", declared_index(index));
        self.declared.extend(names.iter().map(|name| (name.clone(), declaration(name))));
        let both = context.language().notation.tuple.join(&names.map(|name| indexed(&name, index)).join(", "));
        self.by_source.insert(source, both.clone());
        both
    }

    /// The groups of `df.score` are samples of `Score[level]`.
    pub fn of_groups(
        &mut self,
        context: &Context,
        groups: Term,
        [column, by]: [&str; 2],
        index: &[String],
        needs: &[Need],
    ) -> String {
        let known = self.by_grouping.remove(&groups);
        // The whole column may have its own population already.
        let short = stem(column, index);
        let stem = if self.declared.contains_key(&short) { format!("{short}By{}", stem(by, index)) } else { short };
        let (name, mut all) = known.unwrap_or_else(|| (self.fresh(context, stem), Vec::new()));
        all.extend(needs);
        self.declared.insert(name.clone(), format!("population {name}[level] = {}", family(&name, &all)));
        self.by_grouping.insert(groups, (name.clone(), all));
        name
    }

    fn fresh(&mut self, context: &Context, stem: String) -> String {
        let program = context.file.program;
        let taken = context.file.names.taken.get_or_init(|| {
            variables(program).into_iter().chain(program.declarations.iter().map(|it| it.name.clone())).collect()
        });
        let mut drafted = context.file.names.drafted.borrow_mut();
        let is_free = |name: &String| {
            !self.declared.contains_key(name)
                && Family::ALL.iter().all(|family| family.name() != name)
                && !taken.contains(name.as_str())
                && !drafted.contains(name)
        };
        let tried = self.tried.entry(stem.clone()).or_default();
        let mut candidates = std::iter::repeat_with(|| {
            *tried += 1;
            if *tried == 1 { stem.clone() } else { format!("{stem}_{tried}") }
        });
        let name = candidates.find(is_free).expect("the candidates never end");
        // Declarations hold for the whole file, but lists of assumptions are read unit by unit.
        drafted.extend(context.file.options.drafts.then(|| name.clone()));
        name
    }

    /// The declaration of each of these populations that the clause names.
    pub fn declarations_in(&self, clause: &str) -> Vec<String> {
        words(clause).filter_map(|word| self.declared.get(word)).cloned().collect()
    }
}

/// The last two telling words, each with a capital.
fn stem(sample: &str, index: &[String]) -> String {
    let is_telling = |word: &&str| index.iter().all(|name| name != word) && !is_among(PLUMBING, word);
    let telling: Vec<_> = words(sample).filter(is_telling).collect();
    let capitalised = |part: &str| {
        let mut letters = part.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    let parts = telling[telling.len().saturating_sub(2)..].iter().flat_map(|word| word.split('_'));
    let stem: String = parts.map(capitalised).collect();
    if stem.starts_with(char::is_alphabetic) { stem } else { format!("Source{stem}") }
}

/// The names that the program reads or binds.
fn variables(program: &Program) -> FxHashSet<Name> {
    let mut names = FxHashSet::default();
    for top in &program.body {
        Node::Stmt(top).walk(&mut |node| {
            match node {
                Node::Expr(expr) if let ExprKind::Var(name) = &expr.kind => names.extend([name.clone()]),
                Node::Pattern(Pattern::Bind(name)) => names.extend([name.clone()]),
                _ => {}
            }
            true
        });
    }
    names
}
