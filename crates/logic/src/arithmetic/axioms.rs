//! What is true of each kind of term that arithmetic treats as a variable.

use statproof_catalogue::{BONFERRONI, Design, Math, Subject, Summary, Tail};
use statproof_core::{Family, Number, Word};

use crate::term::{A_PAIR, Contents, Fold, Head, LEVEL_ORDERS, PAIRS, Piece, Sort, Study, Tabular, Term, Terms};

/// Adds facts about one atom. True if they leave it no freer than it really is.
pub fn axioms(t: &Terms, atom: Term, out: &mut Vec<Term>) -> bool {
    let non_negative = |x: Term| t.at_most(Term::ZERO, x);
    let between = |low: Term, high: Term| [t.at_most(low, atom), t.at_most(atom, high)];
    // Unsimplified, or a choice between constants would be defined by its own condition.
    let is = |x: Term| t.make(Head::Zero, &[t.subtract(atom, x)]);
    let half = || t.number(Number::ratio(1, 2));
    match t.view(atom) {
        _ if t.exhausted() => return false,
        (Head::Least, items) => {
            out.extend(items.iter().map(|&x| t.at_most(atom, x)));
            out.push(t.or(&items.iter().map(|&x| t.at_most(x, atom)).collect::<Vec<_>>()));
        }
        (Head::Greatest, items) => {
            out.extend(items.iter().map(|&x| t.at_most(x, atom)));
            out.push(t.or(&items.iter().map(|&x| t.at_most(atom, x)).collect::<Vec<_>>()));
        }
        (Head::If, &[condition, a, b]) => {
            out.push(t.or(&[t.and(&[condition, is(a)]), t.and(&[t.not(condition), is(b)])]));
        }
        (Head::Floor, &[x]) => out.extend([t.at_most(atom, x), t.less(x, t.add(atom, Term::ONE))]),
        (Head::Round, &[x]) => out.extend(between(t.subtract(x, half()), t.add(x, half()))),
        (Head::Length, &[of]) => {
            if let (Head::Apply(name), &[items]) = t.view(of)
                && name == PAIRS
            {
                out.push(is(t.pairs_of(items)));
            }
            super::data::axioms(t, atom, out);
            return matches!(t.head(of), Head::Symbol(_));
        }
        (Head::Is(_) | Head::Size | Head::Quotient(_) | Head::Order | Head::Rank, _) => {
            super::data::axioms(t, atom, out);
            return false;
        }
        (Head::Position(_), &[count]) => {
            out.extend([non_negative(atom), t.implies(t.less(Term::ZERO, count), t.less(atom, count))]);
        }
        (Head::Product, [first, rest @ ..]) => {
            let rest = t.product(rest);
            for (a, b) in [(*first, rest), (rest, *first)] {
                out.push(t.implies(t.and(&[non_negative(a), non_negative(b)]), non_negative(atom)));
                out.push(t.implies(t.and(&[t.at_most(Term::ONE, a), non_negative(b)]), t.at_most(b, atom)));
            }
            // Two p-values can be anywhere in their range, and their product is no p-value.
            return [*first, rest].iter().all(|&x| matches!(t.head(x), Head::PValue(..)));
        }
        (Head::Inverse | Head::Math(Math::Sqrt), &[x]) => {
            if *t.head(atom) == Head::Inverse {
                out.push(t.implies(t.less(x, Term::ZERO), t.make(Head::Positive, &[t.negate(atom)])));
            }
            out.push(t.implies(t.less(Term::ZERO, x), t.make(Head::Positive, &[atom])));
            return false;
        }
        (Head::PValue(tail, _), &[test]) => {
            out.extend(between(Term::ZERO, Term::ONE));
            if *tail != Tail::Both && matches!(t.head(test), Head::Test(entry) if entry.symmetric) {
                let halved = t.multiply(half(), t.make(Head::PValue(Tail::Both, 0), &[test]));
                let statistic = t.make(Head::Statistic, &[test]);
                let agrees = t.less(Term::ZERO, if *tail == Tail::Greater { statistic } else { t.negate(statistic) });
                out.push(t.choose_truth(agrees, is(halved), is(t.subtract(Term::ONE, halved))));
            }
        }
        (Head::Statistic, &[test]) => statistic(t, atom, test, out),
        (Head::Adjusted(procedure), [inputs, ..]) => {
            out.push(t.at_most(atom, Term::ONE));
            if let Some(input) = t.adjusted_input(atom) {
                let factor = if **procedure == BONFERRONI.procedure { t.length(*inputs) } else { Term::ONE };
                out.push(t.at_most(t.least(&[Term::ONE, t.multiply(factor, input.value)]), atom));
            }
        }
        (Head::Combined(_) | Head::Study(Study::Inverted(_)), _) => out.extend(between(Term::ZERO, Term::ONE)),
        (Head::Summary(Summary::Variance(_) | Summary::StandardDeviation(_)) | Head::Feature(Word::Variance), _) => {
            out.push(non_negative(atom))
        }
        (Head::Feature(Word::Correlation), _) => out.extend(between(t.int(-1), Term::ONE)),
        // A sum of lists would join them, but a difference is taken item by item.
        (Head::Summary(Summary::Mean), &[sum]) if matches!(t.view(sum), (Head::Sum(factors), _) if factors.iter().any(Number::is_negative)) =>
        {
            let means: Vec<(Term, Term)> =
                t.args(sum).iter().map(|&x| (x, t.make(Head::Summary(Summary::Mean), &[x]))).collect();
            out.push(is(t.substitute(sum, &means)));
        }
        (Head::Fold(fold @ (Fold::Any | Fold::All | Fold::Greatest)), &[sequence]) => {
            // A free position stands for any one of its values.
            for piece in t.pieces(sequence).unwrap_or_default() {
                let present = [t.in_range(&piece.positions), piece.guard];
                if *fold == Fold::Any {
                    out.extend(differing_pairs(t, &piece).into_iter().map(|pair| t.implies(pair, atom)));
                }
                let step = match fold {
                    Fold::Any => t.implies(t.truth(piece.value), atom),
                    Fold::All => t.implies(atom, t.truth(piece.value)),
                    _ => t.at_most(piece.value, atom),
                };
                out.push(t.implies(t.and(&present), step));
            }
            return false;
        }
        (Head::Zero, &[difference]) => {
            if let (Head::Sum(_), &[a, b]) = t.view(difference)
                && let ((Head::Identity, &[a]), (Head::Identity, &[b])) = (t.view(a), t.view(b))
            {
                same_distribution(t, atom, a, b, out);
            }
        }
        (Head::InFamily(family), &[population]) => in_family(t, atom, *family, population, out),
        (Head::Below, &[a, b]) => {
            let ordered = |word| t.at_most(t.feature(word, &[a]), t.feature(word, &[b]));
            let differ = t.not(t.or(&[t.same_distribution(a, b), t.below(b, a)]));
            out.push(t.implies(atom, t.and(&[differ, ordered(Word::Mean), ordered(Word::Median)])));
        }
        (Head::Property(Word::Symmetric), population) => {
            let centred = t.equal(t.feature(Word::Mean, population), t.feature(Word::Median, population));
            out.push(t.implies(atom, t.and(&[centred, t.equal(t.feature(Word::Skew, population), Term::ZERO)])));
        }
        (Head::Property(Word::Dependent), pair) => {
            out.push(t.or(&[atom, t.equal(t.feature(Word::Correlation, pair), Term::ZERO)]));
        }
        (Head::Statement(Word::Known), &[hypothesis]) => out.push(t.implies(atom, hypothesis)),
        (Head::Truth, &[x]) => return matches!(t.head(x), Head::Symbol(_) | Head::Returned(..)),
        (Head::Equal, &[a, b]) => return label(t, atom, a, b, out),
        (Head::Index, [of, ..]) => return !t.has(atom, Contents::OPAQUE) && t.head(*of).is_free(),
        (Head::Feature(_) | Head::Identity | Head::Property(_) | Head::Statement(_) | Head::Summary(_), _) => {}
        (head, _) => return head.is_free(),
    }
    true
}

