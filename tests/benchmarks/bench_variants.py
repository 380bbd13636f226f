"""The other twenty-ones"""

from functools import partial

from tests.benchmarks.harness import Row, seconds
from twentyone import strategies
from twentyone.variants import simulate

ROUNDS = 5000


def rows():
    usual = strategies.stop_at(17)
    baseline = ROUNDS / seconds(partial(strategies.test_strategy, usual, usual, ROUNDS))
    for game in ("ochko", "pub", "domino", "team"):
        yield Row(
            f'`variants.simulate("{game}")`',
            ROUNDS / seconds(partial(simulate, game, rounds=ROUNDS, seed=1), repeat=3),
            "rounds/s",
            "`test_strategy`, on the 6.001 game",
            baseline,
            f"{ROUNDS:,} rounds, two seats that stop at 17, CPU time",
        )
