//! What a sentence says of a test: that there is an effect, that none was found, or that there is none.

use super::phrases::{has, words};

/// Phrases that say there is no effect. Spaces mark the edges of words.
const ASSERTS_NULL: &str = " no difference| no diff | no real difference| no effect| no real effect| no impact\
    | no influence| no relation| no association| no correlation| no change| no dependen| no link| no connection\
    |not differ| not any difference| not a difference| not affect| not influence| not impact| not related\
    | not have an effect| not have any effect| not have an impact| not have any impact| not have effect\
    | not make a difference| not make any difference| not matter| not vary| not associated| not correlated\
    | not dependent| not depend | unrelated| uncorrelated| are independent| is independent| independent of\
    | probably independent| likely independent| are equal| look equal| looks equal| seem equal| seems equal\
    | appear equal| appears equal| be equal| look the same| looks the same| be the same| is equal| all equal\
    | were equal| were the same| no benefit| not benefit| no improvement| not improve| means equal| equal mean\
    | equal median| equal proportion| are the same| are same| is the same| is same| all the same| same distribution\
    | from the same| similar groups| same mean| same median| same average| same population| same performance\
    | same effect| same proportion| same rate| perform the same| performs the same| identical| equivalent| equally \
    | ineffective| not effective| not work| almost the same| nearly the same| basically the same\
    | essentially the same| roughly the same| almost equal| have the same| has the same| remains the same\
    | remain the same| no preference| no advantage| no role| correlation is zero| difference is zero\
    | effect is zero| is no interaction| was no interaction| not play a role| not play any role| no bearing| no distinction\
    | similar proportions| sao independentes| mesma media| misma para| mismo para\
    | kelompok sama| sama saja| sama rata| yoktur| không khác| không ảnh hưởng| nie różni| są niezależne\
    | is gelijk| ingen skillnad| ingen forskel| sono indipendenti| ne diffèrent pas| brak interakcji| nothing to do with| not better| no better| null is true\
    | null hypothesis is true| null hypothesis is correct| null hypothesis holds| h0 holds| h0 is true| ho is true\
    | no es diferente| no hay diferencia| no existe diferencia| no existen diferencia| no hay relaci\
    | no existe relaci| no hay efecto| no hay asociaci| iguales | es igual| no difiere| no influye| no afecta\
    | son independientes| misma distribui| misma distribuci| misma media| não há diferença| não existe diferença\
    | não há relação| iguais | não difere| não influ| não há efeito| não há associa| são independentes\
    | mesma distribui| pas de différence| aucune différence| sont égales| sont égaux| sont indépendant\
    | sont identiques| même distribution| pas d effet| pas de lien| kein unterschied| keinen unterschied\
    | kein zusammenhang| keinen einfluss| sind gleich| gleiche verteilung| sind unabhängig| mesma média| mesma popula\
    | misma poblaci| takie same| taki sam| из одного распредел| одного и того же|같습니다|같은 분포|一样|同一分布\
    | nessuna differenza\
    | non c è differenza| zijn gelijk| nie ma różnic| sono uguali| geen verschil| brak różnic| różnic nie ma\
    | są równe| eşittir| aynıdır| aynı dağıl| farklı değil| bağımsızdır| etkisi yok| fark yoktur| fark yok \
    | farklılık yok| ilişki yok| tidak ada perbedaan| tidak terdapat perbedaan| tidak ada hubungan\
    | tidak ada pengaruh| tidak berbeda| adalah sama| tidak berpengaruh| không có sự khác biệt| bằng nhau| như nhau\
    |различий нет|нет различий|нет разницы|разницы нет|не различа|не отлича| равны| одинаков|не влияет|нет связи\
    |не связан|независимы|отличий нет|нет отличий|没有差异|无差异|没有差别|没有区别|没有影响|相互独立|沒有差異\
    |差がない|差はない|差なし|차이가 없|차이 없|차이는 없|관련이 없|관계가 없|같다|동일하|独立的|相同|相等|无关\
    | nema razlik| ne utječe| ne utiče| nije faktor| ni razlik| není rozdíl| nemá vliv| nincs különbség| ei eroa| ingen forskjell\
    | είναι ανεξάρτητ| δεν διαφέρ| δεν υπάρχει διαφορ| δεν υπάρχει σχέση| nu există diferen| pas d association| pas de relation\
    | ne diffère pas| ne dépend pas| rates equal| proportions equal| aucun effet| aucun lien| as safe as| as effective as| as good as| just as well| just as effective|等しい|差は無";

/// These may only describe what was observed, so any talk of evidence nearby excuses them.
const SUGGESTS_NULL: &str = " are similar| is similar| are alike| due to chance| by chance";

/// Stems of words for an effect. Shortly after a negation, they deny it.
const EFFECTS: &str = " differ| effect| affect| impact| influ| relat| associa| correla| dependen| improv| increas| decreas\
    | reduc| diferen| différen| unterschied| perbedaan| berbeda| hubungan| pengaruh| relaci| relaç| efect| efeit| asocia\
    | различ| отлич| разниц| влия| зависи| связ";
/// Between the two, these leave room for a small effect, or speak of something else.
const QUALIFIERS: &str = " causal| pairwise| further| post | strong| substantial| meaningful| nota| noticeab| major | big | large | much | considerabl\
    | reliabl| apparent| obvious| proof | proven | reject| rechaz| rejeit\
    | отверг| отклон| tolak| sign | sig | sufficient| support| see | seen | sure \
    | only | demonstra| discern| measurab| credible| conclusive| comput| calculat| report| test| correct| indica\
    | reason| and | but ";

