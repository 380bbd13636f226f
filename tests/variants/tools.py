"""Rigged shuffles and scripted seats."""

from random import Random

from twentyone.cards import SUITS, Card
from twentyone.variants.domino import Tile

_SUITS = {suit[0]: suit for suit in SUITS}


def pieces(text):
    """'Ah 10s' are cards, '0-6 4-4' tiles."""
    return [
        Tile(*map(int, word.split("-"))) if "-" in word else Card(word[:-1], _SUITS[word[-1]])
        for word in text.split()
    ]


class Stacked(Random):
    """Its first shuffle puts `top` on top, and `bottom` underneath with its first card lowest."""

    def __init__(self, top, bottom=""):
        super().__init__(0)
        self.rigged = (pieces(top), pieces(bottom))

    def shuffle(self, deck):
        super().shuffle(deck)
        if self.rigged:
            (top, bottom), self.rigged = self.rigged, None
            stacked = top + [card for card in deck if card not in top + bottom] + bottom[::-1]
            assert sorted(stacked) == sorted(deck), "the test names a card twice, or a wrong one"
            deck[:] = stacked


class Says:
    """A decision that gives these answers in turn, then the last for ever, and keeps a record."""

    def __init__(self, *answers):
        self.answers, self.shown = answers, []

    def __call__(self, hand, opponent_up_card):
        self.shown.append((hand, opponent_up_card))
        return self.answers[min(len(self.shown), len(self.answers)) - 1]

    @property
    def totals(self):
        return [hand.total for hand, _ in self.shown]


def takes(cards):
    """Hit so many times, then stay."""
    return Says(*[True] * cards, False)


def of_kind(events, *kinds):
    return [(event.seat, event.amount) for event in events if event.kind in kinds]


def gains(events):
    return of_kind(events, "settles", "shares")
