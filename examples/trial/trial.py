"""Is a new therapy no worse for mobility, and then better for sleep and for mood? The data are simulated."""

import math

import pandas as pd
import statsmodels.formula.api as smf
from statsmodels.stats.power import tt_ind_solve_power

# The margin is 2 points, and the standard deviation is expected to be 4. The last look has a level of 0.024.
per_arm = math.ceil(tt_ind_solve_power(effect_size=2 / 4, alpha=0.024, power=0.9, alternative="larger"))
#@ claim power(2 / 4, per_arm, 0.024, "one-sided") >= 0.9

# The endpoints in the order in which they are tested, each with its margin.
ENDPOINTS = [("mobility", -2), ("sleep", 0), ("mood", 0)]
# One-sided thresholds at the two looks: O'Brien and Fleming's for the primary, Pocock's for the others.
PRIMARY, SECONDARY = [0.0026, 0.024], [0.0147, 0.0147]


def ancova(outcome, rows):
    return smf.ols(f"{outcome} ~ arm + baseline", rows).fit()


patients = pd.read_csv("patients.csv")
#@ assume len(patients) == 2 * per_arm because "recruitment reached its target"
#@ assume looks(patients, [0.5, 1]) because "the protocol plans one interim look, when half have been followed up"
#@ assume all(model(ancova(outcome, patients)) for outcome, _ in ENDPOINTS) because "randomised, one row each"

for look, rows in enumerate([patients.iloc[:per_arm], patients]):
    stop = False
    for rank, (outcome, margin) in enumerate(ENDPOINTS):
        threshold = PRIMARY[look] if rank == 0 else SECONDARY[look]
        low, high = ancova(outcome, rows).conf_int(alpha=2 * threshold).loc["arm[T.new]"]
        print(f"look {look + 1}, {outcome}: {low:.2f} to {high:.2f}")
        if not low > margin:
            break
        #@ claim belief(effect(ancova(outcome, patients), "arm[T.new]") > margin, 0.025)
        print(f"  the gain is above {margin}")
        stop = True
    if stop:
        break
