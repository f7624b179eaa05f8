"""The compiled steps of the search, and the layout they share. One file, since Numba's cache watches only one."""

import numpy as np
from numpy.typing import NDArray

from games.solver.kernel import kernel

COLUMNS, PACK, ACE, KING = 10, 104, 1, 13
# A card is its rank + SUIT * its suit, + DOWN when face down. So the next card in a run is one less.
SUIT, DOWN = 16, 64
RANK, FACE = SUIT - 1, DOWN - 1
FLOOR = 0  # what a column's bottom card lies on
DEAL = 0  # any other move is size << 8 | source << 4 | target

TABLE = np.dtype(
    [
        ("key", "i8"),  # a hash of the cards and their places
        ("family", "i8"),  # a hash of the breaks alone, which moving runs to and fro does not change
        ("score", "i4"),  # lower is better
        ("effort", "i4"),  # the part of the score that is for moves made
        ("step", "i4"),  # where the trail holds the move that led here
        ("starts", "u1", COLUMNS + 1),  # column c is cards[starts[c] : starts[c + 1]]
        ("cards", "u1", PACK),
    ],
    align=True,
)
STEP = np.dtype([("before", "i4"), ("move", "i2")])  # the trail is every step of an attempt, linked backwards
OPTION = np.dtype([("next", "i4"), ("table", "i4"), ("move", "i4")])  # a move not yet made, in a linked list

# Which moves to list: all that could matter, those worth a beam's time, or those to an empty column.
EVERY_MOVE, LIKELY_MOVES, FILLING_MOVES = range(3)

MOVE_COST = 2
CARD_COST = 2  # for each card on the table, so that sending a suit home pays
SCORES = 1024  # options are filed by score, in this many lists around the best table's
PROBES = 24

_random = np.random.default_rng(0)
PLACE_KEYS = _random.integers(-(2**63), 2**63, (COLUMNS, PACK)) | 1
CARD_KEYS = _random.integers(-(2**63), 2**63, 2 * DOWN)

Records = NDArray[np.void]
Costs = NDArray[np.int16]  # [under, card]: what it costs that a card lies on another


@kernel()
def _is_break(under: int, card: int) -> bool:
    """Whether a card lies where no move could put it back."""
    return under != FLOOR and (under >= DOWN or (under & RANK) != (card & RANK) + 1)


@kernel()
def _run_size(table: np.void, column: int) -> int:
    start, end = np.int64(table["starts"][column]), np.int64(table["starts"][column + 1])
    size = 1 if end > start else 0
    while size < end - start and table["cards"][end - size - 1] == table["cards"][end - size] + 1:
        size += 1
    return size


@kernel()
def _send_home(table: np.void) -> bool:
    """Takes off every complete suit, and says whether there was one."""
    cards, starts = table["cards"], table["starts"]
    sent = False
    for column in range(COLUMNS):
        while starts[column + 1] >= starts[column] + KING:
            end = np.int64(starts[column + 1])
            if cards[end - 1] & RANK != ACE or _run_size(table, column) < KING:
                break
            for place in range(end, starts[COLUMNS]):
                cards[place - KING] = cards[place]
            for later in range(column + 1, COLUMNS + 1):
                starts[later] -= KING
            if end - KING > starts[column]:
                cards[end - KING - 1] &= FACE
            sent = True
    return sent


@kernel()
def appraise(table: np.void, lying: Costs) -> None:
    """Works out from the cards what a move would only adjust."""
    key = family = 0
    score = table["effort"] + CARD_COST * np.int64(table["starts"][COLUMNS])
    for column in range(COLUMNS):
        start = np.int64(table["starts"][column])
        under = np.int64(FLOOR)
        for height in range(table["starts"][column + 1] - start):
            card = np.int64(table["cards"][start + height])
            key += PLACE_KEYS[column, height] * CARD_KEYS[card]
            if _is_break(under, card):
                family += PLACE_KEYS[column, height] * CARD_KEYS[under]
            score += lying[under, card & FACE]
            under = card
    table["key"], table["family"], table["score"] = key, family, score


