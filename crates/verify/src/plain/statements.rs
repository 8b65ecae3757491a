//! What a sentence says of a test: that there is an effect, that none was found, or that there is none.

use super::lexicon::{
    ACCEPTS, ACCEPTS_NULL, ALTERNATIVE, ASSERTS_NULL, DENIALS, EFFECTS, HEDGES, INFERS, KEEPS_NULL, LABELS, NEGATIONS,
    NULL, QUALIFIERS, QUOTES, REJECTS, REJECTS_ALTERNATIVE, STATES_FACT, SUGGESTS_NULL,
};
use super::phrases::{has, words};

/// The sentences of a text, each with its offset. A line that goes on in lower case, or after a comma, belongs to the one before it.
pub fn sentences(text: &str) -> Vec<(usize, &str)> {
    let (mut all, mut start) = (Vec::new(), 0);
    let stops = text.char_indices().filter(|(_, c)| matches!(c, '.' | '!' | '?' | '\n' | '。'));
    for (at, c) in stops.chain([(text.len(), '。')]) {
        let rest = text.get(at + c.len_utf8()..).unwrap_or_default();
        let ends = match c {
            '.' | '!' | '?' => {
                (rest.starts_with(char::is_whitespace) || rest.starts_with("<br") || runs_on(&text[..at], rest))
                    && !text[..at].ends_with("i.e")
            }
            '\n' => {
                !rest.trim_start_matches([' ', '\t', '#', '\'']).starts_with(char::is_lowercase)
                    && !text[..at].trim_end_matches([' ', '\r']).ends_with(',')
            }
            c => c == '。',
        };
        if ends {
            let end = text.len() - rest.len();
            all.extend(text[start..end].contains(char::is_alphabetic).then(|| (start, &text[start..end])));
            start = end;
        }
    }
    all
}

/// Whether only the space is missing after a full stop, as against a name such as `df.Age`.
fn runs_on(before: &str, after: &str) -> bool {
    let last = before.chars().rev().take_while(|c| c.is_lowercase()).count();
    let next = after.split_once(|c: char| !c.is_alphabetic()).filter(|_| after.starts_with(char::is_uppercase));
    last > 3 && next.is_some_and(|(word, _)| after[word.len()..].starts_with([' ', ',']))
}

/// The words of a sentence. Naming the level is no hedge, and a bracket just after the hypothesis only spells it out.
pub fn normalised(sentence: &str) -> String {
    let is_gloss = |before: &str| ["ypothesis", "H0", "ull"].iter().any(|end| before.trim_end().ends_with(end));
    let said = sentence
        .split_once('(')
        .filter(|parts| is_gloss(parts.0) && parts.1.len() > 8)
        .map(|(before, after)| format!("{before} {}", after.split_once(')').map_or("", |rest| rest.1)));
    // "No, ..." answers a question, and denies nothing that follows.
    let plain = said.as_deref().unwrap_or(sentence);
    let drawn = with_inference_spelled_out(plain);
    let plain = drawn.as_deref().unwrap_or(plain);
    let said = match has(plain, "No,|No -|NO,|ignificant:") {
        true => words(
            &plain.replace("ignificant:", "ignificant so").replace("No,", "").replace("No -", "").replace("NO,", ""),
        ),
        false => words(plain),
    };
    if !has(&said, " significance | same and not | statistically ") {
        return said;
    }
    said.replace(" level of significance ", " ")
        .replace(" significance level ", " ")
        .replace(" same and not significant ", " same ")
        .replace(" statistically eq", " eq")
        .replace(" statistically the same ", " the same ")
        .replace(" statistically identical ", " identical ")
}

/// "H0 stands, the drug has no effect" has a "so" for its comma.
fn with_inference_spelled_out(sentence: &str) -> Option<String> {
    let (verdict, rest) = sentence.rsplit_once([',', ';', '，'])?;
    let (before, after) = (words(verdict.rsplit(',').next()?), words(rest));
    let is_verdict = rejects_null(&before) == Some(false) || before.ends_with(" not significant ");
    let recalls = has(&before, " that | de que |что") || has(&after, " that | which | stat| где | что | que | котор");
    (is_verdict && !recalls).then(|| format!("{verdict} so {rest}"))
}

