"""Tabulating strategies: what is noticed, what is let through, and what is left undisturbed."""

import builtins
import functools
import itertools
import pickle
import random
import secrets
import sys
from fractions import Fraction

import numpy as np
import pytest

from twentyone import ask_hit, hand_total, make_hand
from twentyone.strategies import both, stop_at, watch_player
from twentyone.support.errors import UserError
from twentyone.tabulation.mixed import Mixed
from twentyone.tabulation.probe import NoTable, estimate_table, tabulate
from twentyone.tabulation.situations import SITUATIONS

STOP_AT_17 = tuple(int(total < 17) for _, total, _ in SITUATIONS)
LIBRARIES = {
    "functools": functools,
    "itertools": itertools,
    "np": np,
    "random": random,
    "secrets": secrets,
    "sys": sys,
    "ask_hit": ask_hit,
    "both": both,
    "stop_at": stop_at,
    "watch_player": watch_player,
    "Mixed": Mixed,
}


def made(source):
    namespace = dict(LIBRARIES)
    exec(source, namespace)
    return namespace["s"]


@pytest.mark.parametrize(
    "source",
    [
        "s = stop_at(17)",
        "s = watch_player(stop_at(17))",
        "s = functools.cache(stop_at(17))",
        "s = functools.partial(lambda n, h, u: h[1] < n, 17)",
        "s = lambda h, u: np.int64(h[1]) < 17",
        "s = lambda h, u: 'hit' if h[1] < 17 else None",
        "known = {}\ndef s(h, u): return known.setdefault((h, u), h[1] < 17)",
        "def s(h, u):\n global scratch\n if u > 3: scratch = h[1] * u\n return h[1] < 17",
        "class S:\n def __call__(self, h, u): return h[1] < 17\ns = S()",
        "nan = float('nan')\ns = lambda h, u: h[1] < 17 or nan > 0",
        "limits = np.full(11, 17)\ns = lambda h, u: h[1] < limits[u]",
        "rng = random.Random()\ns = lambda h, u: h[1] < 17 or u > 10 and rng.random()",
        "s = both(Mixed(stop_at(17)), stop_at(19))",
        "loop = []\nloop.append(loop)\ns = lambda h, u: loop and h[1] < 17",
    ],
)
def test_fixed_rules_become_their_table_silently(source, capsys):
    assert tabulate(made(source)) == STOP_AT_17
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("cause", "source"),
    [
        ("raises", "s = lambda h, u: 1 / (h[1] - 21)"),
        ("raises", "s = lambda h, u: sys.exit()"),
        ("raises", "def s(h, u): return s(h, u)"),
        ("input", "s = ask_hit"),
        ("input", "s = both(lambda h, u: (h, u) == ((3, 16), 10), ask_hit)"),
        ("input", "s = lambda h, u: sys.stdin.readline() == 'y'"),
        ("input", "def s(h, u):\n try: return input()\n except: return False"),
        ("input", "def s(h, u):\n while True:\n  try: return input()\n  except Exception: pass"),
        ("random", "s = lambda h, u: random.random() < 0.5"),
        ("random", "s = lambda h, u: (h, u) == ((3, 16), 10) and random.random() < 1e-9"),
        ("random", "s = lambda h, u: np.random.random() < 1e-9"),
        ("random", "r = random.Random(1)\ns = lambda h, u: r.random() < 1e-9"),
        ("random", "r = random.Random(1).random\ns = lambda h, u: r() < 1e-9"),
        ("random", "r = np.random.default_rng(1)\ns = lambda h, u: r.random() < 1e-9"),
        ("random", "r = np.random.RandomState(1)\ns = lambda h, u: r.rand() < 1e-9"),
        ("random", "r = random.SystemRandom()\ns = lambda h, u: r.random() < 1e-9"),
        ("random", "s = both(Mixed(lambda h, u: 0.5), stop_at(19))"),
        ("state", "s = lambda h, u: secrets.randbelow(2)"),
        ("state", "turn = itertools.cycle([0, 1])\ns = lambda h, u: next(turn)"),
        ("state", "turn = itertools.cycle([0, 1, 1])\ns = lambda h, u: next(turn)"),
        ("state", "n = itertools.count()\ns = lambda h, u: next(n) > 10**6"),
        ("state", "n = 0\ndef s(h, u):\n global n\n n += 1\n return n > 10**6"),
        ("state", "def s(h, u, seen=[]):\n seen.append(u)\n return len(seen) > 10**6"),
        ("state", "def s(h, u):\n s.n += 1\n return s.n > 10**6\ns.n = 0"),
        (
            "state",
            "class S:\n n = 0\n def __call__(self, h, u):\n  self.n += 1\n  return self.n > 10**6\n"
            "s = both(stop_at(17), S())",
        ),
        ("state", "last = 0\ndef s(h, u):\n global last\n was, last = last, u\n return was > 5"),
    ],
)
def test_what_is_no_fixed_rule_is_noticed_and_nothing_is_disturbed(cause, source):
    def surroundings():
        numpy_state = np.random.get_state()
        streams = builtins.input, sys.stdin, sys.stdout, sys.stderr
        return streams, random.getstate(), numpy_state[1].tolist(), numpy_state[2]

    before = surroundings()
    with pytest.raises(NoTable) as refusal:
        tabulate(made(source))
    assert refusal.value.cause == cause
    assert ("fix it" if cause == "raises" else "simulate") in str(refusal.value)
    assert surroundings() == before


