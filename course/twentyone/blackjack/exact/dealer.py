"""The chance of each way the dealer can end, for thousands of shoes at once.

Nearly all the time of an analysis is spent here. So only the hands to which the dealer still has
to draw are followed one by one, a few hundred multisets for an up card. The last card is then
drawn for all hands of one total together.
"""

from collections import Counter
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from twentyone.blackjack.engine.hands import POINTS, dealer_draws, is_natural, total
from twentyone.blackjack.exact.multisets import Floats, Indices, Multiset, tally
from twentyone.blackjack.rules import Rules

# Each way the dealer can end that some rule tells from the others, with a hand that ends so.
ENDINGS: dict[int | str, Multiset] = {
    17: (7, 10),
    18: (8, 10),
    19: (9, 10),
    20: (10, 10),
    21: (5, 6, 10),
    "natural": (1, 10),
    "five cards": (2, 2, 3, 3, 4),
    22: (6, 6, 10),
    "bust": (6, 10, 10),
}
_COLUMN = {ending: column for column, ending in enumerate(ENDINGS)}
NATURAL = _COLUMN["natural"]
_DRAWS_ON = len(ENDINGS)

_SHOES_AT_ONCE = 512  # so that the work stays in the processor's cache
# Matrix products are done in strips this narrow, for which the BLAS library starts no threads.
# On a busy machine those cost far more than they save.
_STRIP = 16


class _Tree(NamedTuple):
    """The multisets that the dealer can draw to an up card and still have to draw, shortest first.

    Two of them are in one *state* if each next card ends both in the same way.
    """

    of_size: list[slice]
    parent: Indices  # [multiset]: the multiset before its last card
    last: Indices  # [multiset]: that card less one, plus 10 for each such card before it
    sums: Floats  # [state, then ending; multiset]: see `_tree`
    leads: Floats  # [ending, state and card]: 1 where that card leads from that state to the ending


def _ending(rules: Rules, cards: Multiset) -> int:
    points = total(cards)
    if points > 21:
        return _COLUMN[22 if points == 22 else "bust"]
    if dealer_draws(rules, cards):
        return _DRAWS_ON
    if is_natural(rules, cards):
        return NATURAL
    return _COLUMN["five cards" if rules.dealer_five_cards_win and len(cards) >= 5 else points]


@cache
def _tree(up_card: int, hits_soft_17: bool, naturals: bool, five_cards: bool) -> _Tree:
    rules = Rules(
        hits_soft_17=hits_soft_17,
        naturals=naturals,
        five_cards_win=five_cards,
        dealer_five_cards_win=five_cards,
    )
    drawn: list[Multiset] = [()]
    orders, parent, last, next_endings = Counter(drawn), [0], [0], []
    for index, cards in enumerate(drawn):  # the list grows as it is read
        next_endings.append([_ending(rules, (up_card, *cards, card)) for card in POINTS])
        for card in (card for card in POINTS if next_endings[-1][card - 1] == _DRAWS_ON):
            longer = tuple(sorted((*cards, card)))
            if longer not in orders:
                drawn.append(longer)
                parent.append(index)
                last.append(card - 1 + 10 * cards.count(card))
            orders[longer] += orders[cards]

    states, state = np.unique(next_endings, axis=0, return_inverse=True)
    leads = np.eye(len(ENDINGS) + 1)[states][..., :_DRAWS_ON]  # [state, card, ending]
    # One row for each state adds up its multisets. Then one row for each ending counts the cards
    # that would lead to it, but are in the dealer's hand already.
    in_state = np.eye(len(states))[state.ravel()]
    in_hand = np.einsum("mc,mce->me", [tally(cards) for cards in drawn], leads[state.ravel()])
    sums = np.hstack([in_state, in_hand]).T * [orders[cards] for cards in drawn]
    sizes = np.bincount([len(cards) for cards in drawn]).cumsum().tolist()
    return _Tree(
        [slice(*ends) for ends in pairwise(sizes)],
        np.array(parent),
        np.array(last),
        np.ascontiguousarray(sums),
        np.ascontiguousarray(leads.reshape(-1, len(ENDINGS)).T),
    )


def _product(matrix: Floats, wide: Floats) -> Floats:
    """matrix @ wide, in strips."""
    result = np.empty((len(matrix), wide.shape[1]))
    source, target = (each.reshape(len(each), -1, _STRIP).swapaxes(0, 1) for each in (wide, result))
    np.matmul(matrix, source, out=target)
    return result


def _endings(tree: _Tree, shoes: Floats, finite: bool) -> Floats:
    """[ending, shoe], for shoes given as [card - 1, shoe]."""
    sizes = np.arange(len(tree.of_size) + 1)
    gone = sizes if finite else np.zeros_like(sizes)  # an infinite shoe loses no cards
    left = (shoes - gone[:, None, None]).reshape(-1, shoes.shape[1])
    cards_left = shoes.sum(axis=0) - gone[:, None]
    one_in = np.divide(1, cards_left, out=np.zeros_like(cards_left), where=cards_left > 0)

    # The chance of each multiset in one order, and then of one particular card of the shoe.
    chance = np.empty((len(tree.parent), shoes.shape[1]))
    chance[0] = one_in[0]
    for size, rows in enumerate(tree.of_size, start=1):
        np.multiply(chance[tree.parent[rows]], left[tree.last[rows]], out=chance[rows])
        chance[rows] *= one_in[size]

    sums = _product(tree.sums, chance)
    in_state, in_hand = sums[: -len(ENDINGS)], sums[-len(ENDINGS) :]
    last_cards = (in_state[:, None] * shoes).reshape(-1, shoes.shape[1])
    endings = _product(tree.leads, last_cards)
    return endings - in_hand if finite else endings


def dealer_endings(rules: Rules, up_card: int, shoes: Floats, finite: bool) -> Floats:
    """[shoe, ending], for shoes given as [shoe, card - 1]. Under 1 in all if a shoe runs out."""
    tree = _tree(up_card, rules.hits_soft_17, rules.naturals, rules.dealer_five_cards_win)
    padded = np.zeros((10, len(shoes) + -len(shoes) % _STRIP))
    padded[:, : len(shoes)] = shoes.T
    endings = np.empty((len(ENDINGS), padded.shape[1]))
    for start in range(0, len(shoes), _SHOES_AT_ONCE):
        some = slice(start, start + _SHOES_AT_ONCE)
        endings[:, some] = _endings(tree, padded[:, some], finite)
    return endings.T[: len(shoes)].clip(min=0)