/// Whether a normalised sentence rejects the alternative.
fn rejects_alternative(said: &str) -> bool {
    let is_named =
        || has(said, " alternativ| h1 |альтернатив") && !has(said, NULL) && !has(said, " favo| accept| acep| aceit");
    has(said, REJECTS_ALTERNATIVE) || has(said, " rejeitad| rechazad| rejetée| ditolak|отвергается") && is_named()
}

/// Whether a normalised sentence affirms or denies one of these words, if it has one.
fn affirms(said: &str, verbs: &[&str]) -> Option<bool> {
    let at = verbs.iter().find_map(|verb| said.find(verb))?;
    let before = &said[..said.ceil_char_boundary(at + 1)];
    // A negation in an earlier clause is about something else.
    let is_own_clause =
        [" we ", " we can ", " we must ", " we will ", " we should "].iter().any(|end| before.ends_with(end));
    let clause = INFERS.iter().chain(&[" then "]).filter_map(|word| before.rfind(word)).max().unwrap_or(0);
    Some(is_own_clause || !has(&before[clause..], NEGATIONS))
}

/// Whether a normalised sentence rejects the null hypothesis, or says that it does not.
pub fn rejects_null(said: &str) -> Option<bool> {
    if has(said, KEEPS_NULL) {
        return Some(false);
    }
    affirms(said, &REJECTS).filter(|_| !rejects_alternative(said))
}

/// Whether a message opens by rejecting the null hypothesis, and takes none of it back.
pub fn rejects_outright(message: &str) -> bool {
    let said = words(message);
    let opening = said.strip_prefix(" we").unwrap_or(&said);
    [" reject the null", " reject null", " reject h0"].iter().any(|start| opening.starts_with(start))
        && !has(&said, NEGATIONS)
        && !has(&said, " false ")
        && !message.contains([':', '?'])
}

/// The sentence that infers from rejecting the null hypothesis that nothing is significant, with its offset.
pub fn taken_back(message: &str) -> Option<(usize, &str)> {
    let all = sentences(message);
    let rejection = all.iter().position(|(_, sentence)| rejects_null(&normalised(sentence)) == Some(true))?;
    all.get(rejection + 1).copied().filter(|(_, sentence)| {
        let said = normalised(sentence);
        INFERS.iter().any(|word| said.starts_with(word))
            && has(&said, " is no significant| are no significant| not significantly differ")
    })
}

/// Whether a normalised sentence accepts the null hypothesis in so many words.
pub fn accepts_by_name(said: &str) -> bool {
    let is_denied = || {
        has(
            said,
            " not accept| cannot accept| cant | not exactly| not fully| not be accept| never accept| not mean| not the same as| no se acepta\
            | no acepta| no tenemos suficiente| não aceita|не принима| or reject| reject or| or accept| tidak diterima|不接受| edilemez| edilmez",
        )
    };
    // The null hypothesis may be spelled out in place of its name.
    let is_spelled_out =
        || said.split_once(" hypothesis that").is_some_and(|(verb, what)| has(verb, ACCEPTS) && asserts_null(what));
    let is_accepted = has(said, ACCEPTS) && (has(said, NULL) || is_spelled_out()) && !has(said, ALTERNATIVE);
    (is_accepted && rejects_null(said) != Some(true)
        || has(said, ACCEPTS_NULL)
        || rejects_alternative(said) && affirms(said, &REJECTS) == Some(true))
        && !is_denied()
}

fn asserts_null(said: &str) -> bool {
    let words: Vec<&str> = said.split(' ').collect();
    let denies = |at: usize| {
        let next = &words[at + 1..words.len().min(at + 5)];
        let effect = next.iter().position(|word| has(&format!(" {word}"), EFFECTS));
        effect.is_some_and(|at| !has(&format!(" {} ", next[..at].join(" ")), QUALIFIERS))
    };
    let is_absent = || said.split_once(" absence of ").is_some_and(|(_, what)| has(what, " effect | difference"));
    has(said, ASSERTS_NULL)
        || has(
            said,
            " produce the same| produces the same| yield the same| take the same| spend the same| earn the same\
            | weigh the same| score the same| behave the same| work the same| works the same| cost the same| generate the same| make the same amount\
            | give the same| gives the same| perform equally| grow the same| last the same",
        )
        || is_absent()
        || said.ends_with(" нет ") && has(words.get(1).map_or("", |first| &said[..=first.len()]), EFFECTS)
        || has(said, EFFECTS)
            && (0..words.len()).any(|at| DENIALS.contains(&words[at]) && words[at] != "non" && denies(at))
}

