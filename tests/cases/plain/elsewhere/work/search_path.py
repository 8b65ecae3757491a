# expect <module>: refuted multiplicity
import sys

sys.path.append("../src")
from comparing import p_of

print([name for name in changes if p_of(changes[name]) < 0.05])
