//! What the names in a program, and the words around them, say of its values and its design.

use statproof_core::is_among;

use super::phrases::{has, name_words, words};

/// How plainly a name says that it holds a raw p-value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PName {
    /// `p`, `p1` or `p_left`, which may also be a probability.
    Letter,
    Explicit,
}

pub fn p_name(name: &str) -> Option<PName> {
    (name.contains(['p', 'P']) && name.len() < 40).then_some(())?;
    let said = name_words(name);
    let kind = match () {
        _ if has(&said, " p val| pval| pv | valor p | p valor") => PName::Explicit,
        _ if said.starts_with(" p ") || said.ends_with(" p ") || said == " ps " => PName::Letter,
        _ => return None,
    };
    (!names_correction(name) && !has(&said, " thresh| cut| crit| level| alpha")).then_some(kind)
}

/// What a function that gives a p-value does, by its name.
#[derive(Clone, Copy)]
pub enum Foreign {
    Test,
    Check,
    Adjusted,
}

/// `None` for one that only fetches or rearranges results, so that nothing tells what was done to them.
pub fn foreign_kind(name: &str) -> Option<Foreign> {
    let said = name_words(name);
    let checks = " het | acorr| jarque| diagnos| stationar| unit root| adf | white | breusch| durbin| ljung| outlier| spheri\
        | overdisp| reset | rainbow| collier| mcar| gof | fit test| hwe | hardy| drift";
    let adjusts = " tukey| dunn| posthoc| post hoc| scheffe| games| nemenyi| pairwise| contrast| glht| cluster| multi";
    let fetches = " read| load| import| fread| fetch| merge| join| bind| concat| frame| table| tibble| subset| filter| select\
        | sort| order| arrange| melt| summary| tidy| get | list| apply| map | format| predict| plot| result";
    match () {
        _ if has(&said, fetches) => None,
        _ if names_assumption(name) || has(&said, checks) => Some(Foreign::Check),
        _ if names_correction(name) || has(&said, adjusts) => Some(Foreign::Adjusted),
        _ => Some(Foreign::Test),
    }
}

pub fn names_p_value(name: &str) -> bool {
    has(&name_words(name), " p | pv | pval| ps | q | qval| padj| fdr | prob| sig")
}

/// Whether the value written after this text is said to be a p-value.
pub fn labels_p_value(label: &str) -> bool {
    let text = words(label);
    !label.contains(['%', '{'])
        && label.trim_end().ends_with([':', '='])
        && [" p ", " p value ", " pvalue ", " p val "].iter().any(|end| text.ends_with(end))
        && !has(&text, "stat| t | u | f | r ")
}

pub fn names_correction(name: &str) -> bool {
    has(
        &name_words(name),
        "bonf| holm|sidak|šidák| fdr| bh |benjamini|hochberg| adj|padj| correct| corr | qvalue|spending|boundar",
    ) && !name.ends_with(".corr")
}

/// The same, for names that can mean nothing else.
pub fn names_procedure(name: &str) -> bool {
    has(
        &name_words(name),
        "bonf| holm|sidak|šidák| fdr| bh |benjamini|hochberg|padj| p adj| adjust p| correct| qvalue| multi",
    )
}

/// Whether code says that its values are on the standard normal scale.
pub fn names_standardised(code: &str) -> bool {
    has(&name_words(code), " z | zs | zscore| std | standardi| scale| transform| normali| resid| pull| latent| noise")
}

/// Whether a formula has a term for the subjects.
pub fn names_subjects(formula: &str) -> bool {
    has(&name_words(formula), " id | subj| participant| patient| person| block| error | mouse| animal")
}

/// Whether a function marks p-values with stars or letters.
pub fn names_stars(path: &str) -> bool {
    let name = statproof_catalogue::last_name(path);
    has(
        &name_words(name),
        " star | stars | asterisk| significance| mark significant| sig label| sign plot| cld list| multcomp letters",
    )
}

pub fn names_time(name: &str) -> bool {
    has(&name_words(name), " day| date| time| week| month| hour| batch| look| wave| order ")
}

