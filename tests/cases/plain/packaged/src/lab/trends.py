from scipy import stats


def trend(df, name):
    return stats.pearsonr(df[name], df.dose).pvalue
