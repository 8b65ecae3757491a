//! Printing, logging and plotting.

use super::{paths, row};
use crate::Operation::{Output, Pure};
use crate::Row;

const ANYTHING: &str = "*arguments, **options";

pub(super) static ROWS: &[Row] = &[
    row(
        Output,
        ANYTHING,
        paths!(
            "builtins": print display,
            "pprint": pprint pp,
            "warnings": warn,
            "sys.stdout": write flush,
            "sys.stderr": write flush,
            "json": dump,
            "numpy": save savetxt savez,
            "scipy.stats": probplot,
            "statsmodels.api": qqplot,
            "scikit_posthocs": sign_plot,
            "method": write writerow writerows debug info warning error critical exception to_csv to_excel to_parquet
                write_csv plot scatter hist bar barh boxplot violinplot errorbar fill_between imshow axhline axvline
                hlines vlines text annotate legend grid set_title set_xlabel set_ylabel set_xlim set_ylim set_xticks
                set_yticks set_xticklabels set_yticklabels set_xscale set_yscale set_visible tick_params suptitle
                tight_layout colorbar add_subplot savefig show
        ),
    ),
    row(
        Pure,
        ANYTHING,
        paths!(
            "warnings": filterwarnings simplefilter catch_warnings,
            "numpy": set_printoptions seterr errstate,
            "pandas": set_option,
            "json": dumps,
            "pprint": pformat,
            "tabulate": tabulate,
            "builtins": open,
            "method": to_string to_markdown to_latex to_html summary
        ),
    ),
];

/// A row whose path ends in `*` stands for everything under that module.
pub(crate) static PREFIXED: &[Row] = &[row(
    Output,
    ANYTHING,
    &["matplotlib.*", "seaborn.*", "plotly.*", "logging.*", "IPython.display.*", "statsmodels.graphics.*"],
)];
