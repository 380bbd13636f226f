"""Answers to chapters 7 to 10 that were once told a false cause, or given a wrong score."""

import pytest

from tests.chapters.worked import verdict_after

RETURN_IN_THE_LOOP = """
def hand_outcomes(strategy, hand, up):
    if hand_total(hand) > 21 or not strategy(hand, up):
        return {hand_total(hand): 1}
    outcomes = {}
    for card in CARDS:
        for end, chance in hand_outcomes(strategy, hand_add_card(hand, card), up).items():
            outcomes[end] = outcomes.get(end, 0) + chance / 10
        return outcomes
"""


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("hand_outcomes", RETURN_IN_THE_LOOP),
        ("fast_outcomes", {"not strategy(hand, opponent_up_card)": "hand_total(hand) >= 17"}),
        ("memoize", "def memoize(function): return lambda *arguments: 0"),
        ("best_response", "def best_response(house): return lambda hand, up: True"),
        ("is_soft", "def is_soft(cards): return False"),
        ("blackjack_total", {"is_soft(cards)": "is_soft"}),
        ("hit_value", "def hit_value(cards, outcomes): return 1"),
        ("bet_ramp", "def bet_ramp(steps): return lambda count: 1"),
        ("best_of", "def best_of(choices): return 21"),
        ("my_variant", "def my_variant(player, banker, rng): return 1"),
    ],
)
def test_no_mistake_is_guessed_and_nothing_is_earned(name, change):
    verdict = verdict_after(name, change)
    assert (verdict.status, verdict.mistake, verdict.score) == ("failed", "", 0), verdict.message


@pytest.mark.parametrize(
    ("name", "module", "reference"),
    [
        ("showdown", "ch07_exact_odds.winning", "winning_chance"),
        ("best_chances", "ch07_exact_odds.replying", "_best_from_each_total"),
        ("blackjack_total", "ch08_blackjack.dealer", "points"),
        ("make_dealer", "ch08_blackjack.dealer", "_dealer"),
        ("dealer_outcomes", "ch08_blackjack.dealer", "_outcomes"),
        ("stand_value", "ch08_blackjack.values", "_standing"),
        ("hit_value", "ch08_blackjack.values", "_hitting"),
        ("rule_cost", "ch08_blackjack.prices", "_price"),
        ("natural_chance", "ch08_blackjack.naturals", "_ace_and_ten"),
        ("possible_totals", "ch10_other_twenty_ones.totals", "_sums"),
    ],
)
@pytest.mark.parametrize("use", ["{0} = reference", "def {0}(*given): return reference(*given)"])
def test_the_checks_own_function_is_no_answer(name, module, reference, use):
    imported = f"from twentyone.chapters.{module} import {reference} as reference"
    verdict = verdict_after(name, f"{imported}\n{use.format(name)}")
    assert verdict.score == 0
    assert "library" in verdict.message


@pytest.mark.parametrize(
    ("key", "passes"),
    [
        ("function, arguments", True),
        ("function, str(arguments)", True),
        ("function, arguments[0]", False),
        ("function, arguments[-1]", False),
        ("function, sum(arguments)", False),
        ("function, frozenset(arguments)", False),
        ("arguments", False),
    ],
)
def test_one_table_for_all_will_do_if_its_keys_tell_all_calls_apart(key, passes):
    answer = (
        "table = {}\n"
        "def memoize(function):\n"
        "    def remembering(*arguments):\n"
        f"        if (key := ({key})) not in table:\n"
        "            table[key] = function(*arguments)\n"
        "        return table[key]\n"
        "    return remembering"
    )
    assert verdict_after("memoize", answer).passed == passes
