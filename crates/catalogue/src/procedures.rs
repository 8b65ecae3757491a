//! Corrections for multiplicity, and ways to combine p-values.

use crate::notation::*;
use crate::{Control, Dependence, Param, Part, Procedure, ProcedureEntry, Shape, Slot, Spelling};

const fn p_values(name: &'static str) -> Param {
    param(name, Slot::PValues)
}

const DECISIONS: Shape = tuple(&[Part::Reject, Part::PValue]);
const SORTED: Param = unsupported("is_sorted", NO);

const MULTIPLETESTS: Spelling = call(
    &["statsmodels.stats.multitest.multipletests"],
    &[
        p_values("pvals"),
        ALPHA,
        option("method", Text("hs")),
        ignored("maxiter", Number("1")),
        SORTED,
        unsupported("returnsorted", NO),
    ],
    tuple(&[Part::Reject, Part::PValue, Part::Other, Part::Other]),
);
const FDRCORRECTION: Spelling = call(
    &["statsmodels.stats.multitest.fdrcorrection", "statsmodels.stats.multitest.fdrcorrection0"],
    &[p_values("pvals"), ALPHA, option("method", Text("indep")), SORTED],
    DECISIONS,
);
const SCIPY_FDR: Spelling = call(
    &["scipy.stats.false_discovery_control"],
    &[p_values("ps"), unsupported("axis", ZERO).by_name(), option("method", Text("bh")).by_name()],
    BARE,
);
const MULTICOMP: Spelling =
    call(&["pingouin.multicomp"], &[p_values("pvals"), ALPHA, option("method", Text("holm"))], DECISIONS);
const P_ADJUST: Spelling =
    call(&["r.p.adjust"], &[p_values("p"), option("method", Text("holm")), unsupported("n", Nothing)], BARE);
const COMBINE: Spelling = call(
    &["scipy.stats.combine_pvalues"],
    &[
        p_values("pvalues"),
        option("method", Text("fisher")),
        param("weights", Slot::Weights).or(Nothing),
        unsupported("axis", ZERO).by_name(),
        unsupported("nan_policy", Text("propagate")).by_name(),
        scipy::KEEPDIMS,
    ],
    NAMED_PAIR,
);

/// A spelling, where its `method` is one of these words.
macro_rules! method {
    ($spelling:ident: $($word:literal)+) => { $spelling.when(&[("method", &[$(Text($word)),+])]) };
}

pub static BONFERRONI: ProcedureEntry = ProcedureEntry {
    procedure: Procedure {
        name: "bonferroni",
        title: "Bonferroni's correction",
        controls: Control::Familywise,
        dependence: Dependence::Any,
        source: "Dunn (1961), Journal of the American Statistical Association 56, 52-64",
    },
    spellings: &[
        method!(MULTIPLETESTS: "bonferroni" "bonf" "b" "Bonferroni"),
        method!(MULTICOMP: "bonf" "bonferroni" "b"),
        method!(P_ADJUST: "bonferroni" "bonf" "bon" "b"),
    ],
};

pub static HOLM: ProcedureEntry = ProcedureEntry {
    procedure: Procedure {
        name: "holm",
        title: "Holm's procedure",
        controls: Control::Familywise,
        dependence: Dependence::Any,
        source: "Holm (1979), Scandinavian Journal of Statistics 6, 65-70",
    },
    spellings: &[method!(MULTIPLETESTS: "holm" "h" "Holm"), method!(MULTICOMP: "holm" "h"), method!(P_ADJUST: "holm")],
};

pub static SIDAK: ProcedureEntry = ProcedureEntry {
    procedure: Procedure {
        name: "sidak",
        title: "Šidák's correction",
        controls: Control::Familywise,
        dependence: Dependence::Positive,
        source: "Šidák (1967), Journal of the American Statistical Association 62, 626-633",
    },
    spellings: &[method!(MULTIPLETESTS: "sidak" "s"), method!(MULTICOMP: "sidak" "s")],
};

