# What a value's class does not allow raises TypeError or AttributeError.
from collections.abc import Sequence

import numpy as np
# expect-text: this fails: a value of this type does not allow it


# expect method_of_an_array_on_a_list: refuted broken-contract
#@ ensures True
def method_of_an_array_on_a_list(prices: list[float]):
    return prices.sum()


# expect method_of_an_array_on_an_array: verified
#@ ensures True
def method_of_an_array_on_an_array(prices: list[float]):
    return np.array(prices).sum()


# expect function_on_a_list: verified
#@ ensures result == sum(prices)
def function_on_a_list(prices: list[float]):
    return sum(prices)


# expect size_of_a_list: refuted broken-contract
#@ ensures True
def size_of_a_list(prices: list[float]):
    return prices.size


# expect method_of_a_series_on_an_array: refuted|unknown
#@ ensures True
def method_of_a_series_on_an_array(prices: list[float]):
    return np.array(prices).abs()


# expect method_of_an_array_on_any_sequence: refuted|unknown
#@ ensures True
def method_of_an_array_on_any_sequence(prices: Sequence[float]):
    return prices.tolist()


# expect method_of_an_array_on_a_number: refuted|unknown
#@ ensures True
def method_of_an_array_on_a_number(price: float):
    return price.clip(0, 1)


# expect copies_a_tuple: refuted broken-contract
#@ ensures True
def copies_a_tuple():
    return (1, 2).copy()


# expect copies_a_list: verified
#@ ensures result == counts
def copies_a_list(counts: list[int]):
    return counts.copy()


# expect indexes_a_view: refuted broken-contract
#@ ensures True
def indexes_a_view():
    return {"tea": 3}.values()[0]


# expect indexes_a_list_of_a_view: verified
#@ ensures result == 3
def indexes_a_list_of_a_view():
    return list({"tea": 3}.values())[0]


# expect view_is_no_tuple: refuted|unknown
#@ ensures result
def view_is_no_tuple():
    return {"tea": 3}.values() == (3,)


# expect stores_into_a_tuple: refuted broken-contract
#@ ensures True
def stores_into_a_tuple():
    pair = (1, 2)
    pair[1] = 5


# expect stores_into_a_range: refuted broken-contract
#@ ensures True
def stores_into_a_range():
    steps = range(4)
    steps[1] = 5


# expect stores_into_text: refuted broken-contract
#@ ensures True
def stores_into_text(word: str):
    word[0] = "T"


# expect stores_into_a_list: verified
#@ ensures result == 5
def stores_into_a_list():
    pair = [1, 2]
    pair[1] = 5
    return pair[1]


# expect stores_under_a_name: refuted broken-contract
#@ ensures True
def stores_under_a_name():
    pair = [1, 2]
    pair["first"] = 5


# expect stores_an_attribute: refuted broken-contract
#@ ensures True
def stores_an_attribute():
    pair = [1, 2]
    pair.first = 5


# expect appends_to_a_tuple: refuted broken-contract
#@ ensures True
def appends_to_a_tuple(counts: list[int]):
    kept = tuple(counts)
    kept.append(0)


# expect appends_to_a_list: verified
#@ ensures result == len(counts) + 1
def appends_to_a_list(counts: tuple[int, ...]):
    kept = list(counts)
    kept.append(0)
    return len(kept)


# expect joins_a_tuple_and_a_list: refuted broken-contract
#@ ensures True
def joins_a_tuple_and_a_list(counts: list[int]):
    return tuple(counts) + counts


# expect joins_two_tuples: verified
#@ ensures result == len(counts) + 1
def joins_two_tuples(counts: list[int]):
    return len(tuple(counts) + (0,))


# expect extends_by_a_number: refuted broken-contract
#@ ensures True
def extends_by_a_number(counts: list[int]):
    counts.extend(7)


# expect extends_by_a_list: verified
#@ ensures len(counts) == len(old(counts)) + 1
def extends_by_a_list(counts: list[int]):
    counts.extend([7])


# expect spreads_a_number: refuted broken-contract
#@ ensures True
def spreads_a_number(n: int):
    return [*n]


# expect spreads_a_list_as_entries: refuted broken-contract
#@ ensures True
def spreads_a_list_as_entries(counts: list[int]):
    return {**counts}


# expect sums_words: refuted|unknown
#@ ensures True
def sums_words(words: list[str]):
    return sum(words)


# expect reads_any_text_as_a_number: refuted|unknown
#@ ensures True
def reads_any_text_as_a_number(word: str):
    return float(word)


# expect looks_for_a_number_in_text: refuted broken-contract
#@ ensures True
def looks_for_a_number_in_text(word: str):
    return 1 in word


# expect puts_a_list_in_a_set: refuted|unknown
#@ ensures True
def puts_a_list_in_a_set(counts: list[int]):
    return {counts}


# expect formats_too_little: refuted|unknown
#@ ensures True
def formats_too_little(n: int):
    return "%d of %d" % n


# expect formats_enough: verified
#@ ensures True
def formats_enough(n: int):
    return "%d of %s, 100%%" % (n, "all")


# expect unpacks_too_much: refuted|unknown
#@ ensures True
def unpacks_too_much(pair: tuple[int, int]):
    a, b, c = pair


# expect unpacks_a_pair: verified
#@ ensures result == pair[1]
def unpacks_a_pair(pair: tuple[int, int]):
    a, b = pair
    return b


# expect unpacks_any_range: refuted|unknown
#@ ensures True
def unpacks_any_range(n: int):
    a, b = range(n)


# expect extends_an_item_of_a_tuple: refuted|unknown
#@ ensures True
def extends_an_item_of_a_tuple():
    rows = ([1], [2])
    rows[0] += [3]


# expect extends_an_item_of_a_list: verified
#@ ensures result == 2
def extends_an_item_of_a_list():
    rows = [[1], [2]]
    rows[0] += [3]
    return len(rows[0])


# expect key_holds_a_list: refuted|unknown
#@ ensures True
def key_holds_a_list():
    return {(1, [2]): 3}