pub fn names_labels(name: &str) -> bool {
    matches!(
        name_words(name).trim(),
        "label"
            | "labels"
            | "y true"
            | "y test"
            | "condition"
            | "treatment group"
            | "category"
            | "target"
            | "class"
            | "group"
            | "groups"
            | "sex"
            | "gender"
            | "arm"
            | "variant"
    )
}

/// Whether a column tells apart kinds of subject, so that nobody has two of its levels.
pub fn names_kind_of_subject(name: &str) -> bool {
    has(
        &name_words(name),
        " sex | gender | species | smoker | genotype | breed | strain | race | ethnicity | diagnosis | survived ",
    )
}

/// Whether the names of some columns say that they measure the same subjects.
pub fn names_repeated_measures(names: &[&str]) -> bool {
    names.iter().filter(|name| names_instrument(name)).count() > 1 || names_occasions(names)
}

/// Whether a name is that of something of which several are often tried on the same cases.
pub fn names_instrument(name: &str) -> bool {
    has(&name_words(name), " method| model| rater| device| judge| algorithm| classifier| eye| hand ")
}

/// The same, for names that say when or where they were measured.
pub fn names_occasions(names: &[&str]) -> bool {
    const OCCASIONS: [(&str, &str); 7] = [
        (
            " before| pre|baseline| initial| start| antes| avant| vorher| до ",
            " after| post|follow| final| end| week| month| despu| depois| après| nachher| после ",
        ),
        (" left", " right"),
        (" congruent", " incongruent"),
        (
            " t 0| t 1| time 1| visit 1| week 0| week 1| day 0| day 1| session 1| trial 1",
            " t 1| t 2| time | visit | week | day | session | trial ",
        ),
        (" morning| am ", " evening| pm "),
        (" test ", " retest"),
        (" actual| forecast| estimated", " "),
    ];
    let names: Vec<String> =
        names.iter().map(|name| name_words(name).replace(" pres", " ").replace(" pred", " ")).collect();
    let apart = |&(first, second): &(&'static str, &'static str)| {
        names.iter().any(|a| has(a, first) && names.iter().any(|b| a != b && has(b, second)))
    };
    OCCASIONS.iter().any(apart)
}

/// Whether two names are one question, asked before and after.
pub fn names_before_and_after(a: &str, b: &str) -> bool {
    let later = |name: &str| name.replace(" pre ", " post ").replace(" before ", " after ");
    let (a, b) = (name_words(a), name_words(b));
    a != b && later(&a) == later(&b)
}

/// Whether the names of some columns say that each holds a group of its own.
pub fn names_groups(names: &[&str]) -> bool {
    let groups = " unit| sample| class| a | b | 1 | 2 | old | new | urban| rural| north| south| east| west\
        | adult| juvenil| young| democrat| republican";
    let is_opposite = |a: &&str| {
        names.iter().any(|b| {
            let b = b.to_lowercase();
            ["un", "non", "no"].iter().any(|not| {
                b.strip_prefix(not).map(|it| it.trim_start_matches(['_', '.', ' ', '-'])) == Some(&a.to_lowercase())
            })
        })
    };
    names_arms(names) || names.iter().any(is_opposite) || names.iter().any(|name| has(&name_words(name), groups))
}

/// The same, for names that one subject can hardly have two of.
pub fn names_arms(names: &[&str]) -> bool {
    let arms = " group| grupo| control| ctrl| treat| placebo| variant| arm | wt | wildtype| wild type| knockout| mutant| healthy| case";
    names.iter().any(|name| has(&name_words(name), arms) || names_kind_of_person(name))
}

pub fn names_kind_of_person(name: &str) -> bool {
    has(&name_words(name), " male| female| men | women| hombre| mujer| homens| mulher| homme| femme| boys | girls ")
}

