//! The beginning and the end of an ordinary function's own evaluation.

use std::sync::Arc;

use statproof_core::{Contract, Function, Param, SequenceKind, Type, Typing};
use statproof_logic::term::{Contents, Head, SymbolKind, Term, entry_types, if_present, join, untyped};
use statproof_logic::trace::{Basis, Definition};

use super::calls::names_in;
use super::traits::{Captured, Change, Traits};
use crate::evaluate::Evaluator;

/// What the evaluation of an ordinary function has shown.
#[derive(Clone, Debug)]
pub struct Outline {
    pub traits: Traits,
    /// Its parameters, then the values that it captures.
    pub inputs: Vec<Term>,
    pub measure: Vec<Term>,
    pub definition: Option<Definition>,
    /// For each two lists that may be one and the same, whether they are.
    pub aliases: Vec<Term>,
}

/// The inputs of a function under evaluation.
#[derive(Default)]
pub struct Inputs {
    symbols: Vec<Term>,
    /// For a list, an object that holds the symbol; else the symbol.
    objects: Vec<Term>,
    /// Whether the input with the second number is the one with the first.
    aliases: Vec<(Term, usize, usize)>,
    requires: usize,
    measure: Vec<Term>,
}

/// A parameter's type as its values are held here: a reference is an array of one item.
pub(in crate::evaluate) fn held_type(param: &Param) -> Option<Type> {
    match param.annotation.as_ref()? {
        Type::Named(name, items)
            if let ("ref", [item]) = (name.as_str(), &items[..])
                && is_immutable(item) =>
        {
            Some(Type::Sequence(SequenceKind::Array, Box::new(item.clone())))
        }
        of => Some(of.clone()),
    }
}

pub(super) fn is_immutable(of: &Type) -> bool {
    match of {
        Type::Tuple(parts) => parts.iter().all(is_immutable),
        _ if let Some(present) = if_present(of) => is_immutable(present),
        _ => matches!(of, Type::Int | Type::Real | Type::Bool | Type::Text | Type::Variable(_)),
    }
}

/// Whether values of this type are mutable lists, or dictionaries, of things that are not.
pub(super) fn is_flat_list(of: &Type) -> bool {
    matches!(of, Type::Sequence(SequenceKind::List | SequenceKind::Array, item) if is_immutable(item))
        || entry_types(of).is_some_and(|types| types.iter().all(is_immutable))
}

impl Inputs {
    /// What each input is to the function's code.
    pub fn passed(&self, t: &statproof_logic::term::Terms) -> Vec<Term> {
        let mut passed = self.objects.clone();
        self.aliases
            .iter()
            .for_each(|&(same, first, second)| passed[second] = t.choose(same, self.objects[first], passed[second]));
        passed
    }
}