/// What holds of some pair of groups, said of the pair that a test of them all speaks of, in whichever order the
/// levels come.
fn differing_pairs(t: &Terms, each: &Piece) -> Vec<Term> {
    let said = || {
        let (&[pair], Term::TRUE) = (&each.positions[..], each.guard) else { return None };
        let (Head::Length, &[all]) = t.view(t.count(pair)) else { return None };
        matches!(t.head(all), Head::Apply(name) if name == PAIRS).then_some(())?;
        let (witness, members) =
            (t.make(Head::Apply(A_PAIR.into()), t.args(all)), [0, 1].map(|at| t.pair_member(pair, at)));
        let body = t.truth(each.value);
        let mut ways = vec![t.substitute(body, &[(pair, witness)])];
        let is_symmetric = t.substitute(body, &[(members[0], members[1]), (members[1], members[0])]) == body;
        if let [levels] = t
            .find(&[body], Contents::TABLE, |head| matches!(head, Head::Table(Tabular::Levels) | Head::Position(_)))
            .into_iter()
            .filter(|&x| x != pair)
            .collect::<Vec<_>>()[..]
            && let Some(&[labels, _]) = t.as_tabular(Tabular::Levels, levels)
            && is_symmetric
            && t.args(all) == [t.length(levels)]
        {
            for order in LEVEL_ORDERS {
                let ordered = t.tabular(Tabular::Levels, &[labels, t.text(order)]);
                let level = |at: usize| {
                    (
                        t.make(Head::Index, &[levels, members[at]]),
                        t.make(Head::Index, &[ordered, t.pair_member(witness, at as i64)]),
                    )
                };
                ways.extend(Some(t.substitute(body, &[level(0), level(1)])).filter(|&way| !t.mentions(way, pair)));
            }
        }
        Some(ways)
    };
    said().unwrap_or_default()
}