/// Whether code or its comment says that it checks the design, not a hypothesis.
pub fn checks_balance(code: &str) -> bool {
    // A column of that name is money.
    let code = &code.replace("balance\"", "").replace("balance'", "").replace(".balance", "");
    let said = name_words(code);
    has(
        &said,
        " balance | are balanced | is balanced | were balanced | if balanced | not balanced | balanced the cov| imbalance| srm | sample ratio| a a test| aa test|randomisation\
            |randomization| baseline char| baseline comparab| at baseline| table one | sanity check| manipulation check\
            | attrition check| non response bias| nonresponse bias| confounded with| hwe | hardy weinberg| inclusion rule",
    ) && !has(&said, "accuracy| account| bank| credit| balance score| life balance| energy bal| fluid bal| postural")
}

/// Whether a name says that it holds one summary for each resample.
pub fn names_replicates(name: &str) -> bool {
    let said = name_words(name);
    has(&said, " sampling dist| clt | bs replicates")
        || has(&said, " boot | bootstrap| resampled ") && has(&said, " mean| median| diff| stat| rep| dist")
}

/// Whether a column holds a value for each pair of samples.
pub fn names_distances(name: &str) -> bool {
    has(&name_words(name), " pairwise dist| pairwise sim| bray| unifrac| dissimilarit")
}

/// Whether code takes data that were set aside to confirm a choice.
pub fn names_holdout(code: &str) -> bool {
    has(&name_words(code), " test | holdout| hold out| held out| heldout| validation| valid | confirm| replication")
}

/// Whether a variable holds the words of the null hypothesis.
pub fn names_null(name: &str) -> bool {
    matches!(name_words(name).trim(), "h 0" | "ho" | "null hypothesis" | "null hyp")
}

/// Whether a name says that it holds shares or averages, where counts are needed.
pub fn names_shares(name: &str) -> bool {
    has(&name_words(name), " percent| pct | perc | proportion| prop | props | mean | means | avg | average")
}

/// Whether a name says that it holds whether the data passed a check of assumptions.
pub fn names_assumption(name: &str) -> bool {
    has(&name_words(name), " normal | normality| norm | gaussian| shapiro| levene| homogen| equal var")
}

/// Whether two names are one measure under two conditions, as `time_mouse` and `time_pen` are.
pub fn names_one_measure(a: &str, b: &str) -> bool {
    let (a, b) = (name_words(a), name_words(b));
    let is_shared =
        |word: &str| word.len() > 1 && word.starts_with(char::is_alphabetic) && b.contains(&format!(" {word} "));
    a != b && a.split(' ').any(is_shared)
}

pub fn resamples(call: &str) -> bool {
    has(call, "boot(|choice(|choices(|resample(|replace=True|replace = T|replace=T")
        || call.starts_with("sample(") && has(call, ", TRUE)|, T)|,TRUE)|,T)")
}

const DRAWS: &str =
    " random| rng | rvs | sample | resample| shuffle| permut| simul| sim | generat| gen | draw| bootstrap";

/// Whether a value that was made for this reason, by this code, is generated at random.
pub fn draws(reason: &str, code: &str) -> bool {
    let names_draw = |(at, _): (usize, &str)| {
        let name = code[..at].rsplit(|c: char| !c.is_alphanumeric() && !"._".contains(c)).next().unwrap_or_default();
        let callee = name_words(name);
        has(&callee, DRAWS) && !has(&callee, " load| read| fetch| sample data| sample sums| sample names| sample size")
    };
    reason == "a random draw" || code.match_indices('(').any(names_draw)
}

/// Whether code says that it shows p-values without their correction on purpose.
pub fn names_uncorrected(code: &str) -> bool {
    has(&name_words(code), " raw | uncorr| unadj| nominal| before | without | naive | suggestive| trend| not survive")
}

pub fn names_false_discoveries(code: &str) -> bool {
    has(&name_words(code), " fdr| bh | q | qval|benjamini|false discover")
}

/// Whether a call widens its confidence interval for several comparisons, as in `conf.level = 1 - 0.05 / 3`.
pub fn divides_confidence(call: &str) -> bool {
    call.split_once("conf").is_some_and(|(_, level)| level.split(',').next().is_some_and(|level| level.contains('/')))
}

