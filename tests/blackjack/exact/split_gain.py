"""What house_edge leaves out: the gain of a player who uses the box's other hands after a split.

    python -m tests.blackjack.exact.split_gain

Basic strategy plays rounds that start with a pair it splits. At each later decision the exact
values for the cards then unseen say what the best action would have gained over the one taken.
"""

import random
from math import sqrt
from statistics import fmean, stdev

from twentyone.blackjack import Action, Rules, action_values, basic_strategy, new_table, play_round


def split_starts(rules):
    """The chance of each (card, up card, card) that basic strategy splits."""
    starts = {}
    for card in range(1, 11):
        for up_card in range(1, 11):
            if next(iter(action_values(rules, [card, card], up_card))) == Action.SPLIT:
                shoe = [min(rank, 10) for rank in range(1, 14)] * 4 * rules.decks
                chance = 1
                for dealt in (card, up_card, card):
                    chance *= shoe.count(dealt) / len(shoe)
                    shoe.remove(dealt)
                starts[card, up_card, card] = chance
    return starts


def missed_in_a_round(rules, start, rng):
    missed, basic = [], basic_strategy(rules)

    def strategy(view):
        if view.split_from:
            values = action_values(rules, view)
            missed.append(max(values.values()) - values[basic(view)])
        return basic(view)

    play_round(new_table(rules, rng, top=start), [strategy], rng)
    return sum(missed)


def split_gain(rules, rounds, seed=1):
    """The gain per round of any kind, and its standard error."""
    rng, starts = random.Random(seed), split_starts(rules)
    chosen = rng.choices(list(starts), list(starts.values()), k=rounds)
    missed = [sum(starts.values()) * missed_in_a_round(rules, start, rng) for start in chosen]
    return fmean(missed), stdev(missed) / sqrt(rounds)


if __name__ == "__main__":
    for decks in (1, 2, 6):
        gain, error = split_gain(Rules(decks=decks), rounds=5000)
        print(f"decks={decks}: {100 * gain:.5f} ± {100 * error:.5f} percentage points")
