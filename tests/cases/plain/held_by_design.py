import numpy as np
import pandas as pd
from scipy import stats


# expect primary_by_its_key: clean
def primary_by_its_key():
    df = pd.read_csv("primary_by_its_key.csv")
    ps = {m: stats.ttest_ind(df[df.arm=="a"][m], df[df.arm=="b"][m]).pvalue for m in df.columns[2:]}
    if ps["primary"] < .05: print("primary endpoint met")


# expect primary_by_its_label: clean
def primary_by_its_label():
    df = pd.read_csv("primary_by_its_label.csv")
    res = pd.DataFrame([dict(m=m, p=stats.ttest_ind(df[df.arm=="a"][m], df[df.arm=="b"][m]).pvalue) for m in df.columns[2:]]).set_index("m")
    print("primary met:", res.loc["primary", "p"] < .05)


# expect several_by_their_keys: flagged multiplicity
def several_by_their_keys():
    df = pd.read_csv("several_by_their_keys.csv")
    ps = {m: stats.ttest_1samp(df[m], 0).pvalue for m in df.columns}
    for m in ["pain", "mood", "sleep"]:
        print(m, ps[m] < .05)


# expect running_conjunction: clean
def running_conjunction():
    df = pd.read_csv("running_conjunction.csv")
    res = pd.DataFrame([dict(m=m, p=stats.ttest_ind(df[df.arm=="a"][m], df[df.arm=="b"][m]).pvalue) for m in ["primary", "key1", "key2", "key3"]])
    res["confirmed"] = (res.p < .05).cummin()


# expect running_disjunction: flagged multiplicity
def running_disjunction():
    df = pd.read_csv("running_disjunction.csv")
    res = pd.DataFrame([dict(m=m, p=stats.ttest_1samp(df[m], 0).pvalue) for m in ["a", "b", "c", "e"]])
    print((res.p < .05).cummax())


# expect pocock_boundary: clean
def pocock_boundary():
    df = pd.read_csv("pocock_boundary.csv")
    POCOCK = 0.0221
    for n in [100, 200, 300]:
        s = df.head(n)
        if stats.ttest_ind(s[s.arm=="a"].y, s[s.arm=="b"].y).pvalue < POCOCK: print("stop"); break


# expect three_groups_after_an_omnibus_test: clean
def three_groups_after_an_omnibus_test():
    df = pd.read_csv("three_groups_after_an_omnibus_test.csv")
    g = [df[df.arm==k].y for k in "abc"]
    if stats.f_oneway(*g).pvalue < .05:  # closed test: with three groups this holds the FWER
        for i, j in [(0,1), (0,2), (1,2)]:
            if stats.ttest_ind(g[i], g[j]).pvalue < .05: print(i, j, "differ")


# expect size_with_no_failure: clean
def size_with_no_failure():
    n = 10
    while stats.binomtest(n, n, .8, alternative="greater").pvalue >= .05: n += 1
    print("zero-failure sample size", n)


# expect fragility_from_a_first_test: clean
def fragility_from_a_first_test():
    df = pd.read_csv("fragility_from_a_first_test.csv")
    ev = df[df.arm=="a"].event.sum(); n = (df.arm=="a").sum(); ec = df[df.arm=="b"].event.sum(); m = (df.arm=="b").sum()
    p = stats.fisher_exact([[ev, n-ev], [ec, m-ec]])[1]
    k = 0
    while p < .05:
        k += 1
        p = stats.fisher_exact([[ev+k, n-ev-k], [ec, m-ec]])[1]
    print("fragility index", k)


# expect check_of_non_response: clean
def check_of_non_response():
    df = pd.read_csv("check_of_non_response.csv")
    for c in ["age", "income", "bmi", "sbp"]:
        p = stats.ttest_ind(df[df.responded==1][c], df[df.responded==0][c]).pvalue
        if p < .05: print("warning: possible non-response bias in", c)


# expect columns_named_as_groups: clean
def columns_named_as_groups():
    df = pd.read_csv("columns_named_as_groups.csv")
    print(stats.ttest_ind(df["control_group"], df["treatment_group"]).pvalue)


# expect sentence_in_pieces: clean
def sentence_in_pieces():
    df = pd.read_csv("sentence_in_pieces.csv")
    p = stats.ttest_ind(df[df.arm=="a"].y, df[df.arm=="b"].y).pvalue
    word = "differed" if p < .05 else "did not differ"
    print(f"The arms {word} significantly (p={p:.3f})")


# expect denial_in_pieces: flagged accepts-null
def denial_in_pieces():
    df = pd.read_csv("denial_in_pieces.csv")
    p = stats.ttest_ind(df[df.arm == "a"].y, df[df.arm == "b"].y).pvalue
    word = "differed" if p < .05 else "did not differ"
    print(f"The arms {word} (p={p:.3f})")


# expect equivalence_beside_a_test: clean
def equivalence_beside_a_test():
    df = pd.read_csv("equivalence_beside_a_test.csv")
    a = df[df.arm=="a"].y; b = df[df.arm=="b"].y
    lo = stats.ttest_ind(a + 2, b, alternative="greater").pvalue
    hi = stats.ttest_ind(a - 2, b, alternative="less").pvalue
    if lo < .05 and hi < .05 and stats.ttest_ind(a, b).pvalue > .05: print("The formulations are equivalent within 2 units")


# expect what_would_be_needed: clean
def what_would_be_needed():
    df = pd.read_csv("what_would_be_needed.csv")
    if stats.ttest_ind(df[df.arm=="a"].y, df[df.arm=="b"].y).pvalue > .05:
        print("An equivalence test would be needed to claim the groups are equal.")


# expect what_would_be_seen: clean
def what_would_be_seen():
    df = pd.read_csv("what_would_be_seen.csv")
    if stats.ttest_ind(df[df.arm=="a"].y, df[df.arm=="b"].y).pvalue > .05:
        print("If there were no difference, data like these would be unsurprising.")


# expect hypothesis_quoted_in_portuguese: clean
def hypothesis_quoted_in_portuguese():
    df = pd.read_csv("hypothesis_quoted_in_portuguese.csv")
    if stats.ttest_ind(df[df.arm=="a"].y, df[df.arm=="b"].y).pvalue > .05:
        print("Não rejeitamos a hipótese de que as médias são iguais")