/// Whether a name is that of the subjects, or of their numbers.
pub fn names_unit(name: &str) -> bool {
    let said = name_words(name);
    let mut words =
        said.split_whitespace().filter(|word| !is_among("id ids nr no num number code name all list", word));
    let is_unit = |word: &str| {
        let word = word.strip_suffix('s').unwrap_or(word);
        is_among("subject subj sub participant patient mouse mice animal respondent speaker listener pid", word)
            || said.ends_with(" id ")
                && is_among(
                    "user client customer visitor student player worker person individual child rat fish bird",
                    word,
                )
    };
    words.next().is_some_and(is_unit) && words.next().is_none()
}

/// Whether a column names things that are each measured, other than subjects.
pub fn names_thing(name: &str) -> bool {
    let said = name_words(name);
    let mut words = said.split_whitespace().filter(|word| !is_among("id name code", word));
    let things = "country state city county region district store product item task question problem instance dataset \
        image track game match team school site station company firm";
    words.next().map_or(said == " id ", |word| is_among(things, word)) && words.next().is_none()
}

/// Whether a column numbers the repeated measurements of a subject.
pub fn names_repetition(name: &str) -> bool {
    let said = name_words(name);
    let mut words = said.split_whitespace().filter(|word| !is_among("id nr no num number n index", word));
    words.next().is_some_and(|word| is_among("trial session visit timepoint repetition epoch", word))
        && words.next().is_none()
}

/// Whether one column is named as the classes into which another is cut, as `bmi_category` is.
pub fn names_classes_of(values: &str, classes: &str) -> bool {
    let (values, classes) = (name_words(values), name_words(classes));
    let kind = classes.strip_prefix(&values).map(str::trim);
    kind.is_some_and(|kind| is_among("group category cat class level bin band range quartile tertile risk", kind))
}

/// Whether one name is that of some successes, and the other that of all the trials.
pub fn names_part_and_total(part: &str, total: &str) -> bool {
    let (part, total) = (name_words(part), name_words(total));
    let is_success =
        |said: &str| has(said, " conver| success| click| complet| finish| purchas| signup| sign up| retain");
    has(&total, " total | visitors | impressions | trials | nobs ")
        && !has(&total, " no | non | not | fail| without | lost | drop")
        && !is_success(&total)
        && is_success(&part)
}

/// Whether a column holds what is varied within each subject of an experiment.
pub fn names_trial_factor(name: &str) -> bool {
    has(&name_words(name), " congruen| validity| trial type| session| timepoint| time point")
}

/// Whether a column holds measurements, and so no counts.
pub fn names_measurement(name: &str) -> bool {
    is_among("age salary income height weight price temperature bmi duration length width", name_words(name).trim())
}

/// Whether a column holds an outcome on a scale, as against telling cases apart.
pub fn names_rating(name: &str) -> bool {
    has(&name_words(name), " rating| score| grade| response| answer| likert| level| outcome| satisf")
}

/// Whether a sentence gives what the data looked like as the reason for a direction.
pub fn picks_direction(sentence: &str) -> bool {
    let cause = sentence.split_once(" because ").map_or(sentence, |(_, cause)| cause);
    let (said, reason) = (words(sentence), words(cause.split(',').next().unwrap_or(cause)));
    let is_seen =
        has(&said, " boxplot| box plot| the plot | the graph| histogram| sample mean| observed mean| we saw ")
            || has(&reason, " since the mean| because the mean");
    is_seen
        && !has(&reason, " want| whether| hypothes| claim| question| expect| if ")
        && has(&said, " since | because | based on | from the | given that| as the | so we | therefore ")
        && (has(&said, " higher| larger| greater| lower| smaller| less ")
            || has(&said, " because the box| because the plot| because the hist"))
        && (has(&said, " one sided| one tail| right tail| left tail| alternative | test whether| test if")
            || has(&said, " than ") && has(&said, " looks| seem| appear"))
}
