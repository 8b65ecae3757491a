#@ define ascending(xs, lo, hi) = all(xs[i] <= xs[j] for i in range(lo, hi) for j in range(i, hi))


# expect total: verified
#@ ensures result == sum(xs)
def total(xs: list[int]) -> int:
    s = 0
    #@ invariant s == sum(xs[:i])
    for i in range(len(xs)):
        s += xs[i]
    return s


# expect total_unaided: verified
#@ ensures result == sum(xs)
def total_unaided(xs: list[float]) -> float:
    s = 0
    for x in xs:
        s += x
    return s


# expect total_by_recursion: verified
#@ ensures result == sum(xs)
def total_by_recursion(xs: list[int]) -> int:
    return xs[0] + total_by_recursion(xs[1:]) if xs else 0


# expect total_but_last: refuted broken-contract
#@ ensures result == sum(xs)
def total_but_last(xs: list[int]) -> int:
    s, i = 0, 0
    #@ invariant 0 <= i <= len(xs) and s == sum(xs[j] for j in range(i))
    while i < len(xs) - 1:
        s, i = s + xs[i], i + 1
    return s


# expect positives: verified
#@ ensures all(x > 0 for x in result) and len(result) == sum(1 for x in xs if x > 0) <= len(xs)
def positives(xs: list[int]) -> list[int]:
    out = []
    #@ invariant all(x > 0 for x in out) and len(out) == sum(1 for x in xs[:i] if x > 0)
    for i in range(len(xs)):
        if xs[i] > 0:
            out.append(xs[i])
    return out


# expect mirrored: verified
#@ ensures len(result) == len(xs) and all(result[k] == xs[len(xs) - 1 - k] for k in range(len(xs)))
#@ ensures result == xs[::-1]
def mirrored(xs: list[int]) -> list[int]:
    out = []
    #@ invariant len(out) == len(xs) - 1 - i and all(out[k] == xs[len(xs) - 1 - k] for k in range(len(out)))
    for i in range(len(xs) - 1, -1, -1):
        out = out + [xs[i]]
    return out


# expect reverse: verified
#@ ensures all(xs[k] == old(xs)[len(xs) - 1 - k] for k in range(len(xs)))
def reverse(xs: list[int]) -> None:
    i, j = 0, len(xs) - 1
    #@ invariant 0 <= i <= j + 1 and i + j == len(xs) - 1
    #@ invariant all(xs[k] == old(xs)[k if i <= k <= j else len(xs) - 1 - k] for k in range(len(xs)))
    while i < j:
        xs[i], xs[j] = xs[j], xs[i]
        i, j = i + 1, j - 1


# expect reverse_overwrites: refuted broken-contract
#@ ensures xs == old(xs)[::-1]
def reverse_overwrites(xs: list[int]) -> None:
    for i in range(len(xs)):
        xs[i] = xs[len(xs) - 1 - i]


# expect one_too_few: refuted broken-contract
#@ requires n > 0
#@ ensures all(result[k] == 0 for k in range(n))
def one_too_few(n: int) -> list[int]:
    return [0] * (n - 1)


# expect merge: verified
#@ requires ascending(a, 0, len(a)) and ascending(b, 0, len(b))
#@ ensures len(result) == len(a) + len(b) and ascending(result, 0, len(result))
def merge(a: list[int], b: list[int]) -> list[int]:
    out, i, j = [], 0, 0
    #@ invariant 0 <= i <= len(a) and 0 <= j <= len(b) and len(out) == i + j and ascending(out, 0, len(out))
    #@ invariant all((i == len(a) or x <= a[i]) and (j == len(b) or x <= b[j]) for x in out)
    while i < len(a) and j < len(b):
        if a[i] <= b[j]:
            out.append(a[i])
            i += 1
        else:
            out.append(b[j])
            j += 1
    return out + a[i:] + b[j:]


# expect merge_sort: verified
#@ ensures len(result) == len(xs) and ascending(result, 0, len(result))
def merge_sort(xs: list[int]) -> list[int]:
    if len(xs) <= 1:
        return xs
    mid = len(xs) // 2
    return merge(merge_sort(xs[:mid]), merge_sort(xs[mid:]))


