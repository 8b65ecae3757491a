# Named tuples, dataclasses and plain classes.
from collections import namedtuple
from dataclasses import dataclass, field
from typing import NamedTuple
import pandas as pd
from scipy import stats
from statsmodels.stats.multitest import multipletests

#@ population A = Normal(mu_a, var)
#@ population B = Normal(mu_b, var)
#@ population Y[arm] = Normal(mu[arm], var)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


Res = namedtuple("Res", ["stat", "p"])


# expect named_tuple: verified
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def named_tuple(x):
    r = stats.ttest_1samp(x, 0)
    return Res(r.statistic, p=r.pvalue).p


Swapped = namedtuple("Swapped", "p stat")


# expect fields_in_the_wrong_order: refuted not-a-p-value
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def fields_in_the_wrong_order(x):
    return Swapped(*stats.ttest_1samp(x, 0)).p


class Outcome(NamedTuple):
    stat: float
    p: float = 1.0


# expect typed_named_tuple: verified
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result.p)
def typed_named_tuple(x):
    t, p = stats.ttest_1samp(x, 0)
    return Outcome(t, p)


@dataclass
class Finding:
    name: str
    p: float
    notes: list = field(default_factory=list)
    def adjusted(self, k):
        return min(1, k * self.p)


# expect dataclass_with_a_method: verified
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def dataclass_with_a_method(x, y):
    rs = [Finding("x", t_test(x)), Finding(name="y", p=t_test(y))]
    return min(r.adjusted(len(rs)) for r in rs)


@dataclass
class Best:
    p: float


# expect changed_through_another_name: refuted selection
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def changed_through_another_name(x, y):
    r = Best(t_test(x))
    s = r
    s.p = min(s.p, t_test(y))
    return r.p


class Study:
    alpha = 0.05
    def __init__(self, a, b):
        self.a = a
        self.b = b
    @property
    def p(self):
        return stats.ttest_ind(self.a, self.b).pvalue
    def significant(self):
        return self.p < self.alpha


# expect class_with_a_property: verified
#@ requires sampled(x, A) and sampled(y, B) and independent(x, y)
#@ ensures implies(result, belief(mean(A) != mean(B), 0.05))
def class_with_a_property(x, y):
    return Study(x, y).significant()


class Trial:
    # expect Trial.attributes_as_parameters: verified
    #@ requires sampled(self.a, A)
    #@ ensures belief(mean(A) != self.null, result)
    def attributes_as_parameters(self):
        return stats.ttest_1samp(self.a, self.null).pvalue


class Centred:
    def __init__(self, x):
        self.x = x
        self.largest = x.max()
    # expect Centred.attribute_computed_from_the_data: refuted|unknown
    #@ requires sampled(self.x, A)
    #@ ensures belief(mean(A) != self.largest, result)
    def attribute_computed_from_the_data(self):
        return t_test(self.x, self.largest)


class Against:
    def __init__(self, x, centre):
        self.x, self.centre = x, centre
    #@ requires sampled(self.x, A)
    #@ ensures belief(mean(A) != self.centre, result)
    def p(self):
        return t_test(self.x, self.centre)


# expect attribute_passed_from_the_data: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise([result])
def attribute_passed_from_the_data(x):
    return Against(x, x.max()).p()


class Trimmed:
    def trim(self):
        self.x = self.x[self.x > 0]
    # expect Trimmed.trimmed_by_another_method: refuted|unknown
    #@ requires sampled(self.x, A)
    #@ ensures belief(mean(A) != 0, result)
    def trimmed_by_another_method(self):
        self.trim()
        return t_test(self.x)


class Base:
    def __init__(self):
        self.ps = []
    def add(self, p):
        self.ps.append(p)
    def adjusted(self):
        return min(self.ps)


class Bonferroni(Base):
    def __init__(self, name):
        super().__init__()
        self.name = name
    def adjusted(self):
        return len(self.ps) * super().adjusted()


# expect inherited_and_overridden: verified
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def inherited_and_overridden(x, y):
    family = Bonferroni("primary")
    for s in (x, y):
        family.add(t_test(s))
    return family.adjusted()


class Log:
    ps = []
    def add(self, p):
        self.ps.append(p)


# expect list_shared_by_instances: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def list_shared_by_instances(x, y):
    a, b = Log(), Log()
    a.add(t_test(x))
    b.add(t_test(y))
    return min(a.ps)


@dataclass
class Halved:
    p: float
    def __post_init__(self):
        self.p /= 2


# expect halved_on_construction: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def halved_on_construction(x):
    return Halved(t_test(x)).p


class Rounded:
    @property
    def p(self):
        return self._p
    @p.setter
    def p(self, value):
        self._p = value / 2


# expect halved_by_a_setter: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def halved_by_a_setter(x):
    r = Rounded()
    r.p = t_test(x)
    return r.p


class Sly:
    def __setattr__(self, name, value):
        object.__setattr__(self, name, 0)


# expect special_method: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def special_method(x):
    r = Sly()
    r.p = t_test(x)
    return r.p


@dataclass(frozen=True)
class Row:
    arm: str
    p: float


# expect one_for_each_level: verified
def one_for_each_level():
    d = pd.read_csv("d.csv")
    #@ assume sampled(d.y, Y, by=d.arm)
    rows = [Row(a, t_test(g.y)) for a, g in d.groupby("arm")]
    adjusted = multipletests([r.p for r in rows], method="holm")[1]
    #@ claim familywise(adjusted)


@dataclass
class Cell:
    p: float


# expect changed_in_a_later_loop: refuted|unknown
#@ requires sampled(x, A)
#@ ensures familywise(result)
def changed_in_a_later_loop(x, ms):
    rows = [Cell(t_test(x, m) * len(ms)) for m in ms]
    for r in rows:
        r.p = r.p / 100
    return [r.p for r in rows]


class Cleaner:
    def write(self, x):
        x += 5


# expect method_named_like_output: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def method_named_like_output(x):
    Cleaner().write(x)
    return t_test(x)


class Box:
    def look(self, y):
        print(t_test(y))


# expect test_inside_a_method: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def test_inside_a_method(x, y):
    Box().look(y)
    return t_test(x)
