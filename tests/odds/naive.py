"""The odds worked out slowly and plainly, sharing no code with the package's exact engine."""

import random
from collections import defaultdict
from fractions import Fraction
from functools import cache

from hypothesis import strategies as st

from twentyone import hand_add_card, hand_total, make_new_hand, twenty_one
from twentyone.odds import Mixed

CARDS = range(1, 11)


def chance_of_hitting(strategy, hand, up):
    return strategy.chance(hand, up) if isinstance(strategy, Mixed) else bool(strategy(hand, up))


def endings(strategy, own, up, number=float):
    """Final total -> chance, by recursion on the hand."""

    @cache
    def ends(hand):
        hits = 0 if hand_total(hand) > 21 else number(chance_of_hitting(strategy, hand, up))
        found = defaultdict(number, {hand_total(hand): 1 - hits})
        for card in CARDS if hits else ():
            for total, chance in ends(hand_add_card(hand, card)).items():
                found[total] += hits * chance / 10
        return found

    return ends(make_new_hand(own))


def win_chance(player, house, number=float):
    won = 0
    for mine in CARDS:
        for theirs in CARDS:
            house_ends = endings(house, theirs, mine, number)
            for p, a in endings(player, mine, theirs, number).items():
                won += a * sum(b for h, b in house_ends.items() if p <= 21 and (h > 21 or p > h))
    return won / 100


def win_chance_by_the_engine(player, house, cards=()):
    """Every sequence of cards, played through `twenty_one` itself. For short hands only."""
    try:
        return Fraction(twenty_one(player, house, iter(cards).__next__))
    except StopIteration:
        return sum(win_chance_by_the_engine(player, house, (*cards, c)) for c in CARDS) / 10


def random_strategy(seed, mixed=False):
    """An erratic strategy that depends on all three numbers of a situation."""
    rng = random.Random(seed)

    def chance(hand, up):
        hits = rng.random() < (23 - hand_total(hand)) / 14
        return Fraction(rng.randint(1, 6), 7) if mixed and rng.random() < 0.3 else hits

    return Mixed(chance)


any_strategy = st.builds(random_strategy, st.integers(0, 10**6), st.booleans())
