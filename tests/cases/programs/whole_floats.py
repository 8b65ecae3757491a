def same(x):
    return x


# expect through_a_call: refuted|unknown
#@ ensures result == 2
def through_a_call():
    return len(range(same(4 / 2)))


# expect through_a_list: refuted|unknown
#@ ensures result == 3
def through_a_list():
    places = [4 / 2]
    return [1, 2, 3][places[0]]


# expect through_unpacking: refuted|unknown
#@ ensures result == 2
def through_unpacking():
    count, _ = 4 / 2, 1
    return len(range(count))


# expect through_a_sum: refuted|unknown
#@ ensures result == 2
def through_a_sum():
    return len(range(sum([1.0, 1.0])))


# expect as_a_repetition: refuted|unknown
#@ ensures result == 2
def as_a_repetition():
    return len([0] * (4 / 2))


# expect doubled_and_halved: verified
#@ ensures result == n
def doubled_and_halved(n: int):
    return n * 2 / 2


# expect counted: verified
#@ requires n >= 0
#@ ensures result == n
def counted(n: int):
    return len(range(n))


# expect from_a_contract: refuted|unknown
#@ requires n >= 0
#@ ensures result == n
def from_a_contract(n: int):
    return len(range(doubled_and_halved(n)))


# expect into_a_contract: refuted|unknown
#@ ensures result == 2
def into_a_contract():
    return counted(4 / 2)


# expect made_whole: verified
#@ ensures result == 2
def made_whole():
    return len(range(int(same(4 / 2))))


# expect floats_at_whole_places: verified
#@ ensures result == 3
def floats_at_whole_places():
    shares = [0.0] * 3
    for i in range(3):
        shares[i] += 1.0
    for i, share in enumerate(shares):
        shares[i] = share
    return shares[0] + shares[1] + shares[2]


PAIR = 4 / 2


def half(whole=1.0):
    return whole / 2


# expect from_a_global: refuted|unknown
#@ ensures result == 2
def from_a_global():
    return len(range(PAIR))


# expect from_a_fraction: refuted|unknown
#@ ensures result == 2
def from_a_fraction():
    return len(range(4 * half()))


# expect from_an_open_list: refuted|unknown
#@ requires n >= 1
#@ ensures result == 0
def from_an_open_list(n: int):
    return len(range([i / 1 for i in range(n)][0]))


# expect from_a_literal_operand: refuted|unknown
#@ ensures result == 2
def from_a_literal_operand():
    return len(range(4 * 0.5))
