//! Base R and the packages that most analyses load. A name with a leading dot is the front end's own.
//!
//! No R function changes its arguments, so one that has no row only makes its result unknown.

use statproof_core::Operator;

use super::row;
use crate::Math::*;
use crate::Operation::*;
use crate::Summary::*;
use crate::{Row, TableOperation};

macro_rules! r {
    ($($name:literal)+) => { &[$(concat!("r.", $name),)+] };
}

const ANYTHING: &str = "...";
const SKIPPING_MISSING: &str = "x, *, na.rm";

pub(super) static ROWS: &[Row] = &[
    row(Least, ANYTHING, r!("min")),
    row(Greatest, ANYTHING, r!("max")),
    row(LeastOfEach, "a, b", r!("pmin")),
    row(GreatestOfEach, "a, b", r!("pmax")),
    // The second is dplyr's, which takes the labels of a factor and not its codes.
    row(Where, "test, yes, no", r!("ifelse" ".if_else")),
    row(Sum, "x", r!("sum")),
    row(Sum, ANYTHING, r!("sum")),
    row(Product, "x", r!("prod")),
    row(Any, "x", r!("any")),
    row(Any, SKIPPING_MISSING, r!("any")),
    row(All, "x", r!("all")),
    row(All, SKIPPING_MISSING, r!("all")),
    row(Summary(Mean), "x", r!("mean")),
    row(Summary(Mean), SKIPPING_MISSING, r!("mean")),
    row(Summary(Median), "x", r!("median")),
    row(Summary(Median), SKIPPING_MISSING, r!("median")),
    row(Summary(Variance(1)), "x", r!("var")),
    row(Summary(Variance(1)), SKIPPING_MISSING, r!("var")),
    row(Summary(StandardDeviation(1)), "x", r!("sd")),
    row(Summary(StandardDeviation(1)), SKIPPING_MISSING, r!("sd")),
    row(Length, "x", r!("length")),
    row(Absolute, "x", r!("abs")),
    row(Round, "x, digits=0", r!("round")),
    row(Floor, "x", r!("floor")),
    row(Ceiling, "x", r!("ceiling")),
    row(Truncate, "x", r!("trunc" "as.integer")),
    row(ToText, "x", r!("as.character")),
    row(Math(Sqrt), "x", r!("sqrt")),
    row(Math(Exp), "x", r!("exp")),
    row(Math(Log), "x", r!("log")),
    row(Math(Log10), "x", r!("log10")),
    row(Math(Log2), "x", r!("log2")),
    row(Math(Log1p), "x", r!("log1p")),
    row(IsMissing, "x", r!("is.na" "is.nan")),
    row(DropMissing, "object", r!("na.omit" "na.exclude")),
    row(ArgLeast, "x", r!("which.min")),
    row(ArgGreatest, "x", r!("which.max")),
    row(Binary(Operator::In), "x, table", r!("%in%" "is.element")),
    row(Exit, ANYTHING, r!("quit" "q")),
    row(
        Table(TableOperation::Read),
        ANYTHING,
        r!("read.csv" "read.csv2" "read.table" "read.delim" "read_csv" "read_csv2" "read_tsv" "read_delim" "read_table"
            "fread" "read_excel" "read_xlsx" "read.xlsx" "readRDS" "read_rds" "read_sav" "read_dta" "read.spss"
            "read_parquet" "import" "vroom"),
    ),
    row(
        Random,
        ANYTHING,
        r!("set.seed" "sample" "sample.int" "sample_n" "sample_frac" "slice_sample" "rnorm" "runif" "rbinom" "rpois"
            "rexp" "rgamma" "rbeta" "rt" "rchisq" "rlnorm" "rlogis" "rweibull" "rnbinom" "rcauchy" "mvrnorm" "rmvnorm"
            "rmultinom" "jitter"),
    ),
    row(
        Output,
        ANYTHING,
        r!("print" "cat" "message" "warning" "writeLines" "write" "write.csv" "write.csv2" "write.table" "write_csv"
            "write_tsv" "write.xlsx" "write_xlsx" "fwrite" "saveRDS" "View" "str" "glimpse" "kable" "kbl" "pander" "gt"
            "datatable" "flextable" "plot" "points" "lines" "text" "mtext" "title" "legend" "abline" "hist" "barplot"
            "boxplot" "qqnorm" "qqline" "ggsave" "annotate" "ggtitle" "labs" "stat_pvalue_manual"),
    ),
    // Each evaluator gives many of these an exact meaning.
    row(
        Pure,
        ANYTHING,
        r!("c" "list" ":" "seq" "seq_len" "seq_along" "rep" "append" "unlist" "unname" "names" "names<-" "setNames"
            "set_names" "simplify2array" "as.numeric" "as.double" "as.vector" "as.list" "as.logical" "numeric" "integer"
            "character" "logical" "vector" "rev" "sort" "order" "rank" "which" "unique" "head" "tail" "match" "setdiff"
            "union" "intersect" "cumsum" "cummax" "cummin" "diff" "range" "quantile" "IQR" "scale" "cor" "choose" "sign"
            "signif" "is.null" "is.numeric" "is.character" "is.factor" "is.finite" "identical" "paste" "paste0"
            "sprintf" "format" "formatC" "format.pval" "toupper" "tolower" "nchar" "gsub" "sub" "grepl" "grep" "substr"
            "strsplit" "file.path" "cut" "symnum" "factor" "as.factor" "levels" "nlevels" "relevel" "droplevels" "table"
            "xtabs" "matrix" "as.matrix" "t" "dim" "nrow" "ncol" "NROW" "colnames" "rownames" "row.names" "colnames<-"
            "rownames<-" "row.names<-" "dimnames<-" "levels<-" "rowMeans" "colMeans" "rowSums" "colSums" "cbind" "rbind"
            "bind_rows" "bind_cols" "data.frame" "tibble" "data.table" "as.data.frame" "as_tibble" "as.data.table"
            "setDT" "complete.cases" "split" "asplit" "compact" "expand.grid" "pnorm" "qnorm" "pt" "qt" "pchisq"
            "qchisq" "pf" "qf" "pbinom" "phyper" "ppois" "aov" "lm" "anova" "Anova" "summary" "residuals" "resid" "tidy" "glance"
            "merge" "left_join" "inner_join" "full_join" "right_join" "pivot_longer" "gather" "melt"
            "stack" "clean_names" "as.table" "prop.table" "proportions"
            "aggregate" "density" "gc" "sessionInfo" "sink" "Sys.Date"
            "file.choose" "getwd" "setwd" "options" "par" "dev.off" "pdf" "png" "pi" "letters" "LETTERS"
            "glm" "coef" "coefficients" "confint" "confint.default" "drop1" "isTRUE" "isFALSE" "array" "xtfrm" "fct_rev"),
    ),
    // The front end's own.
    // `(list, names)` with those names; `(x)`: the names that `sapply` gives its results.
    row(Pure, ANYTHING, r!(".named" ".labels")),
    // `(list)`: like `simplify2array`, but a vector even if there are no results.
    row(Pure, ANYTHING, r!(".simplified")),
    // The value of a parameter that was not given, and the test for it.
    row(Pure, ANYTHING, r!(".absent" ".is_absent")),
    // `(x)`: whether a parameter that stands for any value was left out. When run, it was not.
    row(Pure, ANYTHING, r!(".may_be_omitted")),
    // `(x)`: what `combn` chooses from; `(items, size)`: the list of its choices.
    row(Pure, ANYTHING, r!(".choices" ".combinations")),
    // `(vectors...)`: the positions that `mapply` goes through; `(x)`: the text that `switch` picks by.
    row(Pure, ANYTHING, r!(".positions" ".selector")),
    // `(x)`: a position that may be a factor.
    row(Pure, ANYTHING, r!(".position")),
    // `(table, mask)`: rows; `(table)`: some of its columns; `(table, mixed)`: with some changed; `(table, name)`.
    row(Pure, ANYTHING, r!(".keep" ".some_columns" ".recode" ".has_column")),
    // tidyr's and dplyr's functions, with the names of columns as texts.
    row(Pure, ANYTHING, r!(".unnest" ".distinct" ".wider" ".longer" ".gather")),
    // `(name)`: the column or variable that a pasted name stands for.
    row(Pure, ANYTHING, r!(".term")),
    // `(class, formula, data, written)`: a model; the others take one apart.
    row(Pure, ANYTHING, r!(".model" ".class" ".formula" ".data_of" ".label")),
    // The generic functions, for every class that the templates do not settle.
    row(Pure, ANYTHING, r!(".summary" ".analysis_of" ".tidy" ".anova")),
    // `(values...)`: a plot, or a layer of one.
    row(Pure, ANYTHING, r!(".layer")),
    // `(x)`: what is about to be called, and may be the name of a function.
    row(Pure, ANYTHING, r!(".callee")),
    // `(text, choices)`: the one choice that starts so.
    row(Pure, ANYTHING, r!(".completed")),
    // `(table, names, anchor, is after)`: with these columns next to the one of that name or position.
    row(Pure, ANYTHING, r!(".moved")),
    // Only a run tells these from their first argument: the order of grouped rows, the levels of a group's key, the
    // columns that `select` takes away, missing values in `case_when` and `slice_min`, and options that are passed over.
    row(Pure, ANYTHING, r!(".numbered" ".key" ".in_row_order" ".without" ".holds" ".present" ".roughly")),
    // `(why)`: leaves the claims of the file unknown.
    row(Pure, ANYTHING, r!(".unfollowed" ".in_place")),
    // Whether `require` finds a package; and a group's summary, which leaves the table grouped if it has several rows.
    row(Pure, ANYTHING, r!(".is_installed" ".one_row")),
    // `split` for a verb, by the order of its result: that of the keys, of each group's first row, or of the rows.
    row(Pure, ANYTHING, r!(".groups_sorted" ".groups_seen" ".groups_kept")),
    // `(table, new, old)`: where the column `new` is a copy of `old`, with it in that one's place.
    row(Pure, ANYTHING, r!(".renamed")),
    // Bound rows, led by a column of this name that tells which item of a list gave each.
    row(Pure, ANYTHING, r!(".with_id")),
];