/// The sentence of one message that the other message repeats with a negation, as "the die is fair" is by "the die is
/// not fair".
pub fn denied_by<'m>(message: &'m str, other: &str) -> Option<(usize, &'m str)> {
    let positive = |sentence: &str| {
        let said = normalised(&sentence.replace("!=", " not is ").replace("==", " is "));
        let kept: Vec<&str> = said.split_whitespace().filter(|word| !DENIALS.contains(word)).collect();
        (kept.len() == said.split_whitespace().count(), kept.join(" ").replace("does ", "").replace("do ", ""))
    };
    let denied: Vec<String> = sentences(other).iter().map(|x| positive(x.1)).filter(|x| !x.0).map(|x| x.1).collect();
    sentences(message).into_iter().filter(|_| !denied.is_empty()).find(|(_, sentence)| {
        let (is_positive, said) = positive(sentence);
        let spaced = format!(" {said} ");
        is_positive
            && said.matches(' ').count() > 1
            && has(&spaced, STATES_FACT)
            && denied.contains(&said)
            && !has(&spaced, HEDGES)
            && !has(&spaced, NULL)
            && rejects_null(&spaced).is_none()
    })
}

/// Whether a normalised sentence says that there is no effect, as against that none was found.
pub fn denies_effect(said: &str) -> bool {
    let is_flat = |clause: &str| asserts_null(clause) && !has(clause, HEDGES) && !has(clause, QUOTES);
    // What is drawn from a careful statement is a statement of its own.
    let inferred = || INFERS.iter().filter_map(|word| said.rfind(word)).max();
    asserts_null(said)
        && (is_flat(said) || inferred().is_some_and(|at| has(&said[at..], ASSERTS_NULL) && is_flat(&said[at..])))
}

/// Whether a normalised sentence leaves the null hypothesis standing, and then claims to have shown something.
pub fn proves_by_failure(said: &str) -> bool {
    let claim = [" confirm that ", " confirms that ", " proves that ", " prove that ", " conclude that "]
        .iter()
        .find_map(|verb| said.split_once(verb));
    claim.is_some_and(|(reason, claim)| {
        let is_denied = reason.rsplit(' ').take(4).any(|word| has(&format!(" {word} "), NEGATIONS) || word == "to");
        (rejects_null(&format!("{reason} ")) == Some(false) || has(reason, " not significant") && has(said, " prove"))
            && !is_denied
            && !has(&format!(" {claim}"), HEDGES)
            && !has(&format!(" {claim}"), " need| more data| further | larger | warrant| require")
            && rejects_null(claim).is_none()
            && claim.matches(' ').count() > 2
    })
}

/// Whether a normalised sentence asks if there is an effect, and the next is only a denial.
pub fn answers_no(question: &str, answer: &str) -> bool {
    answer == " no "
        && has(question, " affect| effect on | influenc| impact | play a role| depend on ")
        && !has(question, " result| test| outlier| prove| conclu| data | model| analys| estimate")
        && !has(question, HEDGES)
        && !has(question, NEGATIONS)
}

/// Whether a normalised sentence concludes that things are alike, with no word of evidence.
pub fn calls_alike(said: &str) -> bool {
    has(said, SUGGESTS_NULL)
        && INFERS.iter().any(|word| said.contains(word))
        && !has(said, HEDGES)
        && !has(said, QUOTES)
}

pub fn is_flag_of_significance(text: &str) -> bool {
    matches!(words(text).trim(), "significant" | "is significant") && !text.contains('?')
}

pub fn is_hedged(text: &str) -> bool {
    has(&words(text), HEDGES)
}