def test_an_error_is_told_with_its_situation():
    with pytest.raises(NoTable, match="ZeroDivisionError when holding 16 against an 8") as refusal:
        tabulate(lambda hand, up: 1 / ((hand_total(hand), up) != (16, 8)))
    assert isinstance(refusal.value.__cause__, ZeroDivisionError)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


@pytest.mark.parametrize("thing", [16, None, "louis", stop_at, lambda hand: True])
def test_what_is_no_strategy_is_refused_with_an_example(thing):
    with pytest.raises(UserError, match=r"must be a function \(hand, .*stop_at\(16\)"):
        tabulate(thing)


def test_an_interrupt_gets_through():
    def interrupted(hand, up):
        raise KeyboardInterrupt

    screen = sys.stdout
    with pytest.raises(KeyboardInterrupt):
        tabulate(interrupted)
    assert sys.stdout is screen


def test_a_random_strategy_is_estimated_repeatably():
    def strategy(hand, up):
        return hand_total(hand) < 16 or (hand_total(hand) == 16 and random.random() < 0.3)

    table = estimate_table(strategy, hands=100)
    on_16 = [chance for s, chance in zip(SITUATIONS, table, strict=True) if s.total == 16]
    assert sum(on_16) / 100 == pytest.approx(0.3, abs=0.04)
    assert all(c == (s.total < 16) for s, c in zip(SITUATIONS, table, strict=True) if s.total != 16)
    assert estimate_table(strategy, hands=100) == table != estimate_table(strategy, 100, seed=1)
    with pytest.raises(NoTable, match="input"):
        estimate_table(ask_hit)


def test_mixed_reads_decimals_exactly_and_hits_that_often():
    strategy = Mixed(lambda hand, up: 0.1 if hand_total(hand) == 16 else 0, rng=random.Random(1))
    assert strategy.chance(make_hand(6, 16), 3) == Fraction(1, 10)
    assert sum(strategy(make_hand(6, 16), 3) for _ in range(10_000)) == pytest.approx(1000, abs=100)
    assert Mixed(tabulate(strategy)) == Mixed(strategy) == strategy
    assert Mixed(np.full(1650, 0.25)).chances[0] == Fraction(1, 4)


def test_mixed_draws_nothing_where_it_is_sure_and_answers_any_sweep():
    strategy, before = Mixed(STOP_AT_17), random.getstate()
    assert [strategy(make_hand(10, total), 5) for total in (4, 16, 17, 25)] == [1, 1, 0, 0]
    assert random.getstate() == before
    with pytest.raises(UserError, match="1 to 10"):
        strategy(make_hand(10, 16), 11)


@pytest.mark.parametrize(
    "chances", [0.5, [0.5], [1.5] * 1650, lambda h, u: "yes", lambda h, u: None]
)
def test_mixed_refuses_what_is_no_chance(chances):
    with pytest.raises(UserError, match="chance"):
        Mixed(chances)
