import sys

import pandas as pd
from lab_tests import *

# expect <module>: refuted multiplicity
a, b = pd.read_csv("a.csv"), pd.read_csv("b.csv")
if len(sys.argv) > 1:
    print(compare(a["height"], b["height"]))
else:
    print([name for name in a.columns if compare(a[name], b[name]) < 0.05])
