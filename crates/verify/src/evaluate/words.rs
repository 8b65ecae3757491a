//! The vocabulary of `#@` contracts, and the names that they declare.

use statproof_catalogue::Summary;
use statproof_core::{DeclarationKind, Family, SequenceKind, Span, Word};
use statproof_logic::term::{Contents, Fold, Head, Sort, Tabular, Term};

use super::{Evaluator, Given};

impl Evaluator<'_> {
    /// A population or an abbreviation, with its arguments if it is called.
    pub(super) fn declared(&mut self, name: &str, arguments: Option<Vec<Given>>, span: Span) -> Term {
        let program = self.program;
        self.t.spend(program.declarations.len() / 16);
        let Some(declaration) = program.declarations.iter().find(|declaration| declaration.name == name) else {
            return self.opaque(format!("`{name}`, which is not declared"), span, &[]);
        };
        match (&declaration.kind, arguments) {
            (DeclarationKind::Population { index, family, arguments }, None) => {
                let level = index.as_ref().map_or(Term::NOTHING, |_| self.t.tabular(Tabular::AnyLevel, &[]));
                let parameters = self.in_frame(0, |this| {
                    index.iter().for_each(|index| this.bind(index, level));
                    this.eval_all(arguments)
                });
                let parameters: Vec<Term> = parameters.iter().map(|&x| self.resolve(x)).collect();
                let listed = self.t.items(parameters.first().copied().unwrap_or(Term::NOTHING));
                let parameters = listed.filter(|_| *family == Family::Categorical).unwrap_or(&parameters);
                let population = self.t.population(*family, name, parameters, level);
                if !self.record.populations.contains(&population) {
                    self.record.populations.push(population);
                }
                population
            }
            (DeclarationKind::Define { parameters: None, body }, None) => self.in_frame(0, |this| this.eval(body)),
            (DeclarationKind::Define { parameters, body }, Some(arguments))
                if let names = parameters.as_deref().unwrap_or_default()
                    && names.len() == arguments.len()
                    && arguments.iter().all(|argument| self.t.is_single(argument.value)) =>
            {
                self.in_frame(0, |this| {
                    for (name, argument) in names.iter().zip(&arguments) {
                        this.bind(argument.name.as_ref().unwrap_or(name), argument.value);
                    }
                    this.eval(body)
                })
            }
            _ => self.opaque(format!("this use of `{name}`"), span, &[]),
        }
    }

    /// `Revenue["control"]`
    pub(super) fn population_at(&self, population: Term, index: &[Term], span: Span) -> Term {
        let t = self.t;
        if t.as_tabular(Tabular::AnyLevel, t.args(population)[1]).is_none() {
            return self.opaque("an index on a population that is declared without one", span, index);
        }
        t.on_branches(if let &[level] = index { level } else { t.tuple(index) }, &|level| t.at_level(population, level))
    }

    pub(super) fn word(&mut self, word: Word, arguments: Vec<Given>, span: Span) -> Term {
        let t = self.t;
        let mut args: Vec<Term> = arguments.iter().map(|argument| self.resolve(argument.value)).collect();
        if matches!(word, Word::Sampled | Word::Independent | Word::LargeSample) {
            args.iter_mut().for_each(|arg| *arg = self.as_sample(*arg));
        }
        let not_understood = |this: &Self| this.opaque(format!("this use of `{}`", word.name()), span, &args);
        let is_misnamed = |(at, argument): (usize, &Given)| {
            argument.name.as_ref().is_some_and(|name| (word, at, name.as_str()) != (Word::Sampled, 2, "by"))
        };
        if arguments.iter().enumerate().any(is_misnamed) || !word.arity().contains(&args.len()) {
            return not_understood(self);
        }
        // A statement about one of two values is a statement about each, under its condition.
        let keeps_choice = |at: usize| {
            matches!((word, at), (Word::Belief | Word::Quantile, 1) | (Word::PValue, 0) | (Word::Implies, _))
        };
        let is_choice = |at: usize| match (word, at) {
            (Word::Sampled, 2) => *t.head(args[at]) == Head::If,
            _ => self.has_alternatives(args[at]) && !keeps_choice(at),
        };
        if let Some(at) = (0..args.len()).find(|&at| is_choice(at)) {
            return self.each_alternative(args[at], &mut |this, value| {
                let mut arguments: Vec<Given> = args.iter().map(|&arg| arg.into()).collect();
                arguments[at] = value.into();
                this.word(word, arguments, span)
            });
        }
        if let (Word::Belief, &[_, p]) | (Word::PValue, &[p, _]) = (word, &args[..]) {
            self.note_single(p);
        }
        let is_population = |&x: &Term| matches!(t.head(x), Head::Population(..));
        match (word, &args[..]) {
            (Word::Sampled, &[sample, source]) if t.items(source).unwrap_or(&[source]).iter().all(is_population) => {
                self.samples.insert(sample);
                t.statement(word, &args)
            }
            (Word::Sampled, &[sample, source, by]) if let (Head::Population(_, name), &[_, index]) = t.view(source) => {
                let (sample, by) = (self.stated_column(sample), self.stated_column(by));
                self.samples.insert(sample);
                // `Y[gene]` by arm is `Y[gene, arm]`.
                let level = t.tabular(Tabular::AnyLevel, &[]);
                let source = if index == Term::NOTHING || index == level {
                    source
                } else {
                    t.at_level(self.declared(name, None, span), t.tuple(&[index, level]))
                };
                let of_levels = self.typed_in_levels(sample, source, by, span).unwrap_or(Term::TRUE);
                t.and(&[t.statement(word, &[sample, source, by]), of_levels])
            }
            // Unlike any other, this assumption is unsafe to ignore.
            (Word::Unit, &[rows, id]) => self.unit(rows, id).unwrap_or_else(|| {
                self.gap(span, "`unit` takes a table and the name of one of its columns");
                not_understood(self)
            }),
            (Word::OnePerUnit, _) => t.statement(word, &args),
            (Word::Independent | Word::Paired | Word::PositiveDependence, _) => {
                let listed = self.listed_samples(&args);
                let whole = [t.sequence(SequenceKind::List, &listed)];
                t.statement(word, if listed.iter().all(|&x| t.is_single(x)) { &listed } else { &whole })
            }
            (Word::LargeSample | Word::Nominal | Word::Ordinal | Word::Interval | Word::Ratio, _) => {
                let each = t.map_items(&self.listed_samples(&args), &mut |piece| t.statement(word, &[piece.value]));
                t.fold(Fold::All, t.tuple(&each))
            }
            (Word::Mean | Word::Median | Word::Variance, &[sample]) if !is_population(&sample) => {
                let summary = if word == Word::Mean {
                    Summary::Mean
                } else if word == Word::Median {
                    Summary::Median
                } else {
                    Summary::Variance(1)
                };
                self.summary(summary, sample)
            }
            (
                Word::Mean | Word::Median | Word::Variance | Word::Skew | Word::Kurtosis | Word::Quantile,
                [first, ..],
            )
            | (Word::Proportion, [first, ..])
                if is_population(first) =>
            {
                t.feature(word, &args)
            }
            (Word::Correlation, _) if args.iter().all(is_population) => t.feature(word, &args),
            (Word::Normal, [population]) if is_population(population) => t.in_family(Family::Normal, *population),
            (Word::Continuous | Word::Symmetric | Word::Dependent, _) if args.iter().all(is_population) => {
                t.property(word, &args)
            }
            (Word::Known, &[hypothesis]) => t.known(t.truth(hypothesis)),
            (Word::Possible, &[hypothesis]) => t.possible(t.truth(hypothesis)),
            (Word::Planned, &[hypothesis]) => t.statement(word, &[t.truth(hypothesis)]),
            (Word::Belief, &[hypothesis, p]) => t.statement(word, &[t.truth(hypothesis), p]),
            (Word::PValue, &[p, hypothesis]) => {
                t.statement(word, &[self.typed_in_number(p, Span::default()), t.truth(hypothesis)])
            }
            (Word::Familywise | Word::Fdr, &[all])
                if let Some(p_values) = self
                    .pairs_in(all)
                    .or_else(|| self.unsorted(all))
                    .or_else(|| self.parts_of_entries(all, Some(1))) =>
            {
                t.statement(word, &[p_values])
            }
            // Hypotheses that are passed in are taken position by position.
            (Word::Familywise | Word::Fdr, &[hypotheses, ps])
                if matches!(t.head(hypotheses), Head::Symbol(_))
                    && let Some([only]) = t.pieces(ps).as_deref()
                    && let (&[position], Term::TRUE) = (&only.positions[..], only.guard) =>
            {
                let listed =
                    t.sequence(SequenceKind::List, &[t.each(position, &[t.truth(t.item(hypotheses, position))])]);
                t.and(&[t.equal(t.length(hypotheses), t.count(position)), t.statement(word, &[listed, ps])])
            }
            (Word::Familywise | Word::Fdr, &[hypotheses, ps])
                if matches!((t.head(hypotheses), t.head(ps)), (Head::Symbol(_), Head::Returned(..))) =>
            {
                let listed = t.listing(SequenceKind::List, t.length(hypotheses), |at| t.item(ps, at));
                let family = self.word(word, vec![hypotheses.into(), listed.into()], span);
                t.and(&[t.equal(t.length(ps), t.length(hypotheses)), family])
            }
            (Word::Familywise | Word::Fdr, _) if !args.iter().any(|&x| t.has(x, Contents::STATEMENT)) => match args[..]
            {
                [hypotheses, ps] => t.statement(word, &[self.as_hypotheses(hypotheses), ps]),
                _ => t.statement(word, &args),
            },
            (Word::Implies, &[premise, conclusion]) => t.implies(t.truth(premise), t.truth(conclusion)),
            _ => self.study_word(word, &args, span).unwrap_or_else(|| not_understood(self)),
        }
    }

    /// An item with no type stands for its truth, as it does in `pvalue` and `belief`.
    fn as_hypotheses(&self, list: Term) -> Term {
        let t = self.t;
        let (Head::Sequence(kind), items) = t.view(list) else { return list };
        let hypothesis = |x: Term| if t.sort(x) == Sort::Unknown { t.truth(x) } else { x };
        t.sequence(*kind, &t.map_items(items, &mut |item| hypothesis(item.value)))
    }

    fn unit(&self, rows: Term, id: Term) -> Option<Term> {
        let t = self.t;
        let name = t.as_tabular(Tabular::Column, t.placement(id).values).map_or(id, |column| column[1]);
        t.as_text(name)?;
        Some(t.statement(Word::Unit, &[t.table_of(rows).or_else(|| t.table_of(self.column_of(rows, name)))?, name]))
    }

    /// The arguments, or the items of the only one where that is a list of samples and no list of numbers.
    pub(super) fn listed_samples(&self, args: &[Term]) -> Vec<Term> {
        match (args, args.first().map(|&only| self.t.view(only))) {
            ([_], Some((Head::Sequence(_), items))) if items.iter().all(|&x| self.t.as_number(x).is_none()) => {
                items.to_vec()
            }
            _ => args.to_vec(),
        }
    }
}
