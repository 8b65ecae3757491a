//! The words, in several languages, in which analysts speak of effects, evidence and hypotheses.

/// Phrases that say there is no effect. Spaces mark the edges of words.
pub const ASSERTS_NULL: &str = " no difference| no diff | no real difference| no effect| no real effect| no impact\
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
    | same effect| same proportion| same rate| perform the same| performs the same| identical| equivalent| interchangeable| equally \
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
    | nema razlik| ne postoji razlik| ne utječe| ne utiče| nije faktor| ni razlik| není rozdíl| nemá vliv| nincs különbség| ei eroa| ingen forskjell\
    | είναι ανεξάρτητ| δεν διαφέρ| δεν υπάρχει διαφορ| δεν υπάρχει σχέση| nu există diferen| pas d association| pas de relation\
    | ne diffère pas| ne dépend pas| rates equal| proportions equal| aucun effet| aucun lien| as safe as| as effective as| as good as| just as well| just as effective|等しい|差は無";

/// These may only describe what was observed, so any talk of evidence nearby excuses them.
pub const SUGGESTS_NULL: &str = " are similar| is similar| are alike| due to chance| by chance";

/// Stems of words for an effect. Shortly after a negation, they deny it.
pub const EFFECTS: &str = " differ| effect| affect| impact| influ| relat| associa| correla| dependen| improv| increas| decreas\
    | reduc| diferen| différen| unterschied| perbedaan| berbeda| hubungan| pengaruh| relaci| relaç| efect| efeit| asocia\
    | различ| отлич| разниц| влия| зависи| связ";
/// Between the two, these leave room for a small effect, or speak of something else.
pub const QUALIFIERS: &str = " causal| pairwise| further| post | strong| substantial| meaningful| nota| noticeab| major | big | large | much | considerabl\
    | reliabl| apparent| obvious| proof | proven | reject| rechaz| rejeit\
    | отверг| отклон| tolak| sign | sig | sufficient| support| see | seen | sure \
    | only | demonstra| discern| measurab| credible| conclusive| comput| calculat| report| test| correct| indica\
    | reason| and | but | other | take | account| includ| control| adjust| that | very | so | too ";

/// A label that is only this word.
pub const LABELS: &str =
    "same|the same|equal|equals|independent|unchanged|accept|accepted|iguales|iguais|gleich|égal|равны";

pub const ACCEPTS: &str = " accept | accepts | accepted | accepting | acepta| aceita| accepte| akzeptier| angenommen\
    | prihvaćam| prihvaća se| prihvatam| sprejme| přijím| prijím| aksepter| accepter| elfogad| hyväksy| αποδεχ| δεχόμαστε\
    | accett| przyjm|принима|принять| kabul| diterima| terima | menerima| chấp nhận|接受|採択|채택";
pub const NULL: &str = " null| h0| ho | μηδενικ| h 0 | h o | h₀| nul|нулев|原假设|零假设|虛無|帰無|귀무|영가설";
pub const ALTERNATIVE: &str = " alternat| h1| ha | h 1 | h a | h₁|альтернатив|备择|対立|대립";
pub const ACCEPTS_NULL: &str = " accept the null| accept null| accept our null| accept h0| accept ho | accept the h0\
    | accepting the null| accepting null| null hypothesis is accepted| null hypothesis accepted| h0 is accepted\
    | h0 accepted| ho is accepted| ho accepted|귀무가설을 채택|귀무가설 채택|귀무가설이 채택|영가설을 채택|영가설이 채택|接受原假设|帰無仮説を採択\
    | h1 kan forkastes| h1 forkastes";
/// Ways to leave the null hypothesis standing that have no negation before the verb.
pub const KEEPS_NULL: &str = " reject is false| reject false| retain the null| retain h0| null fly| reddedilemez| nicht verworfen\
    | nicht abgelehnt| beibehalten| podstaw do odrzuc| non rifiut| không bác bỏ|기각하지|기각할 수 없|棄却でき|棄却されな";
pub const REJECTS_ALTERNATIVE: &str = " reject the alternat| reject alternat| reject h1| reject ha | rejecting the alternat\
    | alternative hypothesis is rejected| alternate hypothesis is rejected| h1 is rejected| h1 rejected";
pub const REJECTS: [&str; 10] =
    [" reject", " rechaz", " rejeit", " rejet", " отверг", " отклон", " tolak", " ditolak", "拒绝", "拒絕"];
pub const NEGATIONS: &str = " not | no | non | none | cannot | cant | dont | fail| unable | insufficient | lack| without | never | nao |不能|不拒|不可|无法|無法|未能\
    | nor | neither | não | falha| ne | pas | не | нет | tidak | gagal ";

pub const DENIALS: [&str; 14] =
    ["нет", "kein", "keine", "not", "no", "não", "nao", "не", "nicht", "niet", "non", "nie", "tidak", "không"];

/// Verbs that state a fact, where others give advice.
pub const STATES_FACT: &str = " is | are | has | have | follow| fit| come| match| equals | es | son | é | são | ist | sind \
    | est | sont | jest | są | равн| соответств| sama ";

/// Words that turn the statement into one about evidence.
pub const HEDGES: &str = "signif|signfi|statistical|evidence|evidenc|evidênc|detect| found| find | observ| encontr| suficient| gefunden| trouv| ditemukan| nyata| bermakna\
    |обнаруж|выявл|найден|достаточн|发现| seen \
    | shown | established| demonstrated| identified| discern| conclude that there is a| cannot conclude\
    | not conclude| cannot say| not say| not mean| not prove| not show| not imply| not necessarily| not rule\
    | cannot rule| not confirm| cannot confirm| not claim| cannot claim| inconclusive| plausibl| may | might | could | would be | would give| if there were\
    | before calling| not report| includes zero| contains zero\
    | insufficient| not enough| consistent with| compatible with| clear | margin| practical| anlaml| istotn| ý nghĩa\
    | no se puede| no podemos| não é possível| não podemos| ne peut| tidak cukup| cukup bukti| no se pudo| não foi possível| pas pu |не удалось|доказан|подтвер|не можем|нельзя|无法\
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
pub const QUOTES: &str = "hypothesis that|hypothesis of|hypothesis which|hypothesis stating|null that|null of|h0 that\
    |h0 of|assumption that|assumption of|claim that|idea that|possibility that|hipótesis de que|hipótesis nula de\
    |hipótese de que|ipotesi che|h0 bahwa|的原假设\
    |гипотезу о|гипотеза о| not all | unlikely| not equal| not the same| не равны| not have the same| no son iguales| não são iguais\
    | eşit değil| not identical| test equivalent| parametric equivalent| equivalent of | same test| same exam| same answer| same result| same conclusion| same p |不一样|不相|неодинаков| не одинаков";
