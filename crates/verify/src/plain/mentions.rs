//! What a file speaks of anywhere. Each is looked for once, and only if it is asked about.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use statproof_logic::term::{Tabular, Term, Terms};

use super::grain::Grain;
use super::phrases::{has, name_words, words};

#[derive(Clone, Copy)]
pub enum Matter {
    /// A correction that the reader is told of, and may then apply by eye.
    Correction,
    /// A level that is shared by two tests, or by two tails.
    Halving,
    /// A level that is divided among more tests than two.
    Sharing,
    /// Things that are tested by the thousand.
    Screen,
    /// The subjects that rows stand for.
    Subjects,
    /// The same, or a column that numbers customers, pupils and the like.
    Units,
    /// A model with a term for the subjects, beside which a plain one is only for comparison.
    RandomEffects,
    /// One outcome that is set above the others.
    Primary,
    /// That samples were taken of the same cases.
    Matching,
    /// Two measurements of each subject.
    Repetition,
    /// Estimates and intervals, for which a test may be called.
    Estimates,
}

const SAME_SUBJECTS: &str = " before and after | before after | pre and post | same subjects| same patients| same participants|\
     same individuals| same students| same people| matched pairs| paired observations| paired data| paired measurements|\
     sebelum dan sesudah| antes y despu| antes e depois| avant et apr| vorher und nachher| prima e dopo| до и после|전후|前后";

pub fn tells_of_repetition(text: &str) -> bool {
    has(&words(text), SAME_SUBJECTS)
}

pub struct Mentions<'a> {
    source: &'a str,
    found: [OnceCell<bool>; Matter::Estimates as usize + 1],
    within: OnceCell<Vec<&'a str>>,
    grain: OnceCell<Grain<'a>>,
    listed: OnceCell<Vec<Term>>,
    assigned: OnceCell<FxHashMap<Term, &'a str>>,
}

impl<'a> Mentions<'a> {
    pub fn new(source: &'a str) -> Self {
        Self {
            source,
            found: Default::default(),
            within: OnceCell::new(),
            grain: OnceCell::new(),
            listed: OnceCell::new(),
            assigned: OnceCell::new(),
        }
    }

    pub fn has(&self, matter: Matter) -> bool {
        let source = self.source;
        let comments = || source.lines().filter_map(|line| Some(line.split_once('#')?.1));
        *self.found[matter as usize].get_or_init(|| match matter {
            Matter::Correction => {
                has(source, "onferroni|ONFERRONI|Sidak|sidak|idák|p.adjust(c(|multipletests([0")
                    || comments().any(|it| has(it, "0.05/|0.05 /"))
            }
            Matter::Halving => has(source, "/2|/ 2|onferroni|.ppf("),
            Matter::Sharing => source.match_indices('/').any(|(at, _)| {
                let (before, after) = (source[..at].trim_end_matches(' '), source[at + 1..].trim_start_matches(' '));
                let divisor = after.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
                ["alpha", "ALPHA", "0.1", "0.10"].iter().any(|level| before.ends_with(level))
                    && !matches!(divisor, "" | "2")
            }),
            Matter::Screen => {
                has(&name_words(source), " gene | genes | proteins | probes | transcripts | snp | snps | cpg | voxel")
            }
            Matter::Subjects => has(
                source,
                "ubject|articipant|atient|per student|ach student|UBJECT|ARTICIPANT|ATIENT|geom_line(aes(group",
            ),
            Matter::Units => {
                let ends = ["_id", "ID", "Id"].into_iter().flat_map(|end| source.match_indices(end));
                let mut names = ends.filter_map(|(at, end)| {
                    source[..at + end.len()].rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()
                });
                self.has(Matter::Subjects)
                    || has(source, "subj|Subj|peaker|istener|espondent|ouse|nimal")
                    || names.any(super::wording::names_unit)
            }
            Matter::RandomEffects => has(source, "lmer(|lme(|mixedlm(|MixedLM|Error(|cluster|glmmTMB(|gee"),
            Matter::Primary => has(source, "rimary outcome|rimary endpoint|rimary metric"),
            Matter::Matching => comments().any(|it| has(it, " same | each |atched|rossover|pair by")),
            Matter::Repetition => tells_of_repetition(source),
            Matter::Estimates => has(source, "$estimate|conf.int|confidence_interval"),
        })
    }

    pub fn grain(&self, t: &'a Terms) -> &Grain<'a> {
        self.grain.get_or_init(|| {
            if self.has(Matter::Units)
                || self.source.contains(".pivot(")
                || self.source.contains("Error(") && self.source.contains("aov(")
            {
                Grain::read(t, self.source)
            } else {
                Grain::default()
            }
        })
    }

    /// The columns of each table whose cells are known.
    pub fn listed_tables(&self, t: &Terms) -> &[Term] {
        self.listed.get_or_init(|| t.all().filter_map(|term| Some(t.as_tabular(Tabular::Listed, term)?[0])).collect())
    }

    /// The name under which a computed column was put into its table.
    pub fn name_given_to(&self, t: &'a Terms, column: Term) -> Option<&'a str> {
        let named = |term: Term| match *t.as_tabular(Tabular::Assigned, term)? {
            [_, name, values] => Some((t.placement(values).values, t.as_text(name)?)),
            _ => None,
        };
        self.assigned.get_or_init(|| t.all().filter_map(named).collect()).get(&column).copied()
    }

    /// Whether the file names this column as a factor that varies within subjects.
    pub fn varies_within(&self, column: &str) -> bool {
        let source = self.source;
        let nested = |(at, _): (usize, &str)| {
            let within = source[at..].split(')').next().and_then(|strata| strata.split_once('/')).unwrap_or_default().1;
            within.split(['*', '+', '(']).map(str::trim)
        };
        let given = |(at, word): (usize, &str)| {
            let rest = source[at + word.len()..].trim_start_matches(' ').strip_prefix('=')?;
            rest.trim_start_matches([' ', '[', '(', '.', '"', '\'']).split(['"', '\'', ',', ')', '\n']).next()
        };
        let all =
            || source.match_indices("Error(").flat_map(nested).chain(source.match_indices("within").filter_map(given));
        !column.is_empty() && self.within.get_or_init(|| all().collect()).contains(&column)
    }
}