pub fn is_null_label(text: &str) -> bool {
    let label = words(text.split('(').next().unwrap_or_default());
    LABELS.split('|').any(|known| label.trim() == known)
}

/// The first sentence of a message that takes the null hypothesis to be true, with its offset.
///
/// In "H0 stands: the means are equal", the colon may only recall the hypothesis. It concludes where the other outcome's
/// message [`states_an_effect`] after its own colon.
pub fn accepted_null(message: &str, is_contrasted: bool) -> Option<(usize, &str)> {
    sentences(message).into_iter().find(|(_, sentence)| {
        let said = normalised(sentence);
        let is_recalled = || {
            !is_contrasted
                && sentence.split_once(':').is_some_and(|(label, _)| label.len() < 50 && has(&words(label), NULL))
        };
        accepts_by_name(&said)
            || proves_by_failure(&said) && !has(&said, " normal| varian")
            || denies_effect(&said)
                && !is_recalled()
                && !has(&said, " whether | variances | residuals ")
                && rejects_null(&said) != Some(true)
            || has(&said, SUGGESTS_NULL) && !is_hedged(message) && !has(&said, " not | unlikely")
    })
}

/// Whether a message goes on after a colon, and not to recall the null hypothesis.
pub fn states_an_effect(message: &str) -> bool {
    message.split_once(':').is_some_and(|(_, rest)| rest.split_whitespace().count() > 1 && !denies_effect(&words(rest)))
}

/// What the null hypothesis of a test is about, for messages that name neither it nor significance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Normality,
    Difference,
    Other,
}

/// Whether a message says that the test was significant, or that it was not.
pub fn outcome(message: &str, topic: Topic) -> Option<bool> {
    if let label @ ("*" | "ns") = message.trim() {
        return Some(label == "*");
    }
    sentences(message).into_iter().find_map(|(_, sentence)| {
        let said = normalised(sentence);
        match topic {
            _ if let Some(rejects) = rejects_null(&said) => Some(rejects),
            _ if has(&said, " alternative hypothesis is true| alternate hypothesis is true") => Some(true),
            _ if has(&said, " null hypothesis is true") && !has(&said, " if | given | under ") => Some(false),
            _ if accepts_by_name(&said) || has(&said, " insignifican| nonsignifican| незначим") => Some(false),
            _ if has(&said, " marginal| trend| almost | nearly | practical| if | whether ") => None,
            _ if let Some(is_significant) =
                affirms(&said, &[" significant", " significativ", " signifikan", " значим"]) =>
            {
                Some(is_significant)
            }
            Topic::Normality => affirms(&said, &[" normal", " gaussian"]).map(|is_normal| !is_normal),
            Topic::Difference if denies_effect(&said) => Some(false),
            Topic::Difference if has(&said, " are not equal| are unequal| are not the same") => Some(true),
            Topic::Difference => affirms(
                &said,
                &[
                    " different",
                    " differ ",
                    " differs ",
                    " a difference",
                    " are dependent",
                    " are associated",
                    " are related",
                ],
            ),
            Topic::Other => None,
        }
    })
}

pub fn speaks_of_test(message: &str) -> bool {
    let said = words(message);
    has(&said, "signific|signifik|hypothes|hipótes|гипотез|значим|显著| h0| ho | reject") && !has(&said, " practical")
}

/// Whether a message puts what stands before its comparative above what stands after it, and those two parts.
pub fn comparison(message: &str) -> Option<(bool, String, String)> {
    const MORE: [&str; 5] = [" greater ", " higher ", " larger ", " more ", " bigger "];
    const LESS: [&str; 4] = [" less ", " lower ", " smaller ", " fewer "];
    sentences(message).into_iter().find_map(|(_, sentence)| {
        let said = super::phrases::name_words(sentence);
        let (before, after) = said.split_once(" than ").map(|(a, b)| (format!("{a} "), format!(" {b}")))?;
        let [more, less] = [&MORE[..], &LESS].map(|list| list.iter().any(|word| before.contains(word)));
        (more != less && !has(&before, NEGATIONS) && !has(&before, NULL)).then_some((more, before, after))
    })
}
