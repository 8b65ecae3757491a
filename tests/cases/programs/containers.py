# expect counts: verified
#@ ensures all(x in result and result[x] >= 1 for x in xs)
def counts(xs: list[int]) -> dict[int, int]:
    d = {}
    #@ invariant all(xs[k] in d and d[xs[k]] >= 1 for k in range(i))
    #@ invariant all(d[k] >= 1 for k in d)
    for i in range(len(xs)):
        d[xs[i]] = d.get(xs[i], 0) + 1
    return d


# expect counts_nothing: refuted broken-contract
#@ ensures all(x in result and result[x] >= 1 for x in xs)
def counts_nothing(xs: list[int]) -> dict[int, int]:
    d = {}
    #@ invariant all(xs[k] in d and d[xs[k]] >= 1 for k in range(i))
    #@ invariant all(d[k] >= 1 for k in d)
    for i in range(len(xs)):
        d[xs[i]] = d.get(xs[i], 0)
    return d


# expect two_sum: verified
#@ ensures result is None or xs[result[0]] + xs[result[1]] == t
def two_sum(xs: list[int], t: int) -> tuple[int, int] | None:
    seen: dict[int, int] = {}
    #@ invariant all(0 <= at < i and xs[at] == v for v, at in seen.items())
    for i in range(len(xs)):
        if t - xs[i] in seen:
            return seen[t - xs[i]], i
        seen[xs[i]] = i
    return None


# expect two_sum_one_on: refuted broken-contract
#@ ensures result is None or xs[result[0]] + xs[result[1]] == t
def two_sum_one_on(xs: list[int], t: int) -> tuple[int, int] | None:
    seen: dict[int, int] = {}
    #@ invariant all(0 <= at < i and xs[at] == v for v, at in seen.items())
    for i in range(len(xs)):
        if t - xs[i] in seen:
            return seen[t - xs[i]], i
        seen[xs[i]] = i + 1
    return None


# expect may_be_one_dictionary: unknown|refuted
#@ requires 1 in b
#@ ensures b[1] == old(b)[1]
def may_be_one_dictionary(a: dict[int, int], b: dict[int, int]) -> None:
    a[1] = a.get(1, 0) + 1


# expect grows_under_the_loop: unknown|refuted
#@ ensures result == 0
def grows_under_the_loop(a: dict[int, int]) -> int:
    for k in a:
        a[k + 1] = 0
    return 0


# expect view_sees_the_change: unknown|refuted
#@ requires len(a) == 0
#@ ensures result == 0
def view_sees_the_change(a: dict[int, int]) -> int:
    ks = a.keys()
    a[1] = 1
    return sum(1 for k in ks)


# expect identity: verified
#@ requires n >= 0
#@ ensures len(result) == n and all(result[i][j] == (1 if i == j else 0) for i in range(n) for j in range(n))
def identity(n: int) -> list[list[int]]:
    m = [[0] * n for _ in range(n)]
    #@ invariant len(m) == n and all(len(row) == n for row in m)
    #@ invariant all(m[r][c] == (1 if r == c and r < i else 0) for r in range(n) for c in range(n))
    for i in range(n):
        m[i][i] = 1
    return m


# expect one_row_for_all: refuted broken-contract
#@ requires n >= 0
#@ ensures len(result) == n and all(result[i][j] == (1 if i == j else 0) for i in range(n) for j in range(n))
def one_row_for_all(n: int) -> list[list[int]]:
    m = [[0] * n] * n
    #@ invariant len(m) == n and all(len(row) == n for row in m)
    #@ invariant all(m[r][c] == (1 if r == c and r < i else 0) for r in range(n) for c in range(n))
    for i in range(n):
        m[i][i] = 1
    return m


# expect triangle: verified
#@ requires n >= 0
#@ ensures len(result) == n and all(len(result[i]) == i + 1 for i in range(n))
def triangle(n: int) -> list[list[int]]:
    rows = []
    #@ invariant len(rows) == i and all(len(rows[k]) == k + 1 for k in range(i))
    for i in range(n):
        rows.append([1] * (i + 1))
    return rows


# expect rows_one_short: refuted broken-contract
#@ requires n >= 0
#@ ensures len(result) == n and all(len(result[i]) == i + 1 for i in range(n))
def rows_one_short(n: int) -> list[list[int]]:
    rows = []
    #@ invariant len(rows) == i and all(len(rows[k]) == k + 1 for k in range(i))
    for i in range(n):
        rows.append([1] * i)
    return rows


# expect changed_through_a_row: unknown|refuted
#@ requires n > 0
#@ ensures result == 0
def changed_through_a_row(n: int) -> int:
    m = [[0] * n for _ in range(n)]
    row = m[0]
    row[0] = 5
    return m[0][0]


# expect row_read_before: unknown|refuted
#@ requires n > 0
#@ ensures result == 0
def row_read_before(n: int) -> int:
    m = [[0] * n for _ in range(n)]
    pair = (m[0], 1)
    m[0][0] = 5
    return pair[0][0]


# expect rows_made_one: unknown|refuted
#@ requires n > 1
#@ ensures result == 0
def rows_made_one(n: int) -> int:
    m = [[0] * n for _ in range(n)]
    m[1] = m[0]
    m[0][0] = 5
    return m[1][0]


def g(m, j):
    m[0][0] = 5
    return 0


# expect changed_in_mid_expression: unknown|refuted
#@ requires n > 1
#@ ensures result == 0
def changed_in_mid_expression(n: int) -> int:
    m = [[0] * n for _ in range(n)]
    return m[0][g(m, 0)]


# expect row_changed_after_the_loop: unknown|refuted
#@ requires n > 0
#@ ensures result == 0
def row_changed_after_the_loop(n: int) -> int:
    rows = []
    #@ invariant len(rows) == i and all(len(r) == 1 and r[0] == 0 for r in rows)
    for i in range(n):
        row = [0]
        rows.append(row)
    row[0] = 1
    return rows[-1][0]


def make(n):
    return [0] * n


# expect row_extended_in_place: unknown|refuted
#@ requires n > 1
#@ ensures result == 0
def row_extended_in_place(n: int) -> int:
    rows = [make(n) for _ in range(n)]
    r = rows[0]
    r += [1]
    return len(rows[0]) - n
