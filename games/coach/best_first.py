"""For compiled best-first searches: a heap whose first item is its size, and a set of the positions met."""

import numpy as np
from numpy.typing import NDArray

from games.solver.kernel import kernel


@kernel("void(i8[::1], i8)")
def push(heap: NDArray[np.int64], item: int) -> None:
    heap[0] += 1
    at = heap[0]
    while at > 1 and heap[at // 2] > item:
        heap[at] = heap[at // 2]
        at //= 2
    heap[at] = item


@kernel("i8(i8[::1])")
def pop(heap: NDArray[np.int64]) -> int:
    least, item, at = heap[1], heap[heap[0]], 1
    heap[0] -= 1
    while 2 * at <= heap[0]:
        child = 2 * at + (2 * at < heap[0] and heap[2 * at + 1] < heap[2 * at])
        if heap[child] >= item:
            break
        heap[at], at = heap[child], child
    heap[at] = item
    return least


@kernel("b1(i8[::1], i8)")
def is_first(seen: NDArray[np.int64], key: int) -> bool:
    """Notes a position's hash. The size of `seen` is a power of two, and it is never full."""
    slot = (key >> 20) & (len(seen) - 1)
    while seen[slot]:
        if seen[slot] == key:
            return False
        slot = (slot + 1) & (len(seen) - 1)
    seen[slot] = key
    return True
