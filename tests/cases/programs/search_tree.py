from dataclasses import dataclass
from typing import Optional


@dataclass
class Node:
    key: int
    left: Optional["Node"] = None
    right: Optional["Node"] = None


def has(t: Optional[Node], x: int) -> bool:
    return t is not None and (t.key == x or has(t.left, x) or has(t.right, x))


# expect add: verified
#@ ensures has(result, x)
def add(t: Optional[Node], x: int) -> Node:
    if t is None:
        return Node(x)
    if x < t.key:
        return Node(t.key, add(t.left, x), t.right)
    return Node(t.key, t.left, add(t.right, x))


# expect add_the_next: refuted broken-contract
#@ ensures has(result, x)
def add_the_next(t: Optional[Node], x: int) -> Node:
    if t is None:
        return Node(x + 1)
    if x < t.key:
        return Node(t.key, add_the_next(t.left, x), t.right)
    return Node(t.key, t.left, add_the_next(t.right, x))
