"""The compiled engine. Without Numba the same code runs as plain Python, to the same result.

A card is a byte: its points, plus 16 times its suit. Numba keeps what it compiles on disk, and
notices changes to this file only, so every compiled function stands here.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from twentyone.blackjack.fast.arrays import NATURAL, SPLIT, Machine

try:
    import numba

    IS_COMPILED = True
except ImportError:
    IS_COMPILED = False

Compilable = TypeVar("Compilable", bound=Callable[..., Any])
CardArray = NDArray[np.uint8]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

POINTS_MASK = 15
LONGEST_ROUND = 200  # cards: eight hands of 21 aces, and the dealer's
STEPS = 100  # counts are told apart to a hundredth
# For a function that makes no arrays. Counting references would take most of a round's time.
_NO_ALLOCATION = {"_nrt": False}


def _compile(**options: object) -> Callable[[Compilable], Compilable]:
    def decorate(function: Compilable) -> Compilable:
        if not IS_COMPILED:
            return function
        jit: Any = numba.njit
        try:
            return cast(Compilable, jit(cache=True, nogil=True, **options)(function))
        except RuntimeError:  # nowhere to keep the cache
            return cast(Compilable, jit(nogil=True, **options)(function))

    return decorate


class Dealing(NamedTuple):
    """The shoe, and how its cards are counted."""

    fresh: CardArray  # all its cards; one deck for an infinite shoe
    is_infinite: bool
    cut: int
    tags: Ints  # [points], times `scale` to make them whole
    scale: int
    forgets: bool  # the count is that of the last round alone
    insure_above: float


class Rounds(NamedTuple):
    """One entry for each round."""

    starts: NDArray[np.int16]  # how many cards of its shoe were gone
    counts: Floats  # at the time of the bet
    nets: Floats  # for a stake of 1
    offer_counts: Floats  # at the time of the insurance offer
    offer_nets: NDArray[np.int8]  # what insuring for 1 would win: 2 or -1; 0 with no offer


@_compile(forceinline=True, **_NO_ALLOCATION)
def _play_round(
    machine: Machine, cards: CardArray, at: int, insures: bool, endings: Ints
) -> tuple[float, int, bool]:
    """Play from cards[at]. Return the net, the next card's place, and if insurance would win."""
    first, up = cards[at] & POINTS_MASK, cards[at + 1] & POINTS_MASK
    second = cards[at + 2] & POINTS_MASK
    suited = 1 if cards[at] >> 4 == cards[at + 2] >> 4 else 0
    hole = at + 3
    at += 4 if machine.has_hole_card else 3
    may_have_natural = machine.may_have_natural[up]
    if machine.has_hole_card and may_have_natural and up + (cards[hole] & POINTS_MASK) == 11:
        return machine.pays[~machine.at_peek[up, first, second, suited], NATURAL], at, True

    state, hands, finished, is_live = machine.dealt[up, first, second, suited], 1, 0, False
    while True:
        while state >= 0:
            state = machine.after[state, cards[at] & POINTS_MASK]
            at += 1
        if state == SPLIT:
            hands += 1
        else:
            endings[finished] = ~state
            is_live |= machine.is_live[~state]
            finished += 1
            if finished == hands:
                break
        state = machine.split[up, first, 1 if hands == machine.split_hands else 0]

    if not machine.has_hole_card:
        hole = at
    dealer = machine.dealer_after[machine.dealer_dealt[up], cards[hole] & POINTS_MASK]
    is_natural = may_have_natural and dealer == ~NATURAL
    if not machine.has_hole_card:
        with_natural = without = 0.0
        for hand in range(hands):
            without += machine.pays[endings[hand], NATURAL + 1]
            if hand == 0 or not machine.original_bets_only:
                with_natural += machine.pays[endings[hand], NATURAL]
        if is_live or insures or (may_have_natural and abs(with_natural - without) > 1e-9):
            at += 1
        if is_natural:
            return with_natural, at, True
    while is_live and dealer >= 0:
        dealer = machine.dealer_after[dealer, cards[at] & POINTS_MASK]
        at += 1
    net = 0.0
    for hand in range(hands):
        net += machine.pays[endings[hand], ~dealer if is_live else NATURAL + 1]
    return net, at, False


