"""Exact edges of one player against the banker, from counts of cards. No engine code is used."""

from functools import cache
from itertools import product


def _edge(deck, finished, gain):
    """deck: {card: copies}. gain(player, banker) is None while the banker has yet to play."""
    finished = cache(finished)

    @cache
    def expect(player, banker):
        waiting = not finished(player, False)
        if not waiting and (not banker or finished(banker, True)):
            result = gain(player, banker)
            if result is not None:
                return result
        left = {card: n - (player + banker).count(card) for card, n in deck.items()}
        total = 0
        for card in filter(left.get, left):
            hand = tuple(sorted((*(player if waiting else banker), card)))
            total += left[card] * (expect(hand, ()) if waiting else expect(player, hand))
        return total / sum(left.values())

    return expect((), ())


def ochko(stop):
    def wins_at_once(hand):
        return hand == (11, 11) or sum(hand) == 21 or (len(hand) == 5 and max(hand) < 5)

    def gain(player, banker):
        if wins_at_once(player) or sum(player) > 21:
            return 1 if wins_at_once(player) else -1
        if banker:
            return -1 if wins_at_once(banker) or sum(player) <= sum(banker) <= 21 else 1

    deck = dict.fromkeys([2, 3, 4, 6, 7, 8, 9, 10, 11], 4)
    return _edge(deck, lambda h, bank: wins_at_once(h) or sum(h) >= (17 if bank else stop), gain)


def pub_without_swaps(stop, bankers_stop):
    @cache
    def best(hand):
        totals = list(map(sum, product(*[(card,) if card else (1, 7, 10, 11) for card in hand])))
        return max([total for total in totals if total < 22], default=99)

    def gain(player, banker):
        if best(player) > 21:
            return 1 if player == (11, 11) else -1
        if banker:
            return -1 if banker == (11, 11) or best(player) <= best(banker) <= 21 else 1

    deck = {0: 1, 1: 12, 7: 3, 8: 4, 9: 4, 10: 4, 11: 4}  # 0 is Chantal
    return _edge(deck, lambda hand, bank: best(hand) >= (bankers_stop if bank else stop), gain)


def team(stop, second_stop):
    def gain(first, second):
        if second:
            a, b = sum(first), sum(second)
            if a > 21 or b > 21:
                return b - a if min(a, b) > 21 else -(a + 2 * b) if a > 21 else b + 2 * a
            return 2 * a - b if a > b else a - 2 * b if b > a else 0

    deck = dict.fromkeys(range(1, 10), 4) | {10: 16}
    return _edge(deck, lambda h, bank: len(h) > 1 and sum(h) >= (stop, second_stop)[bank], gain)
