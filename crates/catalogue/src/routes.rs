//! The other modules through which a library's functions can be imported.

const STATSMODELS: &[&str] = &[
    "statsmodels.stats.weightstats",
    "statsmodels.stats.proportion",
    "statsmodels.stats.multitest",
    "statsmodels.stats.multicomp",
    "statsmodels.stats.oneway",
    "statsmodels.stats.diagnostic",
    "statsmodels.stats.stattools",
    "statsmodels.stats.contingency_tables",
    "statsmodels.stats.descriptivestats",
    "statsmodels.stats.anova",
    "statsmodels.stats.power",
];

/// Modules, and the modules under which the catalogue lists their members.
const ROUTES: &[(&[&str], &[&str])] = &[
    (
        &[
            "scipy.stats.stats",
            "scipy.stats.morestats",
            "scipy.stats.contingency",
            "scipy.stats._stats_py",
            "scipy.stats._morestats",
            "scipy.stats._mannwhitneyu",
            "scipy.stats._hypotests",
        ],
        &["scipy.stats"],
    ),
    (&["scipy.stats.mstats_basic"], &["scipy.stats.mstats"]),
    (&["statsmodels.api.stats", "statsmodels.stats.api"], STATSMODELS),
    (
        &["statsmodels.sandbox.stats.multicomp", "statsmodels.api.stats.multicomp", "statsmodels.stats.api.multicomp"],
        &["statsmodels.stats.multitest", "statsmodels.stats.multicomp"],
    ),
    (
        &["statsmodels.api.stats.diagnostic", "statsmodels.stats.api.diagnostic", "statsmodels.stats._lilliefors"],
        &["statsmodels.stats.diagnostic"],
    ),
    (&["statsmodels.api.stats.stattools", "statsmodels.stats.api.stattools"], &["statsmodels.stats.stattools"]),
    (
        &[
            "pingouin.parametric",
            "pingouin.nonparametric",
            "pingouin.pairwise",
            "pingouin.multicomp",
            "pingouin.correlation",
            "pingouin.distribution",
        ],
        &["pingouin"],
    ),
    (&["statsmodels.api.stats.anova", "statsmodels.stats.api.anova"], &["statsmodels.stats.anova"]),
    (&["scikit_posthocs._posthocs"], &["scikit_posthocs"]),
    (&["ml.Stdlib"], &["ml"]),
];

/// The paths under which the catalogue may list this one.
pub(crate) fn homes(path: &str) -> impl Iterator<Item = String> {
    let (module, name) = path.rsplit_once('.').unwrap_or_default();
    let routes = ROUTES.iter().filter(move |(modules, _)| modules.contains(&module));
    routes.flat_map(|(_, homes)| *homes).map(move |home| format!("{home}.{name}"))
}
