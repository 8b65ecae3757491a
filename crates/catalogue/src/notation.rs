//! Shorthand for writing entries, and the parameters and results that many spellings share.

use statproof_core::ParamKind;

pub(crate) use crate::Literal::{Bool, Nothing, Number, Text};
use crate::{Accuracy, Design, Literal, Need, Param, Part, Scale, Shape, Slot, Spelling, Subject, Tail, Test};

/// What an entry has unless it says otherwise.
pub(crate) const TEST: Test = Test {
    name: "",
    title: "",
    design: Design::Independent,
    subject: Subject::Distribution,
    needs: &[],
    accuracy: Accuracy::Exact,
    symmetric: false,
    caveat: None,
    source: "",
    spellings: &[],
};

pub(crate) const INTERVAL: Need = Need::Scale(Scale::Interval);
pub(crate) const ORDINAL: Need = Need::Scale(Scale::Ordinal);

pub(crate) const fn trusted_from(from: u32) -> Accuracy {
    Accuracy::Approximate { from }
}

pub(crate) type When = &'static [(&'static str, &'static [Literal])];

pub(crate) const fn call(paths: &'static [&'static str], params: &'static [Param], result: Shape) -> Spelling {
    Spelling { paths, params, when: &[], result }
}

impl Spelling {
    pub(crate) const fn when(self, when: When) -> Self {
        Self { when, ..self }
    }
}

impl Param {
    pub(crate) const fn or(self, default: Literal) -> Self {
        Self { default: Some(default), ..self }
    }

    pub(crate) const fn by_name(self) -> Self {
        Self { kind: ParamKind::ByName, ..self }
    }

    pub(crate) const fn rest(self) -> Self {
        Self { kind: ParamKind::Rest, ..self }
    }
}

pub(crate) const fn param(name: &'static str, slot: Slot) -> Param {
    Param { name, kind: ParamKind::Either, slot, default: None }
}

pub(crate) const fn sample(name: &'static str) -> Param {
    param(name, Slot::Sample)
}

pub(crate) const fn null(name: &'static str) -> Param {
    param(name, Slot::Null)
}

pub(crate) const fn option(name: &'static str, default: Literal) -> Param {
    param(name, Slot::Option).or(default)
}

pub(crate) const fn unsupported(name: &'static str, default: Literal) -> Param {
    param(name, Slot::Unsupported).or(default)
}

pub(crate) const fn ignored(name: &'static str, default: Literal) -> Param {
    param(name, Slot::Ignored).or(default)
}

const fn alternative(words: &'static [(&'static str, Tail)], default: &'static str) -> Param {
    param("alternative", Slot::Tail(words)).or(Text(default))
}

pub(crate) const YES: Literal = Bool(true);
pub(crate) const NO: Literal = Bool(false);
pub(crate) const ZERO: Literal = Number("0");

pub(crate) const X: Param = sample("x");
pub(crate) const Y: Param = sample("y");
pub(crate) const DATA: Param = param("data", Slot::Data);
pub(crate) const ALPHA: Param = param("alpha", Slot::Alpha).or(Number("0.05"));

pub(crate) const fn fields(fields: &'static [(&'static str, Part)]) -> Shape {
    Shape { items: &[], fields }
}

pub(crate) const fn tuple(items: &'static [Part]) -> Shape {
    Shape { items, fields: &[] }
}

pub(crate) const BARE: Shape = tuple(&[Part::PValue]);
pub(crate) const PAIR: Shape = tuple(&[Part::Statistic, Part::PValue]);
/// A result object that cannot be unpacked.
pub(crate) const OBJECT: Shape = fields(&[("statistic", Part::Statistic), ("pvalue", Part::PValue)]);
pub(crate) const NAMED_PAIR: Shape = Shape { items: PAIR.items, fields: OBJECT.fields };

pub(crate) mod scipy {
    use super::*;

    pub const SAMPLES: Param = sample("samples").rest();
    pub const AXIS: Param = param("axis", Slot::Axis).or(ZERO);
    /// Where the default flattens a matrix.
    pub const FLAT_AXIS: Param = param("axis", Slot::Axis).or(Nothing).by_name();
    pub const NAN: Param = option("nan_policy", Text("propagate"));
    pub const KEEPDIMS: Param = unsupported("keepdims", NO).by_name();
    pub const TAIL: Param =
        alternative(&[("two-sided", Tail::Both), ("greater", Tail::Greater), ("less", Tail::Less)], "two-sided");
    /// These words compare distribution functions, and the greater function belongs to the smaller values.
    pub const CDF_TAIL: Param =
        alternative(&[("two-sided", Tail::Both), ("greater", Tail::Less), ("less", Tail::Greater)], "two-sided");
    pub const METHOD: Param = option("method", Text("auto"));
    /// The earlier name of `method`.
    pub const MODE: Param = option("mode", Text("auto")).by_name();
    pub const RESAMPLING: Param = unsupported("method", Nothing).by_name();
    /// The signature of most tests of several samples.
    pub const SEVERAL: &[Param] = &[SAMPLES, AXIS.by_name(), NAN.by_name(), KEEPDIMS];
}