/// A label that is only this word.
const LABELS: &str =
    "same|the same|equal|equals|independent|unchanged|accept|accepted|iguales|iguais|gleich|égal|равны";

const ACCEPTS: &str = " accept | accepts | accepted | accepting | acepta| aceita| accepte| akzeptier| angenommen\
    | prihvaćam| prihvaća se| prihvatam| sprejme| přijím| prijím| aksepter| accepter| elfogad| hyväksy| αποδεχ| δεχόμαστε\
    | accett| przyjm|принима|принять| kabul| diterima| terima | menerima| chấp nhận|接受|採択|채택";
const NULL: &str = " null| h0| ho | μηδενικ| h 0 | h o | h₀| nul|нулев|原假设|零假设|虛無|帰無|귀무|영가설";
const ALTERNATIVE: &str = " alternat| h1| ha | h 1 | h a | h₁|альтернатив|备择|対立|대립";
const ACCEPTS_NULL: &str = " accept the null| accept null| accept our null| accept h0| accept ho | accept the h0\
    | accepting the null| accepting null| null hypothesis is accepted| null hypothesis accepted| h0 is accepted\
    | h0 accepted| ho is accepted| ho accepted|귀무가설을 채택|귀무가설 채택|귀무가설이 채택|영가설을 채택|영가설이 채택|接受原假设|帰無仮説を採択\
    | h1 kan forkastes| h1 forkastes";
/// Ways to leave the null hypothesis standing that have no negation before the verb.
const KEEPS_NULL: &str = " reject is false| reject false| retain the null| retain h0| null fly| reddedilemez| nicht verworfen\
    | nicht abgelehnt| beibehalten| podstaw do odrzuc| non rifiut| không bác bỏ|기각하지|기각할 수 없|棄却でき|棄却されな";
const REJECTS_ALTERNATIVE: &str = " reject the alternat| reject alternat| reject h1| reject ha | rejecting the alternat\
    | alternative hypothesis is rejected| alternate hypothesis is rejected| h1 is rejected| h1 rejected";
const REJECTS: [&str; 10] =
    [" reject", " rechaz", " rejeit", " rejet", " отверг", " отклон", " tolak", " ditolak", "拒绝", "拒絕"];
pub const NEGATIONS: &str = " not | no | non | none | cannot | cant | dont | fail| unable | insufficient | lack| without | never | nao |不能|不拒|不可|无法|無法|未能\
    | nor | neither | não | falha| ne | pas | не | нет | tidak | gagal ";

const DENIALS: [&str; 14] =
    ["нет", "kein", "keine", "not", "no", "não", "nao", "не", "nicht", "niet", "non", "nie", "tidak", "không"];

/// Verbs that state a fact, where others give advice.
const STATES_FACT: &str = " is | are | has | have | follow| fit| come| match| equals | es | son | é | são | ist | sind \
    | est | sont | jest | są | равн| соответств| sama ";

/// Words that turn the statement into one about evidence.
const HEDGES: &str = "signif|signfi|statistical|evidence|evidenc|evidênc|detect| found| find | observ| encontr| suficient| gefunden| trouv| ditemukan| nyata| bermakna\
    |обнаруж|выявл|найден|достаточн|发现| seen \
    | shown | established| demonstrated| identified| discern| conclude that there is a| cannot conclude\
    | not conclude| cannot say| not say| not mean| not prove| not show| not imply| not necessarily| not rule\
    | cannot rule| not confirm| cannot confirm| not claim| cannot claim| inconclusive| plausibl| may | might | could \
    | insufficient| not enough| consistent with| compatible with| clear | margin| practical| anlaml| istotn| ý nghĩa\
    | no se puede| no podemos| não é possível| não podemos| ne peut| tidak cukup| cukup bukti|не можем|нельзя|无法\
    |不能认为|证据|言えない|いえない|수 없|증거|значим|существенн|основани|显著|顯著|有意|유의| značajn| významn| szignifik| merkits| σημαντικ| semnificativ";

pub const INFERS: [&str; 17] = [
    " alors ",
    " therefore ",
    " hence ",
    " thus ",
    " so ",
    " meaning ",
    " which means ",
    " i e ",
    " in other words ",
    " implying ",
    " por lo tanto ",
    " es decir ",
    " portanto ",
    " ou seja ",
    " donc ",
    " следовательно ",
    " то есть ",
];

/// What follows these is the null hypothesis being quoted, not asserted.
const QUOTES: &str = "hypothesis that|hypothesis of|hypothesis which|hypothesis stating|null that|null of|h0 that\
    |h0 of|assumption that|assumption of|claim that|idea that|possibility that|hipótesis de que|hipótesis nula de\
    |гипотезу о|гипотеза о| not all | unlikely| not equal| not the same| не равны| not have the same| no son iguales| não são iguais\
    | eşit değil| same test| same exam| same answer| same result| same conclusion| same p |不一样|不相|неодинаков| не одинаков";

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
    Some(is_own_clause || !has(before, NEGATIONS))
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
            " not accept| cannot accept| not be accept| never accept| not mean| not the same as| no se acepta\
            | no acepta| não aceita|не принима| or reject| reject or| or accept| tidak diterima|不接受| edilemez| edilmez",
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
            | weigh the same| score the same| behave the same| work the same| works the same| cost the same\
            | give the same| gives the same| perform equally| grow the same| last the same",
        )
        || is_absent()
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
        rejects_null(&format!("{reason} ")) == Some(false)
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
            Topic::Difference => affirms(&said, &[" different", " differ ", " differs ", " a difference"]),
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
