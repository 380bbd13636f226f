"""What chapters 3a, 6a, 6b and 11 say, each worked out in a second way."""

import ast
import random
import re
from itertools import combinations_with_replacement, product

import pytest

from tests.chapters.prose import block, names_of, said, table, value_of
from tests.chapters.worked import worked
from tests.checking.tools import run
from twentyone import language, odds
from twentyone.chapters.ch06a_state.objects import make_shoe, wins
from twentyone.checking.catalogue import course
from twentyone.game import hand_total, make_hand, twenty_one
from twentyone.strategies import louis, stop_at
from twentyone.widgets import environment


def test_there_are_hundreds_of_ways_to_make_21():
    ways = [1] + [0] * 21
    for card in range(1, 11):
        for total in range(card, 22):
            ways[total] += ways[total - card]
    ways_to_reach = run(worked("ways_to_reach"))["ways_to_reach"]
    assert ways_to_reach(21, 10) == ways[21] > 200
    hands = (hand for n in range(5) for hand in combinations_with_replacement([1, 2, 3], n))
    written = said("03a", "reach 4, with cards no higher than 3. There are {} ways")
    assert ways_to_reach(4, 3) == sum(sum(hand) == 4 for hand in hands) == written


@pytest.mark.parametrize("function", ["owed", "owed_from"])
def test_every_line_of_a_substitution_has_the_same_value(function):
    names = {}
    exec(block("03a", f"def {function}("), names)
    lines = block("03a", f"{function}(2", "text").splitlines()
    assert len({eval(line.split("   ")[0], names) for line in lines}) == 1


def test_the_tables_of_linked_cards():
    names = names_of("03a")
    for row, *parts in table("03a", "The row")[1:]:
        cards = names["linked"]([int(card) for card in row.split(",")])
        assert [ast.literal_eval(part) for part in parts] == [cards, *cards]
    rows = [[ast.literal_eval(cell) for cell in row] for row in table("03a", "The pile")]
    assert {names["dealt_onto"](pile, cards) for pile, cards in rows} == {rows[-1][0]}


def frames_of(function, *arguments):
    """The picture of a call, in words: each frame's name, with its parent's."""
    rows = re.findall(r"(?m)^(f\d+): \S+ \[parent=(\w+)\]", str(environment(function, *arguments)))
    return {frame: parent.lower() for frame, parent in rows}


def test_the_diagrams_are_those_that_python_makes():
    names = names_of("06a")
    drawn = dict(re.findall(r"(f\d) +parent: (\w+)", block("06a", "parent: global", "text")))
    assert drawn == frames_of(names["one_question"])
    assert names["parents_of_lambdas"] == list(frames_of(names["three_cards"], 7).values())
    assert names["stakes_returned"] == names["three_bets"]()
    assert names["tallies_returned"] == names["two_tallies"]()
    found = {"total": {"f1": 20, "f2": 10}, "tip": {"global": 2, "f1": 5}, "bonus": {"global": 1}}
    total = sum(
        found[name][frame] for name, frame in zip(found, names["frames_found_in"], strict=True)
    )
    assert value_of(block("06a", "def outer"), {}) == total


def test_a_forgotten_nonlocal_is_an_error():
    with pytest.raises(UnboundLocalError):
        names_of("06a")["make_broken_tally"]()()


def test_the_table_of_peeks_and_draws():
    cards = said("06a", "in which `deal` gives {}, then {}, then {}.")
    draw, peek = names_of("06a")["make_peeking"](lambda: cards.pop(0))
    for call, deals, result, _ in table("06a", "Call"):
        before = len(cards)
        assert eval(call, {"draw": draw, "peek": peek}) == int(result)
        assert (len(cards) < before) == (deals == "yes")


def test_the_table_of_running_shares():
    names, rows = names_of("06b"), table("06b", "`wins` and `games` before")
    results = names["stream_of"]([int(row[1]) for row in rows])
    shares = names["stream_take"](len(rows), names["running_share"](results, 0, 0))
    assert shares == [eval(row[3]) for row in rows]