@kernel()
def deal_row(tables: Records, row: NDArray[np.uint8], trail: Records, steps: int, lying: Costs) -> None:
    """Deals onto tables that have no empty column. Each takes a step of the trail."""
    for number in range(len(tables)):
        table = tables[number]
        cards, starts = table["cards"], table["starts"]
        for column in range(COLUMNS - 1, -1, -1):
            shift, end = min(column, len(row)), np.int64(starts[column + 1])
            for place in range(end - 1, starts[column] - 1, -1):
                cards[place + shift] = cards[place]
            if column < len(row):
                cards[end + shift] = row[column]
            starts[column + 1] = end + min(column + 1, len(row))
        _send_home(table)
        appraise(table, lying)
        trail[steps + number]["before"], trail[steps + number]["move"] = table["step"], DEAL
        table["step"] = steps + number


@kernel()
def list_options(
    tables: Records, which: int, has_stock: bool, lying: Costs, options: Records, first: NDArray[np.int32]
) -> bool:
    """Files each table's moves under the score they would give, without making them. False if some did not fit."""
    for score in range(SCORES):
        first[score] = -1
    tops = np.empty(COLUMNS, np.int64)
    takers = np.empty(SUIT, np.int64)  # for each rank, a bit for each column that shows it; rank 0 for empty ones
    count, lowest = 0, tables[0]["score"] - SCORES // 4
    for number in range(len(tables)):
        table = tables[number]
        cards, starts = table["cards"], table["starts"]
        # Only a deal brings cards to the table, so with too few to fill the columns the stock stays for ever.
        if has_stock and starts[COLUMNS] < COLUMNS:
            continue
        for rank in range(SUIT):
            takers[rank] = 0
        for column in range(COLUMNS):
            tops[column] = cards[starts[column + 1] - 1] if starts[column + 1] > starts[column] else FLOOR
            takers[tops[column] & RANK] |= 1 << column
        # With no more cards to deal, one empty column is as good as another.
        empty = takers[FLOOR] if has_stock else takers[FLOOR] & -takers[FLOOR]
        for source in range(COLUMNS):
            end, run = np.int64(starts[source + 1]), _run_size(table, source)
            for size in range(1, run + 1):
                card = np.int64(cards[end - size])
                under = np.int64(cards[end - size - 1]) if end - size > starts[source] else FLOOR
                targets = 0 if which == FILLING_MOVES else takers[(card & RANK) + 1]
                if under == FLOOR:
                    # Moving a whole column matters only to what is dealt on it, or if it is a suit waiting to go home.
                    if size == KING or (has_stock and which == EVERY_MOVE):
                        targets |= empty
                elif size == run or which != LIKELY_MOVES:  # splitting a run is seldom of use but to allow a deal
                    targets |= empty
                if not targets:
                    continue
                lifted = table["score"] - lowest - lying[under, card]
                for target in range(COLUMNS):
                    if not targets >> target & 1:
                        continue
                    if count == len(options):
                        return False
                    score = lifted + lying[tops[target], card]
                    joins_ace = tops[source] & RANK == ACE and tops[target] == card + 1
                    if joins_ace and size + _run_size(table, target) == KING:
                        score -= CARD_COST * KING
                    score = min(max(score, 0), SCORES - 1)
                    option = options[count]
                    option["next"], option["table"] = first[score], number
                    option["move"] = size << 8 | source << 4 | target
                    first[score] = count
                    count += 1
    return True


@kernel()
def _is_new(key: int, seen: NDArray[np.int64]) -> bool:
    """Also notes the key. Where it is crowded another is overwritten, which costs only a second visit."""
    slot = (key >> 32 & 0x7FFFFFFF) * (len(seen) - PROBES) >> 31
    last = slot + PROBES
    while slot < last and seen[slot] != 0 and seen[slot] != key:
        slot += 1
    is_new = seen[slot] != key
    seen[slot] = key
    return is_new


