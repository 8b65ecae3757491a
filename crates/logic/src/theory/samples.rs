//! When a value is a sample, and of which population.

use statproof_catalogue::{Design, joins_vectors};
use statproof_core::{Family, Number, Word};

use super::{Answer, Scope};
use crate::term::{AS_LIST, Contents, DROP_MISSING, Head, Piece, Placement, TALLY, Tabular, Term, TestParts};

/// Why a value has no population.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoSource {
    /// Nothing says where this, the value itself or the whole of which it is a part, comes from.
    Unstated(Term),
    /// Observed values chose which ones are in it.
    Selected,
    /// Observed values chose which level it is of.
    Picked,
    /// It holds an observation twice, or hardly any.
    Degenerate,
    /// Several of its rows may belong to one unit, which the column of this name tells.
    Repeated(Term),
    /// It is said to be a sample, but is made from such rows in a way that may leave several of one unit.
    MayRepeat(Term),
    NotUnderstood,
}

impl Scope<'_> {
    /// The whole of which this is a fixed part, and the slice that takes it (`Nothing` for all of it).
    pub(super) fn whole(&self, sample: Term) -> Option<(Term, Term)> {
        match self.theory.terms.view(sample) {
            // Sorted rows are in no random order.
            (Head::Index, &[whole, _]) if self.is_sorted(whole) => None,
            (Head::Index, &[whole, slice]) if *self.theory.terms.head(slice) == Head::Slice => {
                self.theory.is_fixed(slice).then_some((whole, slice))
            }
            (Head::Index, &[whole, at]) if self.distinct_positions(at) == Some(true) => Some((whole, at)),

            (Head::Table(_), args) if let Some((whole, _)) = self.chosen_from_slice(sample) => {
                Some((whole, self.theory.terms.make(Head::Apply("rows of a slice".into()), &args[1..])))
            }
            // A sample holds no missing value, and is the same in any container.
            (Head::Apply(name), &[whole]) if name == DROP_MISSING || name == AS_LIST => Some((whole, Term::NOTHING)),
            _ => None,
        }
    }

    /// For a list of positions from the start: whether none is repeated.
    fn distinct_positions(&self, list: Term) -> Option<bool> {
        let t = self.theory.terms;
        let mut positions: Vec<i64> =
            t.items(list)?.iter().map(|&at| t.as_int(at).filter(|&at| at >= 0)).collect::<Option<_>>()?;
        positions.sort_unstable();
        let is_tuple = *t.head(list) == Head::Sequence(statproof_core::SequenceKind::Tuple);
        (!is_tuple).then(|| positions.windows(2).all(|pair| pair[0] != pair[1]))
    }

    /// The sample, the whole of which it is a part, and so on.
    pub fn lineage(&self, sample: Term) -> impl Iterator<Item = Term> {
        std::iter::successors(Some(sample), |&part| Some(self.whole(part)?.0))
    }

    /// The population of which this is a sample.
    pub fn source(&self, sample: Term) -> Result<Term, NoSource> {
        let t = self.theory.terms;
        if t.exhausted() {
            return Err(NoSource::NotUnderstood);
        }
        if let (Head::Apply(name), &[counts]) = t.view(sample)
            && let Some(&[draws]) = t.as_tabular(Tabular::Counts, counts).filter(|_| name == TALLY)
        {
            let source = self.source(draws)?;
            return (t.family(source).0 == Family::Categorical).then_some(source).ok_or(NoSource::NotUnderstood);
        }
        let sharing = self.shared_units(sample);
        if let Some(unit) = sharing.iter().find(|unit| unit.is_sure) {
            return Err(NoSource::Repeated(unit.id));
        }
        let as_stated = |source: Term| sharing.first().map_or(Ok(source), |unit| Err(NoSource::MayRepeat(unit.id)));
        if let Some(args) = self.stated(Word::Sampled, sample).find(|args| args.len() == 2 && args[0] == sample) {
            return as_stated(args[1]);
        }
        if let Some((whole, part)) = self.whole(sample) {
            let size = self.size(sample);
            let is_tiny = part != Term::NOTHING && self.proves(t.at_most(size, Term::ONE)) && self.allows(Term::TRUE);
            return match self.source(whole)? {
                _ if is_tiny => Err(NoSource::Degenerate),
                // Rows of a table of counts are no draws.
                source if t.items(source).is_some() && part != Term::NOTHING => Err(NoSource::NotUnderstood),
                source => Ok(source),
            };
        }
        if let Some(statement) = self.stated_of_member(Word::Sampled, sample) {
            return as_stated(t.args(statement)[1]);
        }
        if let Some(source) = self.source_of_rows(sample) {
            return source.and_then(as_stated);
        }
        match t.view(sample) {
            (Head::Symbol(_) | Head::Field(_) | Head::Returned(..) | Head::Observation(_), _) => {
                Err(NoSource::Unstated(sample))
            }
            (Head::Sequence(_), _) if !t.has(sample, Contents::VARIABLE) => Err(NoSource::Unstated(sample)),
            _ if t.has(sample, Contents::OPAQUE) => Err(NoSource::NotUnderstood),
            (Head::Apply(_), _) if let Some(source) = self.pooled_source(sample) => Ok(source),
            (Head::Index, &[whole, index]) => match self.source(whole) {
                _ if self.distinct_positions(index) == Some(false) => Err(NoSource::Degenerate),
                _ if self.is_sorted(whole) => {
                    let Placement { values, rows } = t.placement(whole);
                    Err(if self.chosen_by_itself(values, &[rows.order]) {
                        NoSource::Selected
                    } else {
                        NoSource::NotUnderstood
                    })
                }
                _ if t.mentions(index, whole) && !self.theory.is_fixed(index) => Err(NoSource::Selected),
                Err(NoSource::Unstated(_)) if self.theory.is_fixed(index) => Err(NoSource::Unstated(sample)),
                Err(NoSource::Selected) => Err(NoSource::Selected),
                _ => Err(NoSource::NotUnderstood),
            },
            (Head::Sum(_), _) => self.shifted_source(sample),
            _ => match t.pieces(sample) {
                Some(pieces) if pieces.iter().any(|piece| self.is_selected(piece)) => Err(NoSource::Selected),
                _ => Err(NoSource::NotUnderstood),
            },
        }
    }

    /// Whether observations decide that an item is there. Another column of its table may only tell its group.
    fn is_selected(&self, item: &Piece) -> bool {
        let is_of_table = self.theory.terms.has(item.guard, Contents::TABLE);
        !self.theory.is_fixed(item.guard) && (!is_of_table || self.chosen_by_itself(item.value, &[item.guard]))
    }

    /// The addends of a sum that hold observations.
    pub(super) fn varying(&self, sum: Term) -> Vec<(Term, Number)> {
        self.theory.terms.linear(sum).addends.into_iter().filter(|addend| !self.theory.is_fixed(addend.0)).collect()
    }

    /// The sample of which this one only changes the origin or the unit; else this one.
    pub(super) fn unshifted(&self, sample: Term) -> Term {
        let is_sum = matches!(self.theory.terms.head(sample), Head::Sum(_));
        let is_stated = || self.statements(sample).next().is_some();
        match is_sum.then(|| self.varying(sample)).as_deref() {
            Some([(only, _)]) if !is_stated() && self.source(sample).is_ok() => *only,
            _ => sample,
        }
    }

    /// A sample with another origin or unit, or the difference of two paired samples.
    fn shifted_source(&self, sample: Term) -> Result<Term, NoSource> {
        let t = self.theory.terms;
        let addends = self.varying(sample);
        let parts: Vec<Term> = addends.iter().map(|addend| addend.0).collect();
        // On lists, `a + b` joins and `2 * a` repeats.
        let is_difference = matches!(&addends[..], [(_, a), (_, b)] if *a == -b && a.abs().is_one());
        let scale = match &addends[..] {
            [(x, scale)] if !scale.is_integer() || *scale <= Number::ONE || !t.may_be_list(*x) => scale * scale,
            _ if is_difference => Number::ONE,
            _ => return Err(NoSource::NotUnderstood),
        };
        let sources = parts.iter().map(|&part| self.source(part)).collect::<Result<Vec<_>, _>>()?;
        if !t.args(sample).iter().all(|&x| parts.contains(&x) || self.theory.is_one_number(x)) {
            return Err(NoSource::NotUnderstood);
        }
        if is_difference && self.paired(&parts) != Answer::Yes || sources.iter().any(|&x| t.items(x).is_some()) {
            return Err(NoSource::NotUnderstood);
        }
        let means: Vec<(Term, Term)> =
            parts.iter().zip(&sources).map(|(&part, &source)| (part, t.feature(Word::Mean, &[source]))).collect();
        let normal = sources.iter().all(|&source| self.proves(t.in_family(Family::Normal, source)));
        let unnamed = t.unnamed_source(sample);
        let variance = t.scale(t.feature(Word::Variance, &[if is_difference { unnamed } else { sources[0] }]), &scale);
        let family = if normal { Family::Normal } else { Family::Unknown };
        let mut parameters = vec![t.substitute(sample, &means), variance];
        if !normal && matches!(&addends[..], [(_, scale)] if scale.is_one()) {
            parameters.extend([sources[0], t.subtract(sample, parts[0])]);
        }
        Ok(t.make(Head::Population(family, "".into()), &[t.tuple(&parameters), sample]))
    }

    /// The samples that this one joins end to end.
    pub(super) fn pooled(&self, sample: Term) -> Option<&[Term]> {
        let t = self.theory.terms;
        let (Head::Apply(name), &[parts]) = t.view(sample) else { return None };
        t.items(parts).filter(|_| joins_vectors(name))
    }

    /// Independent samples of one population are one sample of it.
    fn pooled_source(&self, sample: Term) -> Option<Term> {
        let parts = self.pooled(sample)?;
        let source = self.source(*parts.first()?).ok().filter(|&source| self.theory.terms.items(source).is_none())?;
        let is_alike = |&part: &Term| self.source(part) == Ok(source) && !self.is_sorted(part);
        (parts.iter().all(is_alike) && self.independent(parts) == Answer::Yes).then_some(source)
    }

    /// Whether a sample is of the kind that a design takes: all the counts of some categories, or draws.
    pub(super) fn suits(&self, design: Design, sample: Term, source: Term) -> bool {
        let t = self.theory.terms;
        let is_cut = self.pooled(sample).is_some()
            || self.lineage(sample).filter_map(|x| self.whole(x)).any(|(_, part)| part != Term::NOTHING);
        match design {
            Design::Counts => {
                let is_tally =
                    !t.find(&[sample], Contents::TABLE, |head| *head == Head::Table(Tabular::Counts)).is_empty();
                let may_be_tally = matches!(t.family(source).0, Family::Categorical | Family::Unknown)
                    && t.placement(sample).values == sample;
                let has_each = match t.family(source) {
                    (Family::Categorical, chances) => {
                        self.allows(t.equal(self.size(sample), t.int(chances.len() as i64)))
                    }
                    _ => true,
                };
                let typed_in = if let (Head::Observation(_), &[all]) = t.view(sample) { t.args(all) } else { &[] };
                let are_whole = typed_in.iter().all(|&it| t.as_number(it).is_none_or(Number::is_integer));
                !is_cut && self.unshifted(sample) == sample && (is_tally || may_be_tally) && has_each && are_whole
            }
            Design::Table => true,
            _ => t.items(source).is_none(),
        }
    }

    /// The populations of a test's samples; a stand-in where one has none.
    pub fn sources(&self, test: Term) -> Vec<Term> {
        let t = self.theory.terms;
        let TestParts { samples, populations: named, .. } = t.parts_of(test);
        if named != Term::NOTHING {
            return t.args(named).to_vec();
        }
        t.args(samples).iter().map(|&x| self.source(x).unwrap_or_else(|_| t.unnamed_source(x))).collect()
    }

    pub(super) fn sampled(&self, sample: Term, population: Term) -> Answer {
        match self.source(sample) {
            Ok(source) if source == population => Answer::Yes,
            Ok(source) => {
                self.establish(self.theory.terms.equal(source, population)).max(self.same_name(source, population))
            }
            Err(NoSource::Unstated(_)) => Answer::Open,
            Err(NoSource::Selected | NoSource::Picked | NoSource::Degenerate | NoSource::Repeated(_)) => Answer::No,
            Err(NoSource::NotUnderstood | NoSource::MayRepeat(_)) => Answer::Unknown,
        }
    }

    /// Equal distributions may still differ in how they vary with others, so a sample keeps its population's name.
    fn same_name(&self, source: Term, population: Term) -> Answer {
        if self.theory.terms.head(source) == self.theory.terms.head(population) { Answer::Yes } else { Answer::Open }
    }
}

pub(super) fn pairs(items: &[Term]) -> impl Iterator<Item = [Term; 2]> {
    items.iter().enumerate().flat_map(|(at, &a)| items[at + 1..].iter().map(move |&b| [a, b]))
}
