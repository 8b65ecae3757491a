//! Whether a text announces that there is no effect, as against that none was found.

use super::phrases::{has, name_words, words};

/// Phrases that say there is no effect. Spaces mark the edges of words.
const ASSERTS_NULL: &str = "\
     no difference| no diff | no real difference| no effect| no impact| no influence| no relation| no association|\
     no correlation| no change| no dependen| no link|not differ| not affect| not influence| not impact| not related|\
     not associated| not correlated| not dependent| not depend | unrelated| uncorrelated| are independent|\
     is independent| independent of| probably independent| likely independent| are equal| look equal|\
     looks equal| seem equal| seems equal| appear equal| appears equal| be equal| look the same| looks the same|\
     be the same| are similar| is similar| are alike| no es diferente| is equal| all equal|\
     no benefit| not benefit| no improvement| not improve|\
     means equal| equal mean| equal median| equal proportion| are the same| are same| is the same| is same|\
     all the same| same distribution| same mean| same median| same population| same performance| same effect|\
     identical| equivalent| equally | ineffective| not work| null is true| null hypothesis is true|\
     null hypothesis holds| h0 holds| h0 is true| ho is true|\
     no hay diferencia| no existe diferencia| son iguales| misma distribuci| não há diferença| são iguais|\
     mesma distribui| pas de différence| aucune différence| sont égales| sont égaux| même distribution|\
     kein unterschied| keinen unterschied| sind gleich| nessuna differenza| sono uguali| geen verschil| brak różnic|\
     różnic nie ma| fark yoktur| tidak ada perbedaan|различий нет|нет различий|нет разницы|разницы нет|не различаются|\
    не отличаются| равны|没有差异|无差异|没有差别|没有区别|差がない|差はない|差なし|차이가 없|차이 없";

/// A label that is only this word.
const LABELS: &str = "same|equal|equals|independent|unchanged|iguales|iguais|gleich|égal|равны";

const ACCEPTS: &str = " accept| retain and accept| acepta| aceita| akzeptier| angenommen| accett|принима| kabul| diterima|\
    接受|採択|채택";
const NULL: &str = " null| h0| ho | h 0 | h₀| nul|нулев|原假设|零假设|帰無|귀무";
const ALTERNATIVE: &str = " alternat| h1| ha | h₁|альтернатив|备择|対立|대립";

/// Words that turn the statement into one about evidence.
const HEDGES: &str = "signific|signifik|statistic|evidence|evidenc|evidênc|detect| found| find | observed| conclude that \
    there is a| cannot conclude| not conclude| cannot say| not say| not mean| not prove| not show| not rule| inconclusive|\
     may | might | could | insufficient| not enough| consistent with| compatible with| clear | anlaml| istotn|\
    значим|существенн|显著|有意|유의";

/// What follows these is the null hypothesis being quoted, not asserted.
const QUOTES: &str = "hypothesis that|hypothesis of|null that|null of|h0 that|h0 of|assumption that|assumption of";

pub fn accepts_null(text: &str) -> bool {
    // Naming the level is no hedge.
    let text = words(text).replace(" level of significance ", " ").replace(" significance level ", " ");
    let is_denied = || has(&text, " not accept| cannot accept| not be accept| not accepted|не принима");
    if has(&text, ACCEPTS) && has(&text, NULL) && !is_denied() && !has(&text, ALTERNATIVE) {
        return true;
    }
    let is_label = LABELS.split('|').any(|label| text.trim() == label);
    is_label
        || has(&text, ASSERTS_NULL)
            && !has(&text, HEDGES)
            && !has(&text, QUOTES)
            && !has(&text, " not equal| not the same")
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

pub fn names_time(name: &str) -> bool {
    has(&name_words(name), " day| date| time| week| month| hour| batch| look| wave| order ")
}

pub fn names_labels(name: &str) -> bool {
    matches!(
        name_words(name).trim(),
        "label" | "labels" | "y true" | "target" | "class" | "group" | "groups" | "sex" | "gender" | "arm" | "variant"
    )
}

/// Whether the names of some columns say that they measure the same subjects.
pub fn names_repeated_measures(names: &[&str]) -> bool {
    const INSTRUMENTS: &str = " method| model| rater| device| judge| algorithm| classifier| eye| hand ";
    const OCCASIONS: [(&str, &str); 7] = [
        (INSTRUMENTS, INSTRUMENTS),
        (
            " before| pre|baseline| initial| start| antes| avant| vorher| до ",
            " after| post|follow| final| end| week| month| despu| depois| après| nachher| после ",
        ),
        (" left", " right"),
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

/// Whether the names of some columns say that each holds a group of its own.
pub fn names_groups(names: &[&str]) -> bool {
    let groups = " unit| sample| class| a | b | 1 | 2 | old | new ";
    names_arms(names) || names.iter().any(|name| has(&name_words(name), groups))
}

/// The same, for names that one subject can hardly have two of.
pub fn names_arms(names: &[&str]) -> bool {
    let arms =
        " group| grupo| control| ctrl| treat| placebo| variant| arm | male| female| men | women| wt | healthy| case";
    names.iter().any(|name| has(&name_words(name), arms))
}

/// Whether code or its comment says that it checks the design, not a hypothesis.
pub fn checks_balance(code: &str) -> bool {
    has(
        &name_words(code),
        " balance | balanced | imbalance| unbalanced| srm | sample ratio| a a test| aa test|randomisation check|randomization check| baseline char| baseline comparab| table one | sanity check| manipulation check",
    ) && !has(&name_words(code), "accuracy| account| bank| credit")
}

pub fn resamples(call: &str) -> bool {
    has(call, "choice(|choices(|resample(|replace=True|replace = TRUE|replace=TRUE|replace = T")
}

/// Whether a value that was made for this reason, by this code, is generated at random.
pub fn draws(reason: &str, code: &str) -> bool {
    let callee = name_words(code.rsplit_once('(').map_or("", |(callee, _)| callee));
    reason == "a random draw"
        || has(
            &callee,
            " random| rng | rvs | sample | resample| shuffle| permut| simul| sim | generat| gen | draw| bootstrap",
        )
}

pub fn names_false_discoveries(code: &str) -> bool {
    has(&name_words(code), " fdr| bh | q | qval")
}

/// Whether a file tells its reader of a correction, which may then be applied by eye.
pub fn mentions_correction(source: &str) -> bool {
    has(&source.to_lowercase(), "bonferroni|sidak|šidák")
}

/// Whether a file speaks of things that are tested by the thousand.
pub fn mentions_screen(source: &str) -> bool {
    has(&name_words(source), " gene | genes | proteins | probes | transcripts | snp | snps | cpg | voxel")
}

/// Whether a file speaks of the subjects that its rows stand for.
pub fn mentions_subjects(source: &str) -> bool {
    has(&source.to_lowercase(), "subject|participant|patient|per student|each student")
}

/// Whether a file names this column as a factor that varies within subjects.
pub fn names_within_factor(source: &str, column: &str) -> bool {
    source.match_indices("within").any(|(at, word)| {
        let given = source[at + word.len()..].trim_start_matches([' ', '=', '[', '(', '.', '"', '\'']);
        given.strip_prefix(column).is_some_and(|rest| rest.starts_with(['"', '\'', ',', ')']))
    })
}