pub(crate) mod statsmodels {
    use super::*;

    pub const TAIL: Param =
        alternative(&[("two-sided", Tail::Both), ("larger", Tail::Greater), ("smaller", Tail::Less)], "two-sided");
}

pub(crate) mod pingouin {
    use super::*;

    pub const DV: Param = sample("dv");
    pub const BETWEEN: Param = param("between", Slot::Groups);
    pub const WITHIN: Param = param("within", Slot::Groups);
    pub const SUBJECT: Param = param("subject", Slot::Blocks);
    /// Before version 0.4, `tail="one-sided"` followed the data.
    pub const OLD_TAIL: Param = unsupported("tail", Text("two-sided")).by_name();
    /// Version 0.6 changed the hyphens in column names to underscores.
    pub const TABLE: Shape = fields(&[("p_val", Part::PValueColumn), ("p-val", Part::PValueColumn)]);
    pub const ANOVA_TABLE: Shape = fields(&[("p_unc", Part::PValueColumn), ("p-unc", Part::PValueColumn)]);
    pub const PVAL_TABLE: Shape = fields(&[("pval", Part::PValueColumn)]);
}

pub(crate) mod r {
    use super::*;

    /// R takes any prefix of these words; the ones in use are listed.
    const TAILS: &[(&str, Tail)] = &[
        ("two.sided", Tail::Both),
        ("two.side", Tail::Both),
        ("two.s", Tail::Both),
        ("two", Tail::Both),
        ("t", Tail::Both),
        ("greater", Tail::Greater),
        ("great", Tail::Greater),
        ("gr", Tail::Greater),
        ("g", Tail::Greater),
        ("less", Tail::Less),
        ("le", Tail::Less),
        ("l", Tail::Less),
    ];
    pub const TAIL: Param = alternative(TAILS, "two.sided");
    pub const CDF_TAIL: Param = alternative(
        &[
            ("two.sided", Tail::Both),
            ("t", Tail::Both),
            ("greater", Tail::Less),
            ("g", Tail::Less),
            ("less", Tail::Greater),
            ("l", Tail::Greater),
        ],
        "two.sided",
    );
    pub const LEVEL: Param = param("conf.level", Slot::Confidence).or(Number("0.95"));
    pub const FORMULA: Param = param("formula", Slot::Formula);
    pub const FRAME: Param = DATA.or(Nothing);
    pub const SUBSET: Param = unsupported("subset", Nothing);
    pub const NA_ACTION: Param = ignored("na.action", Nothing);
    /// R swallows the arguments that a test does not know.
    pub const DOTS: Param = param("...", Slot::Ignored).rest();
    pub const BY_FORMULA: &[Param] = &[FORMULA, FRAME, SUBSET, NA_ACTION, DOTS];
    pub const BY_GROUPS: &[Param] = &[X, param("g", Slot::Groups), DOTS];
    pub const BY_LIST: &[Param] = &[param("x", Slot::Samples)];
    pub const HTEST: Shape = Shape {
        items: &[Part::Statistic, Part::DegreesOfFreedom, Part::PValue],
        fields: &[("p.value", Part::PValue), ("statistic", Part::Statistic), ("parameter", Part::DegreesOfFreedom)],
    };
    /// Without a parameter, the p-value comes second.
    pub const SHORT_HTEST: Shape =
        Shape { items: PAIR.items, fields: &[("p.value", Part::PValue), ("statistic", Part::Statistic)] };
    pub const BARE_HTEST: Shape = Shape { items: BARE.items, fields: &[("p.value", Part::PValue)] };
    /// Where R's statistic has no sign, although the entry's has.
    pub const UNSIGNED_HTEST: Shape = Shape {
        items: &[Part::Other, Part::Other, Part::PValue],
        fields: &[("p.value", Part::PValue), ("statistic", Part::Other)],
    };
}

/// The parameters of an R test's formula method, which passes the rest on to the default method.
macro_rules! by_formula {
    ($($param:expr),*) => {
        &[r::FORMULA, r::FRAME, r::SUBSET, r::NA_ACTION, $($param,)* r::DOTS]
    };
}
pub(crate) use by_formula;
