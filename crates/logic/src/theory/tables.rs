//! When some rows of a table are a sample, and when such samples are independent or paired.

use statproof_core::{Family, Word};

use super::samples::pairs;
use super::{Answer, NoSource, Scope};
use crate::term::{Contents, Head, Placement, Rows, Tabular, Term};

/// What a `sampled` statement makes of some of its rows.
struct Part {
    statement: Term,
    source: Term,
    /// Whether it is all the rows of the statement, or all those of one level.
    is_whole: bool,
}

impl Scope<'_> {
    /// The statements with this word, each with its argument that holds these rows among others.
    fn stated_over(&self, word: Word, part: Placement) -> impl Iterator<Item = (Term, Term)> {
        let t = self.theory.terms;
        let relevant =
            self.statements_over(part.values).filter(move |&stated| *t.head(stated) == Head::Statement(word));
        relevant.filter_map(move |stated| {
            let holds = |arg: &&Term| {
                let whole = t.placement(**arg);
                whole.values == part.values && t.narrows(part.rows, whole.rows)
            };
            let about = if word == Word::Sampled { &t.args(stated)[..1] } else { t.args(stated) };
            Some((stated, *about.iter().find(holds)?))
        })
    }

    /// The population of some rows of a table or vector; `None` where the sample is no such thing.
    pub(super) fn source_of_rows(&self, sample: Term) -> Option<Result<Term, NoSource>> {
        let t = self.theory.terms;
        if !t.has(sample, Contents::TABLE) || *t.head(sample) == Head::Index {
            return None;
        }
        let part = t.placement(sample);
        let found = self.part(sample);
        let is_vector = matches!(t.head(sample), Head::Table(Tabular::Column | Tabular::Rows));
        let is_unstated = matches!(found, Err(NoSource::Unstated(_)));
        match t.view(sample) {
            // A shift or a difference takes its population from its parts.
            (Head::Sum(_), _) if is_unstated => None,
            _ if is_unstated && !is_vector && t.table_of(part.values).is_none() => None,
            _ => Some(found.map(|part| part.source)),
        }
    }

    fn part(&self, sample: Term) -> Result<Part, NoSource> {
        let t = self.theory.terms;
        let part = t.placement(sample);
        let mut best: Option<Result<Part, NoSource>> = None;
        for (statement, whole) in self.stated_over(Word::Sampled, part) {
            let found = self.part_under(statement, t.placement(whole).rows, sample);
            let rank = |found: &Result<Part, NoSource>| found.as_ref().ok().map(|part| part.is_whole);
            if best.as_ref().is_none_or(|best| rank(&found) > rank(best)) {
                best = Some(found);
            }
        }
        best.unwrap_or_else(|| match self.chosen_by_itself(part.values, &t.conjuncts(part.rows.condition)) {
            true => Err(NoSource::Selected),
            false if t.has(sample, Contents::OPAQUE) || self.is_converted_sample(part.values) => {
                Err(NoSource::NotUnderstood)
            }
            false => Err(NoSource::Unstated(sample)),
        })
    }

    fn stated_samples(&self) -> impl Iterator<Item = Term> {
        let t = self.theory.terms;
        let stated = self.theory.stated.iter().filter(|it| *t.head(it.term) == Head::Statement(Word::Sampled));
        stated.map(|it| t.placement(t.args(it.term)[0]).values)
    }

    /// The stated sample of which these values are the logarithm, a root or the like, and so have another distribution.
    pub fn rescaled_sample(&self, vector: Term) -> Option<Term> {
        let t = self.theory.terms;
        let values = t.placement(vector).values;
        matches!(t.head(values), Head::Math(_) | Head::Power | Head::Inverse | Head::Product).then_some(())?;
        let [only] = t.columns_in(&[values])[..] else { return None };
        self.stated_samples().find(|&sample| sample == only)
    }

    /// Whether a column that is stated to be a sample, or its table, has since been changed in a way that is not followed.
    fn is_converted_sample(&self, values: Term) -> bool {
        let t = self.theory.terms;
        self.stated_samples().any(|sample| match (t.view(values), t.view(sample)) {
            ((Head::Table(Tabular::Column), &[table, name]), (_, stated)) => {
                let is_carried_over = t.as_tabular(Tabular::Reshaped, table).is_some()
                    && matches!(stated, &[earlier, own] if own == name && earlier != table && t.mentions(table, earlier));
                is_carried_over
                    || t.mentions(name, sample)
                    || t.edits_of(table).any(|earlier| t.table_of(sample) == Some(earlier))
            }
            ((Head::If | Head::Floor | Head::Round | Head::Apply(_), _), _) => {
                values != sample && t.mentions(values, sample)
            }
            _ => false,
        })
    }

    /// Whether one of the conditions looks at the values themselves, other than to see that they are there.
    pub fn chosen_by_itself(&self, values: Term, conditions: &[Term]) -> bool {
        let t = self.theory.terms;
        let own: Vec<Term> = t.itemwise_leaves(values).into_iter().filter(|&x| !self.theory.is_fixed(x)).collect();
        let mut found = false;
        t.walk(conditions, |part| {
            found |= own.contains(&part);
            !found && t.as_tabular(Tabular::Present, part).is_none() && !self.theory.is_fixed(part)
        });
        found
    }

    /// Whether labels may be computed from the values, behind a step that hides it from [`Self::chosen_by_itself`].
    fn may_label_by(&self, values: Term, labels: Term) -> bool {
        let t = self.theory.terms;
        let (Some(&[table, name]), Some(&[own_table, label])) =
            (t.as_tabular(Tabular::Column, values), t.as_tabular(Tabular::Column, labels))
        else {
            return false;
        };
        // The values are computed from one column, as by `scale`.
        if let Some(&[computed, ..]) = t.items(name) {
            return matches!(t.columns_in(&[computed])[..], [only] if only != labels && self.chosen_by_itself(only, &[labels]));
        }
        // The labels are computed row by row, by a function that reads this column.
        if let Some(&[computed, ..]) = t.items(label) {
            return t.any_part(computed, |part| match t.view(part) {
                (Head::Field(read), _) => t.as_text(name) == Some(read),
                (Head::Index, &[_, read]) => read == name,
                _ => false,
            });
        }
        // Both were carried through a reshaping.
        let earlier = t.as_tabular(Tabular::Reshaped, table).filter(|_| table == own_table).map(|it| it[0]);
        earlier.is_some_and(|earlier| {
            let [values, labels] = [name, label].map(|it| t.placement(t.column(earlier, it)).values);
            self.chosen_by_itself(values, &[labels]) || self.may_label_by(values, labels)
        })
    }

    fn part_under(&self, statement: Term, stated_rows: Rows, sample: Term) -> Result<Part, NoSource> {
        let (theory, t) = (self.theory, self.theory.terms);
        let Placement { values, rows } = t.placement(sample);
        let given = t.conjuncts(stated_rows.condition);
        let own = t.itemwise_leaves(values);
        let is_sampled = |values: Term| self.stated_over(Word::Sampled, Placement { values, rows }).next().is_some();
        // A sample holds no missing value, so dropping those drops nothing.
        let drops_nothing =
            |x: &Term| t.as_tabular(Tabular::Present, *x).is_some_and(|of| own.contains(&of[0]) || is_sampled(of[0]));
        let mut further = t.conjuncts(rows.condition);
        further.retain(|condition| !given.contains(condition) && !drops_nothing(condition));
        let is_picked = |&by: &Term| {
            t.pinned(rows.condition, t.placement(by).values)
                .is_some_and(|level| !theory.is_fixed(level) && t.table_of(level).is_none())
        };
        if self.chosen_by_itself(values, &further) && !t.args(statement).get(2).is_some_and(is_picked) {
            return Err(NoSource::Selected);
        }
        let mut source = t.args(statement)[1];
        if let Some(&by) = t.args(statement).get(2) {
            let each: Vec<Term> = t.items(by).map_or(vec![by], <[Term]>::to_vec);
            let lifted: Vec<Term> = each.iter().map(|&labels| t.placement(labels).values).collect();
            if self.chosen_by_itself(values, &lifted) {
                return Err(NoSource::Selected);
            }
            if lifted.iter().any(|&labels| self.may_label_by(values, labels)) {
                return Err(NoSource::NotUnderstood);
            }
            let labels = if t.items(by).is_some() { t.tuple(&lifted) } else { lifted[0] };
            let Some(level) = t.pinned(rows.condition, labels) else {
                // Labels that were converted in a way that is not followed may still pick one level.
                let is_converted = |leaf: Term| {
                    let is_picked = t.pinned(rows.condition, leaf).is_some();
                    is_picked && lifted.iter().any(|&labels| leaf != labels && t.mentions(leaf, labels))
                };
                let is_unsure = t.itemwise_leaves(rows.condition).into_iter().any(is_converted)
                    || theory.trace.new_labels.iter().any(|&label| t.mentions(rows.condition, label));
                return Err(if is_unsure { NoSource::NotUnderstood } else { NoSource::Unstated(sample) });
            };
            if !theory.is_fixed(level) {
                return Err(if t.has(level, Contents::OPAQUE) { NoSource::NotUnderstood } else { NoSource::Picked });
            }
            source = t.at_level(source, level);
            // Within one level, a condition on its labels holds for all rows or for none.
            let pins =
                |x: Term| lifted.iter().any(|&labels| t.pinned(x, labels).is_some_and(|to| t.mentions(level, to)));
            further.retain(|&condition| !pins(condition) && !self.is_about_labels(condition, &lifted, level));
        }
        let is_rowwise = |leaf: Term| match t.as_tabular(Tabular::Column, leaf) {
            Some(&[_, name]) => theory.is_fixed_name(name),
            _ => theory.is_fixed(leaf) || self.is_stated_sample(leaf),
        };
        if !further.iter().all(|&condition| t.itemwise_leaves(condition).into_iter().all(is_rowwise)) {
            return Err(NoSource::NotUnderstood);
        }
        let is_whole = further.is_empty();
        Ok(Part { statement, source: if is_whole { source } else { self.subgroup(source, sample) }, is_whole })
    }

    /// Whether a condition only compares the labels with single values. A level that is found among some rows mentions
    /// all that chose those, so each comparison must be of the labels themselves.
    fn is_about_labels(&self, condition: Term, labels: &[Term], level: Term) -> bool {
        let t = self.theory.terms;
        if let (Head::And | Head::Or | Head::Not, parts) = t.view(condition) {
            return parts.iter().all(|&part| self.is_about_labels(part, labels, level));
        }
        let (own, others): (Vec<Term>, Vec<Term>) =
            t.itemwise_leaves(condition).into_iter().partition(|leaf| labels.contains(leaf));
        let is_single = |&x: &Term| !t.has(x, Contents::VARIABLE) || t.table_of(x).is_none() && t.mentions(level, x);
        !own.is_empty() && others.iter().all(is_single)
    }

    fn is_stated_sample(&self, vector: Term) -> bool {
        self.stated(Word::Sampled, vector).any(|args| args[0] == vector)
    }

    /// Part of a normal population need not be normal, but part of a yes-or-no one is yes-or-no.
    fn subgroup(&self, population: Term, sample: Term) -> Term {
        let t = self.theory.terms;
        let unnamed = t.unnamed_source(sample);
        match t.family(population).0 {
            Family::Bernoulli => {
                t.population(Family::Bernoulli, "", &[t.feature(Word::Proportion, &[unnamed])], sample)
            }
            _ => unnamed,
        }
    }

    /// The statements about any rows of the values that make up this sample.
    pub(super) fn statements_over(&self, sample: Term) -> impl Iterator<Item = Term> {
        let theory = self.theory;
        let all = theory.stated_by_values.get(&theory.terms.placement(sample).values).into_iter().flatten();
        all.map(|&at| &theory.stated[at]).filter(|stated| self.admits(stated)).map(|stated| stated.term)
    }

    pub(super) fn is_sorted(&self, vector: Term) -> bool {
        let t = self.theory.terms;
        t.has(vector, Contents::TABLE)
            && self.lineage(vector).any(|x| !t.sort_keys(t.placement(x).rows.order).is_empty())
    }

    /// `large_sample` of a column with levels says that each level is large, and nothing of smaller parts.
    pub(super) fn is_large_level(&self, sample: Term) -> bool {
        let t = self.theory.terms;
        let Ok(Part { statement, is_whole: true, .. }) = self.part(sample) else { return false };
        let whole = t.placement(t.args(statement)[0]);
        self.stated_over(Word::LargeSample, t.placement(sample)).any(|(_, large)| {
            let large = t.placement(large).rows;
            large.condition == t.placement(sample).rows.condition || t.narrows(large, whole.rows)
        })
    }

    /// Whether no row satisfies both conditions.
    pub fn exclude_each_other(&self, a: Rows, b: Rows) -> bool {
        let t = self.theory.terms;
        let (a, b) = (self.with_level_facts(a.condition), self.with_level_facts(b.condition));
        let differ = |labels: Term| match (t.pinned(a, labels), t.pinned(b, labels)) {
            (Some(x), Some(y)) => match (t.view(x), t.view(y)) {
                ((Head::Index, &[levels, i]), (Head::Index, &[same, j]))
                    if levels == same && t.as_tabular(Tabular::Levels, levels).is_some() =>
                {
                    let from_start = t.and(&[t.at_most(Term::ZERO, i), t.at_most(Term::ZERO, j)]);
                    match (t.as_tabular(Tabular::PairMember, i), t.as_tabular(Tabular::PairMember, j)) {
                        (Some([pair, _]), Some([same, _])) => pair == same && i != j,
                        _ => self.proves(t.and(&[from_start, t.not(t.equal(i, j))])),
                    }
                }
                _ => self.proves(t.not(t.equal(x, y))),
            },
            _ => false,
        };
        t.itemwise_leaves(a).into_iter().any(differ) || !self.allows(t.and(&[a, b]))
    }

    /// Adds what is known of a level from the rows in which it was found, such as that it is not the control.
    fn with_level_facts(&self, condition: Term) -> Term {
        let t = self.theory.terms;
        let mut all = vec![condition];
        for labels in t.itemwise_leaves(condition) {
            let Some((Head::Index, &[levels, _])) = t.pinned(condition, labels).map(|level| t.view(level)) else {
                continue;
            };
            let Some(found) = t.as_tabular(Tabular::Levels, levels).map(|of| t.placement(of[0])) else { continue };
            let on_labels = |&part: &Term| {
                t.itemwise_leaves(part).into_iter().all(|x| x == labels || !t.has(x, Contents::VARIABLE))
            };
            if found.values == labels {
                all.extend(t.conjuncts(found.rows.condition).into_iter().filter(on_labels));
            }
        }
        t.and(&all)
    }

    /// Decides independence where the samples are rows of tables or vectors, and their rows say enough.
    pub(super) fn independent_rows(&self, samples: &[Term]) -> Option<Answer> {
        let t = self.theory.terms;
        if samples.len() < 2 || samples.iter().all(|&x| t.placement(x).rows == Rows::ALL) {
            return None;
        }
        let mut apart = true;
        for [a, b] in pairs(samples) {
            let (x, y) = (t.placement(a), t.placement(b));
            let share_rows = x.values == y.values || t.table_of(a).is_some_and(|table| t.table_of(b) == Some(table));
            if share_rows && !self.exclude_each_other(x.rows, y.rows) {
                if x.values == y.values && (t.narrows(x.rows, y.rows) || t.narrows(y.rows, x.rows)) {
                    return Some(Answer::No);
                }
                apart = false;
            }
            if self.stated_paired(&[a, b]) {
                return Some(Answer::No);
            }
        }
        let statements: Vec<Term> =
            samples.iter().map(|&x| Some(self.part(x).ok()?.statement)).collect::<Option<_>>()?;
        let holder = |statement: Term, sample: Term| {
            self.stated_over(Word::Independent, t.placement(sample))
                .find(|found| found.0 == statement)
                .map(|found| found.1)
        };
        // Two parts of one independent whole are independent of each other only within one `sampled`.
        let covers = |(statement, _): (Term, Term)| {
            let holders: Option<Vec<Term>> = samples.iter().map(|&sample| holder(statement, sample)).collect();
            holders.is_some_and(|holders| {
                (0..samples.len()).all(|i| (0..i).all(|j| holders[i] != holders[j] || statements[i] == statements[j]))
            })
        };
        let is_stated = statements.iter().all(|&statement| statement == statements[0])
            || self.stated_over(Word::Independent, t.placement(samples[0])).any(covers);
        (apart && is_stated).then_some(Answer::Yes)
    }

    /// Whether samples lie within the level at this position of one column, under one `sampled`. Those at another
    /// position then share no row with them.
    pub(super) fn are_rows_of_one_level(&self, samples: &[Term], position: Term) -> bool {
        let t = self.theory.terms;
        let place = |&sample: &Term| {
            let placed = t.placement(sample);
            let is_its_level = |&labels: &Term| {
                let level = t.pinned(placed.rows.condition, labels).map(|level| t.view(level));
                matches!(level, Some((Head::Index, &[levels, at]))
                    if at == position && t.as_tabular(Tabular::Levels, levels).is_some() && !t.mentions(levels, position))
            };
            let labels = t.itemwise_leaves(placed.rows.condition).into_iter().find(is_its_level)?;
            let statement = self.part(sample).ok()?.statement;
            (!t.mentions(statement, position) && !t.mentions(labels, position)).then_some((
                t.pinned(placed.rows.condition, labels),
                labels,
                statement,
            ))
        };
        samples.first().and_then(place).is_some_and(|first| samples.iter().all(|sample| place(sample) == Some(first)))
    }

    /// Whether the samples are the same rows of columns that are stated to be paired.
    pub(super) fn paired_rows(&self, samples: &[Term]) -> bool {
        let t = self.theory.terms;
        let parts: Vec<Placement> = samples.iter().map(|&x| t.placement(x)).collect();
        let rows = parts[0].rows;
        rows != Rows::ALL
            && parts.iter().all(|part| part.rows == rows)
            && self.stated_over(Word::Paired, parts[0]).any(|(statement, first)| {
                let stated = t.placement(first).rows;
                parts.iter().all(|part| t.args(statement).contains(&t.at_rows(part.values, stated)))
            })
    }
}
