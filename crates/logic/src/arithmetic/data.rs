//! What arithmetic needs to know of structures and of integer division: enough for matches and most measures.

use statproof_core::Rounding;

use crate::term::{Head, Sort, Term, Terms};

pub(super) fn axioms(t: &Terms, atom: Term, out: &mut Vec<Term>) {
    match t.view(atom) {
        (Head::Is(name), &[whole]) => {
            let all = t.constructors(&t.type_of(whole)).unwrap_or_default();
            if all.iter().any(|constructor| constructor.0 == *name) {
                let others: Vec<Term> = all.iter().filter(|x| x.0 != *name).map(|x| t.is(&x.0, whole)).collect();
                out.push(t.iff(atom, t.not(t.or(&others))));
            }
        }
        (Head::Length | Head::Size, &[part]) => {
            out.push(t.at_most(Term::ZERO, atom));
            if let (Head::Part(name, _), &[whole]) = t.view(part)
                && let (Some(size), Some(types)) = (t.size(whole), t.part_types(whole, name))
                && t.size(part) == Some(atom)
                && (t.is_chain(part) || !t.is_chain(whole) || *t.head(size) == Head::Size)
            {
                let parts: Vec<Term> = (0..types.len()).map(|at| t.part(name, at, whole)).collect();
                out.push(t.implies(t.is(name, whole), t.equal(size, nodes(t, size, &parts))));
            }
            if let (Head::Field(_), &[whole]) = t.view(part)
                && t.size(part) == Some(atom)
                && t.field_names(&t.type_of(whole)).is_some()
            {
                out.extend(t.size(whole).map(|size| t.less(atom, size)));
            }
            if let (Head::Size, Some((_, parts))) = (t.head(atom), t.constructor_of(part).filter(|x| !x.1.is_empty())) {
                out.push(t.equal(atom, nodes(t, atom, &parts)));
            }
        }
        (Head::Order | Head::Rank, &[keys, _, at]) => {
            let inside = |x: Term| t.and(&[t.at_most(Term::ZERO, x), t.less(x, t.length(keys))]);
            out.push(t.choose_truth(inside(at), inside(atom), t.equal(atom, at)));
        }
        (Head::Quotient(rounding), &[a, b]) => {
            let remainder = t.subtract(a, t.multiply(b, atom));
            let (zero, width) = (Term::ZERO, t.absolute(b));
            let rises = match rounding {
                Rounding::Down => t.less(zero, b),
                Rounding::TowardZero => t.at_most(zero, a),
                Rounding::Euclidean => Term::TRUE,
            };
            let between = |x: Term| t.and(&[t.at_most(zero, x), t.less(x, width)]);
            out.push(
                t.or(&[t.equal(b, zero), t.choose_truth(rises, between(remainder), between(t.negate(remainder)))]),
            );
            out.push(t.or(&[t.equal(b, zero), t.not(t.equal(a, b)), t.equal(atom, Term::ONE)]));
            if t.sort(b) == Sort::Int {
                let bounded = t.and(&[t.at_most(zero, atom), t.at_most(atom, a)]);
                out.push(t.implies(t.and(&[t.at_most(zero, a), t.less(zero, b)]), bounded));
            }
        }
        _ => {}
    }
}

/// One for a constructor, and the sizes of its parts. A length counts only the rest of the list.
fn nodes(t: &Terms, measure: Term, parts: &[Term]) -> Term {
    let counted = if *t.head(measure) == Head::Size { parts } else { &parts[parts.len() - 1..] };
    t.add(Term::ONE, t.sum(&counted.iter().filter_map(|&part| t.size(part)).collect::<Vec<_>>()))
}