pub static HOLM_SIDAK: ProcedureEntry = ProcedureEntry {
    procedure: Procedure {
        name: "holm_sidak",
        title: "the Holm-Šidák procedure",
        controls: Control::Familywise,
        dependence: Dependence::Positive,
        source: "Holland and Copenhaver (1987), Biometrics 43, 417-423",
    },
    spellings: &[method!(MULTIPLETESTS: "holm-sidak" "hs")],
};

pub static HOCHBERG: ProcedureEntry = ProcedureEntry {
    procedure: Procedure {
        name: "hochberg",
        title: "Hochberg's procedure",
        controls: Control::Familywise,
        dependence: Dependence::Positive,
        source: "Hochberg (1988), Biometrika 75, 800-802; Sarkar (1998), Annals of Statistics 26, 494-504",
    },
    spellings: &[method!(MULTIPLETESTS: "simes-hochberg" "sh"), method!(P_ADJUST: "hochberg" "hoch")],
};

pub static HOMMEL: ProcedureEntry = ProcedureEntry {
    procedure: Procedure {
        name: "hommel",
        title: "Hommel's procedure",
        controls: Control::Familywise,
        dependence: Dependence::Positive,
        source: "Hommel (1988), Biometrika 75, 383-386",
    },
    spellings: &[method!(MULTIPLETESTS: "hommel" "ho"), method!(P_ADJUST: "hommel")],
};

pub static BENJAMINI_HOCHBERG: ProcedureEntry = ProcedureEntry {
    procedure: Procedure {
        name: "benjamini_hochberg",
        title: "the Benjamini-Hochberg procedure",
        controls: Control::FalseDiscovery,
        dependence: Dependence::Positive,
        source: "Benjamini and Hochberg (1995), Journal of the Royal Statistical Society B 57, 289-300",
    },
    spellings: &[
        method!(MULTIPLETESTS: "fdr_bh" "fdr_i" "fdr_p" "fdri" "fdrp"),
        method!(FDRCORRECTION: "indep" "i" "poscorr" "p"),
        method!(SCIPY_FDR: "bh" "BH"),
        method!(MULTICOMP: "fdr_bh" "fdr" "bh"),
        method!(P_ADJUST: "BH" "fdr"),
    ],
};

pub static BENJAMINI_YEKUTIELI: ProcedureEntry = ProcedureEntry {
    procedure: Procedure {
        name: "benjamini_yekutieli",
        title: "the Benjamini-Yekutieli procedure",
        controls: Control::FalseDiscovery,
        dependence: Dependence::Any,
        source: "Benjamini and Yekutieli (2001), Annals of Statistics 29, 1165-1188",
    },
    spellings: &[
        method!(MULTIPLETESTS: "fdr_by" "fdr_n" "fdr_c" "fdrn" "fdrcorr"),
        method!(FDRCORRECTION: "negcorr" "n"),
        method!(SCIPY_FDR: "by" "BY"),
        method!(MULTICOMP: "fdr_by" "by"),
        method!(P_ADJUST: "BY"),
    ],
};

/// The parameters and the result of metap's functions.
const ALONE: &[Param] = &[p_values("p")];
const METAP: Shape = fields(&[("p", Part::PValue)]);

macro_rules! combination {
    ($entry:ident, $name:literal, $method:literal, $title:literal, $source:literal $(, $in_r:expr)*) => {
        pub static $entry: ProcedureEntry = ProcedureEntry {
            procedure: Procedure {
                name: $name,
                title: $title,
                controls: Control::Combined,
                dependence: Dependence::Independent,
                source: $source,
            },
            spellings: &[method!(COMBINE: $method) $(, $in_r)*],
        };
    };
}

