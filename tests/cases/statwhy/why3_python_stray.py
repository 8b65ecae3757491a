# expect-status: 2
# expect-text: this `requires` is attached to nothing
from statwhy import real


#@ requires x > 0
def above(x) -> real:
    return x