def test_the_evaluations_that_are_followed_by_hand():
    names = names_of("11")
    env = names["env"]
    for expression, value in re.findall(
        r"evaluate (\S+) +gives (\S+)", trace := block("11", "the call:", "text")
    ):
        assert language.evaluate(ast.literal_eval(expression), env) == eval(value, names)
    calls = re.findall(r"the call: +(.*?) +gives (\S+)", trace)
    assert [eval(call, names) for call, _ in calls] == [eval(value) for _, value in calls] != []
    results = []

    def noting(function):
        return lambda a, b: results.append(function(a, b)) or results[-1]

    expression = ast.literal_eval(block("11", '("-", 21, "total")'))
    language.evaluate(expression, env | {"+": noting(env["+"]), "-": noting(env["-"])})
    assert results == names["results_of_calls"]


def test_each_stage_of_the_simplification_means_the_same():
    names = names_of("11")
    stages = [ast.literal_eval(row[1]) for row in table("11", "Stage")]
    assert stages[0] == names["substitute"](names["napkin"], "opponent", 10)
    assert names["simplify"](stages[0]) == stages[-1]
    assert len({odds.tabulate(language.as_strategy(stage)) for stage in stages}) == 1


def test_the_worked_answers_go_by_truth():
    """Release 1.1.0 dropped the 5 from an `or`, and took 5 and 7 for different votes."""
    names = names_of("11")
    operands = [True, False, 0, 5, 7, ("<", "total", 12), (">", "total", 12)]
    for a, b, c in product(operands, repeat=3):
        truths = [bool(language.evaluate(each, names["env"])) for each in (a, b, c)]
        assert names["evaluate_majority"]((a, b, c), names["env"]) is (sum(truths) >= 2)
        for operator, right in (("and", all(truths)), ("or", any(truths))):
            simpler = names["simplify"]((operator, a, b, c))
            assert language.evaluate(simpler, names["env"]) is right


def test_louis_gets_two_scores_from_one_shoe():
    rng = random.Random(21)
    shoe = make_shoe([rng.randint(1, 10) for _ in range(5000)])
    assert wins(louis, stop_at(17), shoe, 500) != wins(louis, stop_at(17), shoe, 500)


def test_the_cheat_wins_more_than_half():
    rng = random.Random(21)
    draw, peek = run(worked("make_peeking"))["make_peeking"](lambda: rng.randint(1, 10))

    def cheat(hand, opponent_up_card):
        return hand_total(hand) + peek() <= 21

    assert sum(twenty_one(cheat, stop_at(17), draw) for _ in range(20_000)) > 10_300


def test_the_share_that_the_estimates_come_close_to():
    percent = said("06b", "which is a little over {} %")
    assert percent < 100 * odds.win_probability(louis, stop_at(17)) < percent + 0.5
    assert said("06b", "still won {} games in every 100") == percent


def test_the_last_napkin_has_one_right_answer_and_still_loses():
    """With a tie between hitting and staying, the check would refuse a best reply."""
    house = stop_at(17)
    best = language.as_strategy(run(worked("short_napkin"))["short_napkin"])
    chance = odds.win_probability(best, house)
    assert chance == odds.win_probability(odds.best_response(house), house) < 0.5
    for card in range(1, 11):
        stop = min(total for total in range(1, 22) if not best(make_hand(1, total), card))
        for place in (stop - 1, stop):

            def changed(hand, opponent, place=(place, card)):
                return best(hand, opponent) != ((hand_total(hand), opponent) == place)

            assert odds.win_probability(changed, house) < chance


@pytest.mark.parametrize("name", ["doubling_stakes", "endless_shoe"])
def test_the_first_streams_are_checked_without_stream_take_which_comes_later(name):
    exercise = course()[name]
    said = "\n".join([*(turn.code for turn in exercise.shown_check.turns), *exercise.hints])
    assert f"head(tail({name}(" in said and "stream_take" not in said
