//! The call of a test, as it stands in the source.

use statproof_catalogue::{Bound, Slot, Spelling, Test, bind};
use statproof_core::{Argument, Expr, ExprKind, LoopHead, Node, Pattern, Program, Span, StmtKind, written_name};
use statproof_logic::term::Term;

use super::names::words;
use crate::context::Context;

/// Numbers the rounds of a comprehension that goes through the samples themselves.
const POSITION: &str = "nth";

#[derive(Default)]
pub struct Site<'a> {
    pub arguments: Option<&'a [Argument]>,
    /// The innermost function around it.
    pub function: Option<Span>,
    /// The `for` clauses of the comprehensions around it. A comment above its statement must repeat them.
    generators: Vec<(Vec<&'a str>, Span)>,
    /// The variables of each loop around it, the outermost first.
    loops: Vec<Vec<&'a str>>,
}

impl<'a> Site<'a> {
    pub fn at(program: &'a Program, span: Span) -> Self {
        let mut site = Self::default();
        visit_around(program, span, &mut |node| match node {
            Node::Stmt(statement) => {
                if let StmtKind::Loop(repeat) = &statement.kind
                    && let LoopHead::For(pattern, _) = &repeat.head
                {
                    site.loops.push(names(pattern));
                }
            }
            Node::Expr(expr) => match &expr.kind {
                ExprKind::Call(_, arguments) if expr.span == span => site.arguments = Some(arguments),
                ExprKind::Function(function) => site = Self { function: Some(function.span), ..Self::default() },
                ExprKind::Comprehension(listing) => {
                    for generator in listing.generators.iter().take_while(|next| !next.over.span.contains(span)) {
                        site.loops.push(names(&generator.pattern));
                        site.generators.push((names(&generator.pattern), generator.over.span));
                    }
                }
                _ => {}
            },
            Node::Pattern(_) => {}
        });
        site
    }

    /// The text of each sample, where each is an argument of its own.
    pub fn samples(&self, context: &Context, test: &Test, callee: &str) -> Option<Vec<String>> {
        let is_called = |spelling: &&Spelling| spelling.paths.iter().any(|path| path.ends_with(callee));
        let samples =
            test.spellings.iter().filter(is_called).find_map(|spelling| self.samples_of(context, spelling))?;
        Some(samples.into_iter().map(|sample| context.quote(sample.span)).collect())
    }

    fn samples_of(&self, context: &Context, spelling: &Spelling) -> Option<Vec<&'a Expr>> {
        let signature: Vec<_> = spelling.params.iter().map(|param| (param.name, param.kind)).collect();
        let arguments = self.arguments?.iter().map(|argument| (argument.name.clone(), &argument.value)).collect();
        let (mut samples, mut control) = (Vec::new(), None);
        for (param, bound) in spelling.params.iter().zip(bind(context.language().calls, &signature, arguments).ok()?) {
            match (param.slot, bound) {
                (Slot::Sample, Bound::One(sample)) => samples.push(sample),
                (Slot::Sample | Slot::Samples, Bound::Many(all)) => {
                    samples.extend(all.into_iter().map(|named| named.1))
                }
                (Slot::Control, Bound::One(sample)) => control = Some(sample),
                (Slot::Formula | Slot::Groups | Slot::Data, Bound::One(_)) => return None,
                _ => {}
            }
        }
        samples.extend(control);
        let is_several = |sample: &&Expr| matches!(sample.kind, ExprKind::Spread(_) | ExprKind::Formula(..));
        (!samples.iter().any(is_several)).then_some(samples)
    }

    /// The loop variable that tells this sample's population from those of other rounds.
    pub fn index_for(&self, sample: &str, positions: &[Term]) -> Option<&'a str> {
        let named = self.loops.iter().rfind(|names| words(sample).any(|word| names.contains(&word)));
        let names = named.or(self.loops.last().filter(|_| !positions.is_empty()))?;
        let usable = || names.iter().copied().filter(|name| *name != "_" && *name != sample);
        let own = usable().find(|name| words(sample).any(|word| word == *name)).or_else(|| usable().next());
        own.or(self.generators.iter().any(|generator| generator.0 == *names).then_some(POSITION))
    }

    /// A clause about the call, for each round of the comprehensions around it.
    pub fn in_each_round(&self, context: &Context, clause: String) -> String {
        let says = |name: &str| words(&clause).any(|word| word == name);
        if !self.generators.iter().any(|generator| generator.0.iter().any(|name| says(name))) && !says(POSITION) {
            return clause;
        }
        let generator = |(at, (names, over)): (usize, &(Vec<&str>, Span))| {
            let before = context.file.source[..over.start as usize].trim_end_matches([' ', '\n', '(']);
            let target = before.rsplit_once("for ").and_then(|(_, rest)| rest.strip_suffix(" in"));
            let (target, over) = (target.map_or_else(|| names.join(", "), str::to_owned), context.quote(*over));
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
        self.loops.iter().any(|names| names.contains(&name))
    }
}

/// Calls `visit` on the statements and expressions that hold the span, from the outside in.
pub fn visit_around<'a>(program: &'a Program, span: Span, visit: &mut dyn FnMut(&Node<'a>)) {
    for top in program.body.iter().filter(|top| top.span.contains(span)) {
        Node::Stmt(top).walk(&mut |node| {
            let holds = match node {
                Node::Stmt(statement) => statement.span.contains(span),
                Node::Expr(expr) => expr.span.contains(span),
                Node::Pattern(_) => false,
            };
            if holds {
                visit(node);
            }
            holds
        });
    }
}

fn names(pattern: &Pattern) -> Vec<&str> {
    match pattern {
        Pattern::Bind(name) => vec![written_name(name)],
        Pattern::Sequence(parts) => parts.iter().flat_map(names).collect(),
        _ => Vec::new(),
    }
}