combination!(
    FISHER,
    "fisher",
    "fisher",
    "Fisher's combination",
    "Fisher (1932), Statistical Methods for Research Workers",
    call(&["r.sumlog"], ALONE, METAP)
);
combination!(
    STOUFFER,
    "stouffer",
    "stouffer",
    "Stouffer's combination",
    "Stouffer and others (1949), The American Soldier",
    call(&["r.sumz"], &[p_values("p"), param("weights", Slot::Weights).or(Nothing)], METAP)
);
combination!(PEARSON, "pearson", "pearson", "Pearson's combination", "Pearson (1933), Biometrika 25, 379-410");
combination!(
    MUDHOLKAR_GEORGE,
    "mudholkar_george",
    "mudholkar_george",
    "the Mudholkar-George combination",
    "Mudholkar and George (1979), in Optimizing Methods in Statistics, 345-366",
    call(&["r.logitp"], ALONE, METAP)
);
combination!(
    TIPPETT,
    "tippett",
    "tippett",
    "Tippett's combination",
    "Tippett (1931), The Methods of Statistics",
    call(&["r.minimump"], ALONE, METAP)
);

/// What a test of all pairs does by itself, as Tukey's does. No call spells it.
pub static SIMULTANEOUS: Procedure = Procedure {
    name: "simultaneous",
    title: "the test's own adjustment",
    controls: Control::Familywise,
    dependence: Dependence::Any,
    source: "Hochberg and Tamhane (1987), Multiple Comparison Procedures",
};

/// The running maximum of a list of p-values. No call spells it.
pub static FIXED_SEQUENCE: Procedure = Procedure {
    name: "fixed_sequence",
    title: "the fixed sequence",
    controls: Control::Familywise,
    dependence: Dependence::Any,
    source: "Westfall and Krishen (2001), Journal of Statistical Planning and Inference 99, 25-40",
};

pub static PROCEDURES: &[&ProcedureEntry] = &[
    &BONFERRONI,
    &HOLM,
    &SIDAK,
    &HOLM_SIDAK,
    &HOCHBERG,
    &HOMMEL,
    &BENJAMINI_HOCHBERG,
    &BENJAMINI_YEKUTIELI,
    &FISHER,
    &STOUFFER,
    &PEARSON,
    &MUDHOLKAR_GEORGE,
    &TIPPETT,
];

/// The procedure with this [`Procedure::name`].
pub fn procedure_named(name: &str) -> Option<&'static ProcedureEntry> {
    PROCEDURES.iter().copied().find(|entry| entry.procedure.name == name)
}

type Adjustments = &'static [(&'static str, Option<&'static Procedure>)];

macro_rules! adjustments {
    ($($entry:ident: $($word:literal)+),+) => { &[("none", None), $($(($word, Some(&$entry.procedure)),)+)+] };
}

pub(crate) const STATSMODELS_ADJUST: Adjustments = adjustments![
    BONFERRONI: "bonferroni" "bonf", HOLM: "holm", SIDAK: "sidak", HOLM_SIDAK: "holm-sidak",
    HOCHBERG: "simes-hochberg", HOMMEL: "hommel", BENJAMINI_HOCHBERG: "fdr_bh", BENJAMINI_YEKUTIELI: "fdr_by"
];
pub(crate) const PINGOUIN_ADJUST: Adjustments = adjustments![
    BONFERRONI: "bonf" "bonferroni", HOLM: "holm", SIDAK: "sidak", BENJAMINI_HOCHBERG: "fdr_bh" "fdr" "bh",
    BENJAMINI_YEKUTIELI: "fdr_by" "by"
];
pub(crate) const R_ADJUST: Adjustments = adjustments![
    BONFERRONI: "bonferroni" "bonfer" "bonf" "bon" "b", HOLM: "holm", HOCHBERG: "hochberg", HOMMEL: "hommel",
    BENJAMINI_HOCHBERG: "BH" "fdr", BENJAMINI_YEKUTIELI: "BY"
];
