import re
from html import unescape

from hypothesis import given, settings
from hypothesis import strategies as st

import twentyone
from tests.widgets.driver import choose, click, control, markup, text
from twentyone import ask_hit, strategies
from twentyone.strategies import louis, stop_at
from twentyone.tabulation.situations import SITUATIONS, decisions
from twentyone.widgets import strategy_lab
from twentyone.widgets.labs.paint import ChartCell, as_python, flipped, painted


def code(widget):
    return unescape(re.search(r"<pre[^>]*>(.*?)</pre>", markup(widget), re.DOTALL)[1])


def chart_row(widget, label):
    return "".join(re.search(rf" {label}((?: [HS±]){{10}})", text(widget))[1].split())


def test_the_odds_follow_the_slider():
    """The published figures: 45.3 % and 42.5 % against a house that stops at 16."""
    widget = strategy_lab()
    for n, chance in ((17, 45.3), (16, 42.5)):
        control(widget, "n").value = n
        assert round(float(re.search(r"([\d.]+)% you win", text(widget))[1]), 1) == chance
        assert code(widget) == f"my_strategy = stop_at({n})"
        assert (chart_row(widget, n - 1), chart_row(widget, n)) == ("H" * 10, "S" * 10)


def test_a_combinator_takes_its_parts_from_the_pickers():
    widget = strategy_lab(louis, house=stop_at(18))
    assert control(widget, "House").value == "stop_at(18)"
    choose(widget, "majority")
    control(widget, "b").value = "stupid_strategy"
    assert code(widget) == "my_strategy = majority(louis, stupid_strategy, stop_at(19))"
    assert chart_row(widget, 12) == "HHHSSHHHHH"


def test_painting_can_draw_level_with_the_best_reply():
    """A house that always hits always busts, so whoever never risks a bust always wins."""
    widget = strategy_lab(stop_at(13), house=lambda hand, up: True)
    click(widget, *(f"12 against {card}" for card in range(1, 10)))
    assert chart_row(widget, 12) == "SSSSSSSSSH"
    assert "points behind" in text(widget)
    control(widget, "Compare with the best").value = True
    assert markup(widget).count("t-differs") == 1
    click(widget, "12 against 10")
    assert "100.00% you win, exactly 100.00% the best reply Level" in text(widget)
    click(widget, "Clear paint")
    assert code(widget) == "my_strategy = stop_at(13)"


def test_paint_for_one_up_card_shows_as_a_mixture_for_any():
    widget = strategy_lab()
    control(widget, "Your up card").value = 5
    click(widget, "20 against 1")
    assert chart_row(widget, 20) == "HSSSSSSSSS"
    control(widget, "Your up card").label = "any"
    assert chart_row(widget, 20) == "±SSSSSSSSS"


CELLS = st.builds(
    ChartCell, st.sampled_from([10, 12, 16]), st.integers(3, 5), st.sampled_from([0, 2, 9])
)


@settings(max_examples=25)
@given(st.lists(CELLS, max_size=12))
def test_the_python_shown_is_the_strategy_painted(clicks):
    base, paint = tuple(map(int, decisions(louis))), {}
    expected = dict(zip(SITUATIONS, decisions(louis), strict=True))
    for cell in clicks:
        paint = flipped(base, paint, cell)
        inside = [
            s
            for s in SITUATIONS
            if (max(s.total, 10), s.opponent_up_card) == cell[:2] and cell[2] in (0, s.up_card)
        ]
        expected |= dict.fromkeys(inside, not all(expected[s] for s in inside))
    names = vars(twentyone) | vars(strategies)
    exec(as_python("louis", paint), names)
    assert decisions(names["my_strategy"]) == painted(base, paint) == tuple(expected.values())


def test_a_strategy_without_odds_says_why_and_the_lab_goes_on():
    def broken(hand, opponent_up_card):
        return 1 / (opponent_up_card - 4)

    widget = strategy_lab(broken, ask_hit)
    assert "Your strategy raises ZeroDivisionError" in text(widget)
    click(widget, "16 against 3")
    control(widget, "a").value = "ask_hit"
    assert "asks for input" in text(widget)
    control(widget, "a").value = "louis"
    assert "you win" in text(widget)
    assert code(widget) == "my_strategy = louis"