@kernel()
def _shift_run(before: np.void, after: np.void, source: int, target: int, size: int) -> None:
    """Moves the cards in `after`, which starts as a copy of `before`."""
    old, new = before["cards"], after["cards"]
    cut, end = np.int64(before["starts"][source + 1]) - size, np.int64(before["starts"][target + 1])
    if source < target:
        end -= size
        for place in range(cut, end):
            new[np.uint64(place)] = old[np.uint64(place + size)]
        for column in range(source + 1, target + 1):
            after["starts"][column] -= size
    else:
        for place in range(end, cut):
            new[np.uint64(place + size)] = old[np.uint64(place)]
        for column in range(target + 1, source + 1):
            after["starts"][column] += size
    for place in range(size):
        new[end + place] = old[cut + place]
    if after["starts"][source + 1] > after["starts"][source]:
        new[after["starts"][source + 1] - 1] &= FACE


@kernel()
def take_options(
    tables: Records,
    options: Records,
    first: NDArray[np.int32],
    chosen: Records,
    most_alike: int,
    seen: NDArray[np.int64],
    trail: Records,
    steps: int,
    lying: Costs,
) -> int:
    """Makes the best moves that lead somewhere new until `chosen` is full, and says how many."""
    alike = np.empty(4 * len(chosen) + 1, np.int32)
    for kind in range(len(alike)):
        alike[kind] = 0
    count = 0
    for score in range(SCORES):
        waiting = first[score]
        while waiting >= 0:
            option = options[waiting]
            waiting, table, move = option["next"], tables[option["table"]], np.int64(option["move"])
            size, source, target = move >> 8, move >> 4 & 15, move & 15
            cards, starts = table["cards"], table["starts"]
            cut = np.int64(starts[source + 1]) - size
            left, onto = cut - starts[source], np.int64(starts[target + 1]) - np.int64(starts[target])
            card, under = np.int64(cards[cut]), np.int64(cards[cut - 1]) if left else FLOOR

            family = table["family"]
            if _is_break(under, card):
                family -= PLACE_KEYS[source, left] * CARD_KEYS[under]
            kind = (family >> 32 & 0x7FFFFFFF) * len(alike) >> 31
            if alike[kind] >= most_alike:
                continue
            key = table["key"]
            for above in range(size):
                key += (PLACE_KEYS[target, onto + above] - PLACE_KEYS[source, left + above]) * CARD_KEYS[card - above]
            if under >= DOWN:
                key += PLACE_KEYS[source, left - 1] * (CARD_KEYS[under & FACE] - CARD_KEYS[under])
            if not _is_new(key, seen):
                continue

            chosen[count] = table
            after = chosen[count]
            _shift_run(table, after, source, target, size)
            after["effort"] += MOVE_COST
            if _send_home(after):
                appraise(after, lying)
            else:
                change = lying[cards[starts[target + 1] - 1] if onto else FLOOR, card] - lying[under, card]
                after["key"], after["family"], after["score"] = key, family, table["score"] + change + MOVE_COST
            trail[steps + count]["before"], trail[steps + count]["move"] = table["step"], move
            after["step"] = steps + count
            alike[kind] += 1
            count += 1
            if count == len(chosen):
                return count
    return count


@kernel()
def pick_unlike(
    families: NDArray[np.int64], alike: NDArray[np.int32], most_alike: int, picked: NDArray[np.bool]
) -> None:
    """Marks the first few of each family, counting them in `alike`."""
    for number in range(len(families)):
        kind = (families[number] >> 32 & 0x7FFFFFFF) * len(alike) >> 31
        alike[kind] += 1
        picked[number] = alike[kind] <= most_alike
