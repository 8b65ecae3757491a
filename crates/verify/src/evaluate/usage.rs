//! What a program does with the outputs of its tests, noted so that plain code can be read as claims.

use statproof_core::{Operator, Span};
use statproof_logic::term::{Cause, Contents, Head, Term};

use super::Evaluator;

/// Why the value of a variable at the start of a round is opaque.
pub const CARRIED: &str = "a value from earlier rounds of this loop";
/// As the first part of an opaque value: it holds some of what its other parts hold.
pub const HOLDS: &str = "holds";
/// The same for a container with one item replaced. The container, the item and its keys follow.
pub const STORES: &str = "stores";

/// The function under an index of R's that is not followed. In plain code, the index may have lost its columns.
pub const COUNTED_FROM_ONE: &str = "counted from 1";

/// Something that the program does with the output of a test.
#[derive(Clone, Debug)]
pub struct Usage {
    pub kind: UsageKind,
    pub value: Term,
    pub path: Term,

    /// The loops around it, unrolled or not, outermost first.
    pub loops: Vec<Repetition>,
    pub frame: usize,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UsageKind {
    /// It decides a branch.
    Condition,
    /// The reader sees it, or sees something that it decided.
    Output,
    /// The unit returns it.
    Result,
    /// The test at this place in the history runs.
    Test(usize),
    /// `(small, large, the condition that they are in this order)`
    Comparison,
    /// A literal text, evaluated because of what a test gave.
    Text,
    /// `(the path of a library function, its result, its arguments...)`
    Call,
    /// The first item of this is taken.
    First,
    /// A call that leads to this test.
    Caller,
    /// It is stored in a copy of a row, so the list that the row came from does not show it.
    Lost,
}

/// One run of a loop, with all its rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repetition {
    pub span: Span,
    /// Opaque and observed values with a higher serial number were made in it.
    pub serial: u32,
}

impl Usage {
    /// Equal for all that one loop does, or outside loops, one call of a function.
    pub fn occasion(&self) -> (bool, usize) {
        self.loops.first().map_or((false, self.frame), |outermost| (true, outermost.serial as usize))
    }
}

impl Evaluator<'_> {
    pub(super) fn note_usage(&mut self, kind: UsageKind, value: Term, span: Span) {
        let matters = Contents::TEST | Contents::RETURNED;
        if self.state.path.iter().chain([&value]).any(|&term| self.t.has(term, matters)) {
            self.push_usage(kind, value, span);
        }
    }

    fn push_usage(&mut self, kind: UsageKind, value: Term, span: Span) {
        if !self.specifying && self.state.is_alive() {
            let (path, loops) = (self.path(), self.repetitions.clone());
            self.record.usages.push(Usage { kind, value, path, loops, frame: self.frame, span: self.placed(span) });
        }
    }

    pub(super) fn note_callers(&mut self, test: Term) {
        for at in (0..self.callers.len()).filter(|_| self.lenient && self.site.is_none()).collect::<Vec<_>>() {
            self.push_usage(UsageKind::Caller, test, self.callers[at]);
        }
    }

    pub(super) fn note_comparison(&mut self, operator: Operator, a: Term, b: Term, holds: Term, span: Span) {
        let (small, large) = match operator {
            Operator::Less | Operator::LessEqual => (a, b),
            Operator::Greater | Operator::GreaterEqual => (b, a),
            _ => return,
        };
        let t = self.t;
        let matters = |x: Term| t.has(x, Contents::TEST) || matches!(t.head(x), Head::Opaque(it) if it.what == CARRIED);
        let is_summary = |x: &Term| matches!(t.head(*x), Head::Summary(_));
        let is_direction =
            |x: Term| is_summary(&x) || matches!(t.view(x), (Head::Sum(_), parts) if parts.iter().all(is_summary));
        if matters(a) || matters(b) || is_direction(a) || is_direction(b) {
            self.push_usage(UsageKind::Comparison, t.tuple(&[small, large, holds]), span);
        }
    }

    /// The arguments as they are before a call, if any of them may hold the output of a test.
    pub(super) fn watched(&self, arguments: &[Term]) -> Option<Vec<Term>> {
        let resolved = || arguments.iter().map(|&argument| self.resolve(argument)).collect::<Vec<_>>();
        (!self.trace.history.is_empty()).then(resolved).filter(|all| all.iter().any(|&x| self.t.has(x, Contents::TEST)))
    }

    pub(super) fn note_call(&mut self, name: &str, result: Term, watched: Option<Vec<Term>>, span: Span) {
        if let Some(arguments) = watched {
            let call = [vec![self.t.text(name), self.resolve(result)], arguments].concat();
            self.push_usage(UsageKind::Call, self.t.tuple(&call), span);
        }
    }

    /// Runs all the rounds of one loop. Its nested parts, which come with the same span, are not loops of their own.
    pub(super) fn repeating<T>(&mut self, span: Span, rounds: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, span) = (self.repetitions.len(), self.placed(span));
        if self.repetitions.last().is_none_or(|innermost| innermost.span != span) {
            self.repetitions.push(Repetition { span, serial: self.t.serial() });
        }
        let result = rounds(self);
        self.repetitions.truncate(outer);
        result
    }

    /// An opaque value that holds some of what these hold.
    pub(super) fn holder(&self, why: impl Into<Cause>, span: Span, parts: &[Term]) -> Term {
        self.opaque(why, span, &[&[self.t.text(HOLDS)], parts].concat())
    }

    /// An opaque container, which is `whole` with `value` stored under these keys.
    pub(super) fn stored(&self, why: &str, span: Span, whole: Term, value: Term, keys: &[Term]) -> Term {
        self.opaque(why, span, &[&[self.t.text(STORES), whole, value], keys].concat())
    }
}