/// A value is equal to at most one text: comparing with one is comparing the value's number with the text's.
fn label(t: &Terms, atom: Term, a: Term, b: Term, out: &mut Vec<Term>) -> bool {
    let is_label = |x: Term| matches!(t.head(x), Head::Text(_) | Head::Nothing);
    let (label, value) = if is_label(a) { (a, b) } else { (b, a) };
    let applies = is_label(label) && t.sort(value) == Sort::Unknown;
    if applies {
        out.push(t.iff(atom, t.equal(t.make(Head::Identity, &[value]), t.int(label.index() as i64))));
    }
    applies && t.head(value).is_free()
}

fn statistic(t: &Terms, atom: Term, test: Term, out: &mut Vec<Term>) {
    let (Head::Test(entry), &[samples, null, ..]) = t.view(test) else { return };
    if !entry.symmetric {
        return;
    }
    let two_sided = t.make(Head::PValue(Tail::Both, 0), &[test]);
    out.push(t.implies(t.equal(atom, Term::ZERO), t.equal(two_sided, Term::ONE)));
    let mean = |sample: Term| t.make(Head::Summary(Summary::Mean), &[sample]);
    let estimate = match (entry.subject, entry.design, t.args(samples)) {
        (Subject::Mean | Subject::Proportion, Design::OneSample, &[x]) => mean(x),
        (Subject::Mean | Subject::Proportion, Design::Independent | Design::Paired, &[x, y]) => {
            t.subtract(mean(x), mean(y))
        }
        (Subject::Effect, ..) if let Some(fit) = t.fit_of(test) => {
            t.study(Study::Estimate, &[fit, t.parts_of(test).level])
        }
        _ => return,
    };
    let null = if null == Term::NOTHING { Term::ZERO } else { null };
    out.push(t.iff(t.less(Term::ZERO, atom), t.less(null, estimate)));
    out.push(t.iff(t.less(atom, Term::ZERO), t.less(estimate, null)));
}

fn same_distribution(t: &Terms, same: Term, a: Term, b: Term, out: &mut Vec<Term>) {
    let agree = |word| t.equal(t.feature(word, &[a]), t.feature(word, &[b]));
    let mut alike =
        [Word::Mean, Word::Variance, Word::Median, Word::Proportion, Word::Skew, Word::Kurtosis].map(agree).to_vec();
    alike.push(t.iff(t.property(Word::Continuous, &[a]), t.property(Word::Continuous, &[b])));
    for family in [Family::Normal, t.family(a).0, t.family(b).0].into_iter().filter(|&f| f != Family::Unknown) {
        alike.push(t.iff(t.in_family(family, a), t.in_family(family, b)));
    }
    out.push(t.implies(same, t.and(&alike)));
    let normal = |population| t.in_family(Family::Normal, population);
    out.push(t.implies(t.and(&[normal(a), normal(b), agree(Word::Mean), agree(Word::Variance)]), same));
}

fn in_family(t: &Terms, atom: Term, family: Family, population: Term, out: &mut Vec<Term>) {
    let mut follows = Vec::new();
    if let Some(continuous) = family.is_continuous() {
        follows.push(t.iff(t.property(Word::Continuous, &[population]), continuous.into()));
    }
    if family == Family::Normal {
        follows.push(t.property(Word::Symmetric, &[population]));
        follows.push(t.equal(t.feature(Word::Kurtosis, &[population]), Term::ZERO));
    } else {
        follows.push(t.not(t.in_family(Family::Normal, population)));
    }
    out.push(t.implies(atom, t.and(&follows)));
}

impl Head {
    /// Whether nothing but stated facts constrains a term with this head.
    fn is_free(&self) -> bool {
        matches!(self, Self::Symbol(_) | Self::Returned(..) | Self::Observation(_))
    }
}
