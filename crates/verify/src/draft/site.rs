//! The call of a test, as it stands in the source.

use statproof_core::{
    Argument, Expr, ExprKind, Function, LoopHead, Node, Pattern, Span, Stmt, StmtKind, is_among, written_name,
};

use super::syntax::{assigns, is_made_up, names, visit_around};
use super::text::{called_name, for_each, is_name, operand, quote, says};
use crate::context::{Context, File};

/// Numbers the rounds of a comprehension that goes through the samples themselves.
pub const POSITION: &str = "nth";
/// Names in their arguments are columns.
const VERBS: &str = "summarise summarize reframe mutate transmute transform filter within";

#[derive(Clone, Default)]
pub struct Site<'a> {
    pub call: Span,
    pub callee: Option<&'a Expr>,
    pub arguments: Option<&'a [Argument]>,
    /// The innermost named function around it.
    pub function: Option<Span>,
    /// The innermost statement that a comment can stand beside.
    pub statement: Option<&'a Stmt>,
    /// Whether the names in the call mean the same in a comment beside that statement.
    pub has_room: bool,
    /// Whether a clause after that statement is still reached, as one after the value of an R function is.
    pub may_end_a_body: bool,
    /// The innermost loop, `try` or anonymous function around it.
    pub block: Option<Span>,
    /// The `for` clauses of the comprehensions around it. A comment beside its statement must repeat them.
    pub generators: Vec<(Vec<&'a str>, Span)>,
    /// The variables of each loop around it, the outermost first, with the loop.
    loops: Vec<(Vec<&'a str>, Option<&'a Stmt>)>,
    /// The innermost loop, and what it goes through.
    innermost: Option<(Span, Span)>,
    /// Whether a clause beside it stands in an anonymous function.
    pub is_in_lambda: bool,
    /// Whether its names are looked up in a table.
    pub is_masked: bool,
    /// Whether that is by a verb around it, so that the call cannot be repeated alone.
    pub is_in_verb: bool,
}