# expect swap: verified
#@ requires 0 <= i < len(xs) and 0 <= j < len(xs)
#@ ensures xs[i] == old(xs[j]) and xs[j] == old(xs[i]) and sorted(xs) == sorted(old(xs))
#@ ensures all(xs[k] == old(xs[k]) for k in range(len(xs)) if k != i and k != j)
def swap(xs: list[int], i: int, j: int) -> None:
    xs[i], xs[j] = xs[j], xs[i]


# expect partition: verified
#@ ensures 0 <= result <= len(xs) and sorted(xs) == sorted(old(xs))
#@ ensures all(x < pivot for x in xs[:result]) and all(x >= pivot for x in xs[result:])
def partition(xs: list[int], pivot: int) -> int:
    low = 0
    #@ invariant 0 <= low <= i and sorted(xs) == sorted(old(xs))
    #@ invariant all(xs[k] < pivot for k in range(low)) and all(xs[k] >= pivot for k in range(low, i))
    for i in range(len(xs)):
        if xs[i] < pivot:
            swap(xs, i, low)
            low += 1
    return low


# expect insertion_sort: verified
#@ ensures ascending(xs, 0, len(xs)) and sorted(xs) == sorted(old(xs))
def insertion_sort(xs: list[int]) -> None:
    #@ invariant ascending(xs, 0, i) and sorted(xs) == sorted(old(xs))
    for i in range(len(xs)):
        j = i
        #@ invariant 0 <= j <= i and sorted(xs) == sorted(old(xs))
        #@ invariant all(xs[p] <= xs[q] for p in range(i + 1) for q in range(p, i + 1) if q != j)
        while j > 0 and xs[j - 1] > xs[j]:
            xs[j - 1], xs[j] = xs[j], xs[j - 1]
            j -= 1


# expect copies_over: refuted broken-contract
#@ requires len(xs) > 1
#@ ensures sorted(xs) == sorted(old(xs))
def copies_over(xs: list[int]) -> None:
    xs[0] = xs[1]
    xs[1] = xs[0]


# expect forgets_the_call: refuted broken-contract
#@ requires len(xs) == 2
#@ ensures result == old(xs[0])
def forgets_the_call(xs: list[int]) -> int:
    swap(xs, 0, 1)
    return xs[0]


# expect through_the_result: refuted broken-contract
#@ requires len(xs) == 1
#@ ensures xs[0] == old(xs[0])
def through_the_result(xs: list[int]) -> None:
    ys = merge_sort(xs)
    ys[0] += 1


# expect through_a_loop: refuted broken-contract
#@ requires len(xs) == 1 and n > 0
#@ ensures xs[0] == old(xs[0])
def through_a_loop(xs: list[int], n: int) -> None:
    ys = [0]
    #@ invariant len(ys) == 1
    for _ in range(n):
        ys = xs
    ys[0] = 7


# expect may_be_one_list: unknown|refuted
# expect-text: requires a is not b
#@ requires len(a) > 0 and len(b) > 0
#@ ensures a[0] == 1
def may_be_one_list(a: list[int], b: list[int]) -> None:
    a[0] = 1
    b[0] = 2


# expect two_lists: verified
#@ requires len(a) > 0 and len(b) > 0 and a is not b
#@ ensures a[0] == 1
def two_lists(a: list[int], b: list[int]) -> None:
    a[0] = 1
    b[0] = 2


# expect passes_one_twice: refuted broken-contract
#@ requires len(a) > 0
#@ ensures a[0] == 1
def passes_one_twice(a: list[int]) -> None:
    two_lists(a, a)


# expect shrinks_under_the_loop: refuted broken-contract
#@ ensures True
def shrinks_under_the_loop(xs: list[int]) -> int:
    s = 0
    for i in range(len(xs)):
        s += xs[i]
        xs.pop()
    return s


# expect drain: verified
#@ ensures len(xs) == 0 and result == old(len(xs))
def drain(xs: list[int]) -> int:
    n = 0
    #@ invariant n + len(xs) == old(len(xs))
    while xs:
        xs.pop()
        n += 1
    return n