impl Evaluator<'_> {
    /// Makes the inputs, and binds what the function captures in the current frame.
    pub(in crate::evaluate) fn receive(&mut self, function: &Arc<Function>, parameters: &[Term]) -> Inputs {
        let t = self.t;
        let traits = self.ordinary.known.traits.get(&function.span).cloned();
        (self.ordinary.is_unit, self.ordinary.is_tainted, self.ordinary.has_sorted) = (traits.is_some(), false, false);
        let mut inputs = Inputs { symbols: parameters.to_vec(), objects: parameters.to_vec(), ..Inputs::default() };
        let Some(traits) = traits else { return inputs };
        let captures = self.ordinary.known.captures.get(&function.span).cloned().unwrap_or_default();
        let mut names = Vec::new();
        for captured in &captures {
            match captured {
                Captured::Value(name, of) => {
                    inputs.symbols.push(t.symbol(
                        name,
                        SymbolKind::Input,
                        Some(of.clone()).filter(|of| *of != untyped()),
                    ));
                    names.push(name);
                }
                Captured::Function(name, inner) => {
                    let closure = self.closure(inner);
                    self.initialise(name, closure);
                }
            }
        }
        let object = |&symbol: &Term| {
            if is_flat_list(&t.type_of(symbol)) && self.program.language.shares_mutation() {
                self.allocate(symbol)
            } else {
                symbol
            }
        };
        inputs.objects = inputs.symbols.iter().map(object).collect();
        // WhyML and Gospel forbid passing one array twice, and calls are held to that.
        let lists: Vec<usize> =
            (0..inputs.objects.len()).filter(|&at| inputs.objects[at] != inputs.symbols[at]).collect();
        for (later, &second) in lists.iter().enumerate().filter(|_| self.program.language.has_objects()) {
            for &first in lists[..later]
                .iter()
                .filter(|&&first| traits.change(first).max(traits.change(second)) > Change::Nothing)
            {
                let name = |at: usize| {
                    if let Head::Symbol(symbol) = t.head(inputs.symbols[at]) { &symbol.name[..] } else { "" }
                };
                let same =
                    t.symbol(&format!("{} is {}", name(first), name(second)), SymbolKind::Input, Some(Type::Bool));
                inputs.aliases.push((same, first, second));
            }
        }
        // A list that is passed in may be one that the function names.
        let named: Vec<Term> = names_in(function)
            .iter()
            .filter(|name| function.params.iter().all(|x| x.name != **name))
            .filter_map(|name| self.find(name))
            .collect();
        let own = self.objects_in(&inputs.objects);
        let pairs: Vec<_> =
            self.objects_in(&named).into_iter().flat_map(|other| own.iter().map(move |&own| [own, other])).collect();
        self.cells.views.extend(pairs);
        let is_changed = lists.iter().any(|&at| traits.change(at) > Change::Nothing);
        let may_hold_it =
            |&symbol: &Term| match if_present(&t.type_of(symbol)).cloned().unwrap_or_else(|| t.type_of(symbol)) {
                Type::Unit | Type::Bool | Type::Int | Type::Real | Type::Text => false,
                of => {
                    holds_lists(&of)
                        || self.program.language.has_objects() && !matches!(of, Type::Tuple(_)) && !is_flat_list(&of)
                }
            };
        if is_changed && inputs.symbols.iter().any(may_hold_it) {
            self.gap(
                function.name_span,
                "a list that this function changes may be, or be in, another argument; give each a plain type",
            );
        }
        names
            .into_iter()
            .zip(&inputs.passed(t)[parameters.len()..])
            .for_each(|(name, &value)| self.initialise(name, value));
        inputs
    }

    /// Goes on once the preconditions have been read.
    pub(in crate::evaluate) fn admit(&mut self, contract: &Contract, inputs: &mut Inputs) {
        if self.ordinary.is_unit {
            inputs.aliases.retain(|alias| !self.follows(self.t.not(alias.0)));
            inputs.measure = contract.decreases.iter().map(|expr| self.specified(expr)).collect();
            inputs.requires = self.trace.facts.len();
        }
    }

    /// Notes the function's outline once it has returned. Tells whether it changed a list that it was given.
    pub(in crate::evaluate) fn conclude(
        &mut self,
        function: &Function,
        inputs: Inputs,
        result: Term,
        changes_others: bool,
    ) -> bool {
        let t = self.t;
        let Some(known) = self.ordinary.known.traits.get(&function.span).cloned() else { return false };
        let apart: Vec<(Term, Term)> = inputs.aliases.iter().map(|alias| (alias.0, Term::FALSE)).collect();
        let change = |(&object, &symbol): (&Term, &Term)| match t.substitute(self.load(object), &apart) {
            now if now == symbol => Change::Nothing,
            _ if matches!(t.type_of(symbol), Type::Sequence(SequenceKind::Array, _)) => Change::Items,
            _ if self.follows(t.equal(t.length(self.load(object)), t.length(symbol))) => Change::Items,
            _ => Change::Length,
        };
        let mut changes: Vec<Change> = inputs.objects.iter().zip(&inputs.symbols).map(change).collect();
        // What is changed only where two lists are one may be either of them.
        if changes.iter().all(|&change| change == Change::Nothing) {
            changes = inputs
                .objects
                .iter()
                .zip(&inputs.symbols)
                .map(|(&x, &symbol)| if self.load(x) == symbol { Change::Nothing } else { Change::Length })
                .collect();
        }
        let changes_lists = changes.iter().any(|&change| change != Change::Nothing);
        let value = self.resolve(result);
        self.note_influence(value);
        self.check_untyped(&inputs.symbols, value, function.name_span);
        if changes_others && self.state.is_alive() {
            self.gap(
                function.name_span,
                "this may change an argument that is not annotated as a list of numbers or text",
            );
        }
        let assumes = self.trace.facts[inputs.requires..].iter().any(|fact| fact.basis != Basis::Derived);
        let calls_impure =
            !self.record.calls.is_empty() || self.record.uses.iter().any(|x| !x.in_contract && !x.is_pure);
        let is_pure = !(changes_lists || changes_others || assumes || calls_impure || self.ordinary.is_tainted);
        let returns = match &function.returns {
            Some(declared) if self.program.language.typing == Typing::Static => declared.clone(),
            _ if !self.state.is_alive() => known.returns.clone(),
            _ => t.type_of(value),
        };
        let shares = self.reaches_older(result, &inputs.objects);
        let gives_floats = self.holds_passed_float(value);
        let traits = Traits {
            is_pure,
            has_other_effects: changes_others,
            shares,
            gives_floats,
            changes,
            returns,
            ..known.clone()
        };
        let definition = (known.is_pure && is_pure).then(|| self.definition(function, &inputs, &known, value));
        let aliases = inputs.aliases.iter().map(|alias| alias.0).collect();
        self.record.outline =
            Some(Outline { traits, inputs: inputs.symbols, measure: inputs.measure, definition, aliases });
        changes_lists
    }

    /// Whether a value may hold one of these objects, or one that is older still.
    fn reaches_older(&self, value: Term, objects: &[Term]) -> bool {
        let t = self.t;
        let first_own = self.frames[self.frame].names.values().max().copied().unwrap_or(0);
        let mut shares = false;
        let mut pending = vec![value];
        let mut seen = Vec::new();
        while let Some(value) = pending.pop() {
            for held in t.find(&[value], Contents::REFERENCE, |head| matches!(head, Head::Reference(_))) {
                let &Head::Reference(cell) = t.head(held) else { continue };
                shares |= cell < first_own || objects.contains(&held);
                if !seen.contains(&cell) {
                    seen.push(cell);
                    let views = self.cells.views.iter().filter(|pair| pair.contains(&cell)).flatten();
                    pending.extend(views.map(|&other| t.make(Head::Reference(other), &[])).chain([self.load(held)]));
                }
            }
        }
        shares
    }

    fn definition(&mut self, function: &Function, inputs: &Inputs, traits: &Traits, value: Term) -> Definition {
        let t = self.t;
        let call = t.make(Head::Call(self.signature(function, traits)), &inputs.symbols);
        let requires = t.and(&self.trace.facts[..inputs.requires].iter().map(|fact| fact.term).collect::<Vec<_>>());
        // The body is a formula only if it holds no loop, and nothing else that stands for one call alone.
        let is_formula = |term: Term| {
            !t.has(term, Contents::RETURNED | Contents::OPAQUE | Contents::OBSERVED)
                && t.free_positions(term).is_empty()
        };
        let fits = join(&t.type_of(call), &t.type_of(value)).is_some();
        let equation = t.implies(
            t.and(&[requires, self.path()]),
            if fits { t.equal(t.opened(call), t.opened(value)) } else { Term::TRUE },
        );
        let (mark, state) = (self.mark(), self.state.clone());
        self.state.path.clear();
        let ensures =
            function.contract.as_ref().map(|contract| self.postconditions(contract, call, function.name_span));
        self.rewind(mark, &state);
        let ensures: Vec<Term> =
            ensures.into_iter().flatten().map(|clause| clause.0).filter(|&x| is_formula(x)).collect();
        let [promise, equation] =
            [t.implies(requires, t.and(&ensures)), equation].map(|x| if is_formula(x) { x } else { Term::TRUE });
        Definition { parameters: inputs.symbols.clone(), promise, equation }
    }
}

/// Whether a value of this type has mutable lists among its parts.
pub(super) fn holds_lists(of: &Type) -> bool {
    let parts = match of {
        Type::Sequence(_, item) => std::slice::from_ref(&**item),
        Type::Tuple(parts) => parts,
        _ => &[],
    };
    parts
        .iter()
        .any(|part| matches!(part, Type::Sequence(SequenceKind::List | SequenceKind::Array, _)) || holds_lists(part))
}
