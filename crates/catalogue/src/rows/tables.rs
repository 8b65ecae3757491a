//! pandas and polars.

use super::{paths, row};
use crate::Operation::{DropMissing, Pure, Table};
use crate::Row;
use crate::TableOperation::*;

pub(super) static ROWS: &[Row] = &[
    row(
        Table(Read),
        "*path, **options",
        paths!(
            "pandas": read_csv read_table read_excel read_parquet read_feather read_json read_pickle read_stata read_sas
                read_spss read_hdf read_fwf read_sql read_sql_query,
            "polars": read_csv read_excel read_parquet read_json read_ipc scan_csv scan_parquet,
            "numpy": loadtxt genfromtxt load,
            "seaborn": load_dataset,
            "pingouin": read_dataset
        ),
    ),
    row(
        Table(Make),
        "data=None, *, columns=None, index=None",
        &["pandas.DataFrame", "pandas.DataFrame.from_records", "pandas.DataFrame.from_dict", "polars.DataFrame"],
    ),
    row(Table(MakeColumn), "data=None, index=None, *, name=None", &["pandas.Series"]),
    row(Table(Stack), "objs, *, ignore_index=False, sort=False", &["pandas.concat", "polars.concat"]),
    row(Table(Names), "self", &["attribute.columns"]),
    row(Table(Column), "self, name", &["method.get_column"]),
    row(Table(Select), "self, *names", &["method.select"]),
    row(Table(Assign), "self, **columns", &["method.assign", "method.with_columns"]),
    row(Table(ColumnReference), "name", &["polars.col"]),
    row(Table(Keep), "self, *conditions", &["method.filter"]),
    row(Table(Query), "self, expr, *, inplace=False", &["method.query"]),
    row(DropMissing, "self", &["method.dropna", "method.drop_nulls"]),
    row(Table(KeepComplete), "self, *, subset=None, inplace=False", &["method.dropna"]),
    row(Table(KeepComplete), "self, subset=None", &["method.drop_nulls"]),
    row(Table(KeepDistinct), "self, subset=None, *, keep='first', inplace=False", &["method.drop_duplicates"]),
    row(Table(Head), "self, n=5", &["method.head"]),
    row(Table(ByLabel), "self", &["attribute.loc", "attribute.at"]),
    row(Table(ByPosition), "self", &["attribute.iloc", "attribute.iat"]),
    row(Table(Sort), "self, by=None, *, ascending=True, ignore_index=False, inplace=False", &["method.sort_values"]),
    row(Table(Relabel), "self, *, drop=False, name=None, inplace=False", &["method.reset_index"]),
    row(Table(Relabel), "self, keys, *, drop=True, inplace=False", &["method.set_index"]),
    row(
        Table(GroupBy),
        "self, *keys, by=None, sort=True, as_index=True, observed=True, dropna=True, group_keys=True, \
         maintain_order=False",
        &["method.groupby", "method.group_by"],
    ),
    row(Table(Group), "self, name", &["method.get_group"]),
    row(Table(Aggregate), "self, *how, **named", &["method.agg", "method.aggregate"]),
    row(
        Table(Pivot),
        "self, *, index=None, columns=None, values=None, on=None, aggfunc=None",
        paths!("method": pivot pivot_table, "pandas": pivot pivot_table),
    ),
    row(
        Table(Reshape),
        "self, *arguments, inplace=False, **options",
        paths!(
            "method": merge melt unpivot stack unstack explode drop rename fillna ffill bfill interpolate dropna replace
                sort_values sort_index reset_index set_index reindex select_dtypes filter tail sample nlargest nsmallest
                transpose pivot pivot_table to_frame with_columns,
            "pandas": merge melt concat get_dummies,
            "attribute": T
        ),
    ),
    row(Table(Apply), "self, func, axis=0", &["method.apply", "method.map"]),
    row(Table(LabelledRows), "self", &["method.iterrows"]),
    row(Table(Rows), "self, index=True, *, named=False", &["method.itertuples", "method.iter_rows"]),
    row(Table(Levels), "values", &["method.unique", "pandas.unique", "numpy.unique"]),
    row(Table(Counts), "self", &["method.value_counts"]),
    row(Table(Counts), "index, columns", &["pandas.crosstab"]),
    row(Table(IsPresent), "values", paths!("method": notna notnull is_not_null, "pandas": notna notnull)),
    row(Table(IsIn), "values, among", &["method.isin", "method.is_in", "numpy.isin"]),
    row(Table(IsBetween), "self, left, right", &["method.between", "method.is_between"]),
    row(Table(Convert), "values, dtype", &["method.astype", "method.to_numpy", "numpy.asarray", "numpy.array"]),
    row(Table(ToNumbers), "arg, errors='raise'", &["pandas.to_numeric"]),
    row(
        Pure,
        "*arguments, **options",
        paths!(
            "pandas": DataFrame Series Categorical crosstab cut qcut to_numeric to_datetime,
            "method": describe corr cov nunique value_counts rank diff shift pct_change duplicated contains to_dict mode
                idxmin idxmax first last alias cast,
            "attribute": index dtypes str dt cat empty
        ),
    ),
];
