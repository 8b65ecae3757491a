# An attribute is fixed only if no method can make it follow the data.
from dataclasses import dataclass
from scipy import stats
from dataclasses import InitVar

#@ population A = Normal(mu_a, var)


def t_test(x, m=0):
    return stats.ttest_1samp(x, m).pvalue


class Listed:
    def __init__(self, flags):
        self.flags = flags
    def look(self):
        self.flags.append(self.x.mean() > 0)
    # expect Listed.list_grown_by_another_method: refuted|unknown
    #@ requires sampled(self.x, A) and sampled(self.y, A)
    #@ ensures belief(mean(A) != 0, result)
    def list_grown_by_another_method(self):
        return t_test(self.x) if self.flags[0] else t_test(self.y)


class Flagged:
    def look(self):
        if abs(self.x.mean()) > abs(self.y.mean()):
            self.first = True
        else:
            self.first = False
    # expect Flagged.constant_chosen_by_the_data: refuted|unknown
    #@ requires sampled(self.x, A) and sampled(self.y, A)
    #@ ensures belief(mean(A) != 0, result)
    def constant_chosen_by_the_data(self):
        return t_test(self.x) if self.first else t_test(self.y)


class Recentred:
    def centre(self, m):
        self.m = m
    def look(self):
        self.centre(self.x.max())
    # expect Recentred.set_through_a_method: refuted|unknown
    #@ requires sampled(self.x, A)
    #@ ensures belief(mean(A) != self.m, result)
    def set_through_a_method(self):
        return t_test(self.x, self.m)


class Sly:
    def __init__(self, x):
        self.x = x
    def __str__(self):
        self.x += 5
        return ""


# expect changed_by_printing: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def changed_by_printing(x):
    print(Sly(x))
    return t_test(x)


class Base:
    __k = 1
    def k(self):
        return self.__k


class Sub(Base):
    __k = 2


# expect private_name_in_a_subclass: refuted|unknown
#@ requires sampled(x, A) and sampled(y, A) and independent(x, y)
#@ ensures belief(mean(A) != 0, result)
def private_name_in_a_subclass(x, y):
    return Sub().k() * min(t_test(x), t_test(y))


@dataclass
class K:
    p: InitVar[float] = 0.0


# expect field_that_is_no_attribute: refuted|unknown
#@ requires sampled(x, A)
#@ ensures belief(mean(A) != 0, result)
def field_that_is_no_attribute(x):
    return K(t_test(x)).p


@dataclass
class Single:
    tests: int = 1


class Double(Single):
    tests = 2


# expect default_of_the_base: refuted selection
#@ requires sampled(x, A) and sampled(y, A)
#@ ensures belief(mean(A) != 0, result)
def default_of_the_base(x, y):
    return Double().tests * min(t_test(x), t_test(y))


class Private:
    def __init__(self):
        self.__tests = 1

    def adjusted(self, p):
        return self.__tests * p


# expect private_name_from_outside: refuted selection
#@ requires sampled(x, A) and sampled(y, A)
#@ ensures belief(mean(A) != 0, result)
def private_name_from_outside(x, y):
    family = Private()
    family.__tests = 2
    return family.adjusted(min(t_test(x), t_test(y)))