impl<'a> Site<'a> {
    pub fn at(file: &File<'a>, call: Span) -> Self {
        let mut site = Self { call, has_room: true, ..Self::default() };
        let mut mapped = None;
        let is_verb =
            |expr: &Expr| file.program.language.has_vectors() && is_among(VERBS, called_name(file, expr.span));
        visit_around(file, call, &mut |node| match node {
            Node::Stmt(statement) => site.enter_statement(file, statement),
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Call(callee, arguments) if expr.span == call => {
                    (site.callee, site.arguments) = (Some(&**callee), Some(&arguments[..]));
                }
                _ if expr.span != call && !site.is_in_verb && is_verb(expr) => {
                    (site.is_masked, site.is_in_verb) = (true, true)
                }
                ExprKind::Function(function) => site.enter_function(file, function, mapped.take()),
                ExprKind::Within(..) => site.is_masked = true,
                // R's `sapply` and the like: the function inside has the name for the items.
                ExprKind::Comprehension(listing)
                    if file.program.language.has_vectors()
                        && listing.generators.iter().any(|it| is_made_up(&it.pattern)) =>
                {
                    mapped = listing.generators.first().map(|only| only.over.span).filter(|over| !over.contains(call));
                }
                ExprKind::Comprehension(listing) => {
                    for generator in listing.generators.iter().take_while(|next| !next.over.span.contains(call)) {
                        site.loops.push((names(&generator.pattern), None));
                        site.generators.push((names(&generator.pattern), generator.over.span));
                    }
                }
                _ => {}
            },
            Node::Pattern(_) => {}
        });
        site
    }

    fn enter_statement(&mut self, file: &File, statement: &'a Stmt) {
        let before = file.source.get(..statement.span.start as usize).unwrap_or_default().trim_end_matches([' ', '\t']);
        let is_written = !matches!(&statement.kind, StmtKind::Assign(target, _) if is_made_up(target));
        if is_written
            && self.generators.is_empty()
            && self.has_room
            && (before.is_empty() || before.ends_with(['\n', '\r']) || self.statement.is_none())
        {
            self.statement = Some(statement);
            self.may_end_a_body =
                file.program.language.has_vectors() && !statement.span.text(file.source).starts_with("return");
        }
        match &statement.kind {
            StmtKind::Loop(repeat) if !matches!(&repeat.head, LoopHead::For(_, over) if over.span.contains(self.call)) =>
            {
                self.block = Some(statement.span);
                if let LoopHead::For(pattern, over) = &repeat.head {
                    self.innermost = Some((statement.span, over.span));
                    self.loops.push((names(pattern), Some(statement)));
                }
            }
            StmtKind::Try(_) => self.block = Some(statement.span),
            _ => {}
        }
    }

    /// An anonymous function is a loop where it has lines of its own, and otherwise a comprehension.
    fn enter_function(&mut self, file: &File, function: &'a Function, mapped: Option<Span>) {
        if !function.name.is_empty() {
            *self = Self { call: self.call, function: Some(function.span), has_room: true, ..Self::default() };
            return;
        }
        let params: Vec<&str> = function.params.iter().map(|param| written_name(&param.name)).collect();
        let head = Span { start: function.span.start, end: self.call.start }.text(file.source);
        let has_lines = head.split_once('{').is_some_and(|(_, body)| body.contains('\n'));
        self.loops.push((params.clone(), None));
        match mapped {
            _ if has_lines => {
                (self.block, self.is_in_lambda) = (Some(function.span), true);
                self.innermost = mapped.map(|over| (function.span, over));
            }
            Some(over) if params.len() == 1 => self.generators.push((params, over)),
            _ => self.has_room = false,
        }
    }

    /// The first argument as it is written, whatever the front end has wrapped it in.
    pub fn first_argument(&self) -> Option<&'a Expr> {
        let mut found = None;
        for argument in self.arguments? {
            Node::Expr(&argument.value).walk(&mut |node| {
                found = found.or(if let Node::Expr(part) = *node {
                    (part.span != self.call).then_some(part)
                } else {
                    None
                });
                found.is_none()
            });
        }
        found
    }

    pub fn callee_name(&self) -> Option<&'a str> {
        statproof_catalogue::callee_name(self.callee?).map(written_name)
    }

    pub fn written_name(&self, file: &File<'a>) -> &'a str {
        called_name(file, self.call)
    }

    /// The table that the statement keeps, and its new column, where the call gives that column.
    pub fn column(&self, file: &File) -> Option<(&'a str, String)> {
        let StmtKind::Assign(Pattern::Bind(table), _) = &self.statement.filter(|_| self.is_in_verb)?.kind else {
            return None;
        };
        let before = file.source.get(..self.call.start as usize)?.trim_end().strip_suffix('=')?.trim_end();
        let name = before.rsplit(['(', ',', ' ', '\n']).next().filter(|name| is_name(name))?;
        Some((written_name(table), name.to_owned()))
    }

    pub fn depth(&self) -> usize {
        self.loops.len()
    }

    /// The place above the innermost loop, with that loop as a comprehension. Only where its one variable holds the
    /// samples, and they use nothing else that it assigns.
    pub fn hoisted(&self, samples: &[&str]) -> Option<Self> {
        let ((names, _), (whole, over)) = (self.loops.last()?, self.innermost?);
        let &[item] = &names[..] else { return None };
        let is_local = |word: &str| {
            word != item && self.loops.last().is_some_and(|it| it.1.is_some_and(|body| assigns(body, word)))
        };
        let is_plain = samples.iter().all(|text| !super::text::words(text).any(is_local));
        (self.generators.is_empty() && is_plain && samples.iter().any(|text| holds_data(text, item))).then(|| Self {
            call: whole,
            block: None,
            generators: vec![(names.clone(), over)],
            ..self.clone()
        })
    }

    /// The loop variables that tell this sample's population from those of other rounds.
    pub fn index_for(&self, sample: &str, is_repeated: bool) -> Vec<&'a str> {
        let is_said = |names: &[&str]| names.iter().any(|name| says(sample, name));
        let says_any = self.loops.iter().any(|(names, _)| is_said(names));
        let index = |(names, _): &(Vec<&'a str>, _)| {
            let usable = || names.iter().copied().filter(|name| *name != "_" && !holds_data(sample, name));
            let said: Vec<&str> = usable().filter(|name| says(sample, name)).collect();
            let is_listed = self.generators.iter().any(|generator| generator.0 == *names);
            match said.is_empty() {
                false => said,
                true if says_any && is_said(names) => {
                    usable().take(1).chain(is_listed.then_some(POSITION)).take(1).collect()
                }
                true => usable().filter(|_| is_repeated && !says_any).collect(),
            }
        };
        self.loops.iter().flat_map(index).collect()
    }

    /// Whether a loop around the call gives this variable a value.
    pub fn assigns_in_loop(&self, name: &str) -> bool {
        self.loops.iter().any(|it| it.1.is_none_or(|whole| assigns(whole, name)))
    }

    /// A clause about the call, for each round of the comprehensions around it.
    pub fn in_each_round(&self, context: &Context, clause: String) -> String {
        let says = |name: &str| says(&clause, name);
        if self.generators.is_empty()
            || !self.generators.iter().any(|generator| generator.0.iter().any(|name| says(name))) && !says(POSITION)
        {
            return clause;
        }
        if context.language().has_vectors() {
            return self.generators.iter().rev().fold(clause, |clause, (names, over)| {
                let (item, over) = (names.join(", "), quote(context.file, *over));
                match super::text::says(&clause, POSITION) {
                    true => {
                        let clause = format!("(function({item}) {clause})({}[[{POSITION}]])", operand(over.clone()));
                        for_each(context.file, &clause, POSITION, &format!("seq_along({over})"))
                    }
                    false => for_each(context.file, &clause, &item, &over),
                }
            });
        }
        let generator = |(at, (names, over)): (usize, &(Vec<&str>, Span))| {
            let before = context.file.source[..over.start as usize].trim_end_matches([' ', '\n', '(']);
            let target = before.rsplit_once("for ").and_then(|(_, rest)| rest.strip_suffix(" in"));
            let (target, over) = (target.map_or_else(|| names.join(", "), str::to_owned), quote(context.file, *over));
            match at + 1 == self.generators.len() && says(POSITION) {
                true => format!(" for {POSITION}, {target} in enumerate({over})"),
                false => format!(" for {target} in {over}"),
            }
        };
        format!("all({clause}{})", self.generators.iter().enumerate().map(generator).collect::<String>())
    }

    /// Whether the call stands in comprehensions only, and in no loop.
    pub fn is_listed(&self) -> bool {
        !self.generators.is_empty() && self.generators.len() == self.loops.len()
    }

    /// Whether a loop around the call binds this name.
    pub fn binds(&self, name: &str) -> bool {
        self.loops.iter().any(|(names, _)| names.contains(&name))
    }
}

/// Whether a sample is this variable or a part of it. Such a variable can tell no populations apart.
fn holds_data(sample: &str, name: &str) -> bool {
    sample.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[', '$']))
}