@_compile(error_model="numpy", **_NO_ALLOCATION)
def play(
    machine: Machine,
    dealing: Dealing,
    stacked: CardArray,
    rng: np.random.Generator,
    out: Rounds,
    cards: CardArray,
    endings: Ints,
) -> int:
    """Fill `out`, from shuffled shoes or else from the rows of `stacked`. Return how many rounds.

    `cards` is the shoe with room for a round behind it, and `endings` room for a box's hands.
    Only the cards before `ready` are shuffled yet. A round that reads past them is played again
    once more are, which comes to the same as shuffling them all and is far quicker.
    """
    size, tags, scale = len(dealing.fresh), dealing.tags, dealing.scale
    at, ready, running, shoes = dealing.cut, 0, 0, 0
    for number in range(len(out.nets)):
        if at >= dealing.cut:
            at = ready = running = 0
            if len(stacked):
                if shoes == len(stacked):
                    return number
                for place in range(size):
                    cards[place] = stacked[shoes, place]
                shoes, ready = shoes + 1, size
        wanted = min(dealing.cut + 6, size)
        while True:
            while ready < wanted:
                if dealing.is_infinite:
                    cards[ready] = dealing.fresh[int(rng.random() * size)]
                elif ready < size:
                    other = ready + int(rng.random() * (size - ready))
                    cards[ready], cards[other] = cards[other], cards[ready]
                else:  # the shoe has run out: on with its discards
                    taken = ready - size
                    other = taken + (0 if len(stacked) else int(rng.random() * (at - taken)))
                    cards[taken], cards[other] = cards[other], cards[taken]
                    cards[ready] = cards[taken]
                ready += 1
            count = offer_count = running / scale
            if not dealing.forgets:
                count = 52 * running / (scale * (size - at))
            is_offered = machine.offers_insurance and cards[at + 1] & POINTS_MASK == 1
            if is_offered and not dealing.forgets:
                seen = running
                for place in range(at, at + 3):
                    seen += tags[cards[place] & POINTS_MASK]
                offer_count = 52 * seen / (scale * (size - at - 3))
            insures = is_offered and offer_count > dealing.insure_above
            if insures:  # a hand that was surrendered before the peek is gone
                insures = not machine.has_hole_card or not _is_given_up(machine, cards, at)
            net, end, has_natural = _play_round(machine, cards, at, insures, endings)
            if end < ready:
                break
            wanted = ready + 2
        offer_net = 2 if has_natural else -1
        out.starts[number], out.counts[number] = at, count
        out.nets[number] = net + insures * offer_net / 2
        out.offer_counts[number] = offer_count
        out.offer_nets[number] = offer_net if is_offered else 0
        if dealing.forgets:
            running = 0
        for place in range(at, end):
            running += tags[cards[place] & POINTS_MASK]
        at = end
    return len(out.nets)


@_compile(forceinline=True, **_NO_ALLOCATION)
def _is_given_up(machine: Machine, cards: CardArray, at: int) -> bool:
    first, second = cards[at] & POINTS_MASK, cards[at + 2] & POINTS_MASK
    return bool(machine.pays[~machine.at_peek[1, first, second, 0], NATURAL] == -0.5)


@_compile()
def tally(counts: Floats, nets: Floats, sums: Floats) -> NDArray[np.int32]:
    """Add 1, the net and its square to each count's row of `sums`. Return the rows.

    There is a row for each hundredth and a row for all between two hundredths, so that
    `count > 2` and `count >= 2` can both be told from the rows.
    """
    middle, rows = len(sums) // 2, np.empty(len(counts), np.int32)
    for number in range(len(counts)):
        steps, net = counts[number] * STEPS, nets[number]
        row = middle + math.floor(steps + 1e-9) + math.ceil(steps - 1e-9)
        rows[number] = row = min(max(row, 0), 2 * middle)
        sums[row, 0] += 1
        sums[row, 1] += net
        sums[row, 2] += net * net
    return rows


@_compile()
def zone_shuffle(shoes: CardArray, grab: int, slack: int, rng: np.random.Generator) -> CardArray:
    """Each row as a dealer would shuffle it by hand.

    The stack is cut in two. A grab from the top of each half, each grab ending up to `slack` cards
    from where it should, is riffled into the other and laid behind those done before. A card
    drops from a packet with a chance in proportion to the packet's size.
    """
    size = shoes.shape[1]
    half = size // 2
    shuffled = np.empty_like(shoes)
    for shoe in range(len(shoes)):
        middle = half + int(rng.random() * (2 * slack + 1)) - slack
        left, right, place = 0, middle, 0
        for end in range(grab, half + 1, grab):
            left_end, right_end = middle, size
            if end < half:
                left_end = end + int(rng.random() * (2 * slack + 1)) - slack
                right_end = half + end + int(rng.random() * (2 * slack + 1)) - slack
            while left < left_end or right < right_end:
                if rng.random() * (left_end - left + right_end - right) < left_end - left:
                    shuffled[shoe, place] = shoes[shoe, left]
                    left += 1
                else:
                    shuffled[shoe, place] = shoes[shoe, right]
                    right += 1
                place += 1
    return shuffled
