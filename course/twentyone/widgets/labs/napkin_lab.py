"""The napkin lab: a strategy in chapter 11's language, with its tree, its chart and its odds."""

import ast
from functools import partial
from typing import Any

import ipywidgets

from twentyone.game import Hand, Strategy, make_hand
from twentyone.hosting.attempts import unattended
from twentyone.hosting.games.classic import STRATEGIES, USUAL_HOUSE
from twentyone.language import Expression, as_strategy, size
from twentyone.odds import Mixed, best_response, tabulate, win_probability
from twentyone.recording.record import Call
from twentyone.recording.recorder import CALLS
from twentyone.recording.tree_drawing import TreeDrawing
from twentyone.recording.values import shortened
from twentyone.support.errors import UserError
from twentyone.tabulation.situations import CARDS
from twentyone.widgets.labs.paint import chart_html
from twentyone.widgets.pictures.slides import Slide, SlideShow
from twentyone.widgets.style import (
    Widget,
    button,
    classed,
    figure_html,
    html,
    panel,
    picker,
    program_box,
    reporting,
    row,
    show,
    watched,
)

_OWN = "Your own"
_EXAMPLES = {
    "Stop at 17": '("<", "total", 17)',
    "With an if": '("if", (">", "opponent", 6), ("<", "total", 17), ("<", "total", 13))',
    "Louis": '("or", ("<", "total", 12), ("and", ("==", "total", 12), ("<", "opponent", 4)), '
    '("and", (">", "total", 12), ("<", "total", 16), (">", "opponent", 6)), '
    '("and", ("==", "total", 16), ("!=", "opponent", 10)))',
    "With a lambda": '(("lambda", ("n",), ("<", "total", "n")), 17)',
}
_LIKE = 'such as ("<", "total", 17)'


def napkin_lab(napkin: Expression = None) -> Widget:
    """Type or pass a napkin, and see its tree, its evaluation, its chart and its exact odds."""
    return NapkinLab("" if napkin is None else repr(napkin)).widget


class NapkinLab:
    def __init__(self, text: str = "", ask_first: bool = False) -> None:
        self._texts = {**_EXAMPLES, _OWN: text}
        first = _OWN if text else "With an if"
        self._menu = ipywidgets.Dropdown(options=[*self._texts], value=first, description="Example")
        self._box = program_box("Napkin", rows=2)
        self._box.value = self._texts[first]
        self._total = ipywidgets.Dropdown(options=range(1, 22), value=15, description="total")
        self._own = ipywidgets.Dropdown(options=CARDS, value=5, description="own")
        self._opponent = ipywidgets.Dropdown(options=CARDS, value=10, description="opponent")
        self._house = picker("House", STRATEGIES, USUAL_HOUSE, self._draw)
        self._ask_first = ipywidgets.Checkbox(ask_first, description="Ask first", indent=False)
        self._problem, self._show = html(), SlideShow([Slide("", "")])
        settings = self._total, self._own, self._opponent, self._house, self._ask_first
        for control in (self._total, self._own, self._opponent, self._ask_first):
            watched(control, self._draw)
        whole = panel(
            row(watched(self._box, self._on_typing), button("Draw", self._draw)),
            self._problem,
            self._show,
            row(watched(self._menu, self._on_menu), *settings, kind="t-settings"),
            sheets=("lab",),
        )
        self.widget = classed(whole, "t-napkin")
        self._draw()

    def _on_menu(self) -> None:
        self._box.value = self._texts[self._menu.value]

    def _on_typing(self) -> None:
        if self._box.value != self._texts[self._menu.value]:
            self._texts[_OWN] = self._box.value
            self._menu.value = _OWN
        self._draw()

    def _draw(self) -> None:
        with reporting(self._problem):
            napkin, hand = _read(self._box.value), make_hand(self._own.value, self._total.value)
            if self._own.value > self._total.value:
                raise UserError("The total includes your own up card, so it cannot be smaller.")
            house, ask_first = self._house.value, self._ask_first.value
            slides = Evaluation(napkin, hand, self._opponent.value, house, ask_first)
            self._show.show(slides, start=0 if ask_first else len(slides) - 1)
        show(self._show, not self._problem.value)


def _read(text: str) -> Expression:
    try:
        napkin = ast.literal_eval(text.strip().translate(str.maketrans("“”‘’", "\"\"''")))
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        raise UserError(
            f"Type a napkin, {_LIKE}. Names and operators go in quotes, with commas between the "
            "parts, and each bracket is closed."
        ) from None
    parts = [napkin]
    for part in parts:
        if isinstance(part, tuple):
            parts += part
        elif not isinstance(part, str | int | float):
            raise UserError(f"{part!r:.40} has no place in a napkin. Use round brackets, {_LIKE}.")
    if size(napkin) > CALLS.most_calls:
        raise UserError(
            f"This napkin has over {CALLS.most_calls} parts, which is too many to draw."
        )
    return napkin


def _report(napkin: Expression, house: Strategy) -> str:
    table = tabulate(as_strategy(napkin), called="The napkin")
    yours, best = (win_probability(each, house) for each in (Mixed(table), best_response(house)))
    figures = figure_html(f"{float(yours):.2%}", "it wins, exactly", "t-accent")
    figures += figure_html(f"{float(best):.2%}", "the best reply")
    return f'<div class="t-figures">{figures}</div>{chart_html(table)}'


class Evaluation:
    """A slide for each value that the library's evaluator finds, in the order found."""

    def __init__(
        self,
        napkin: Expression,
        hand: Hand,
        opponent_up_card: int,
        house: Strategy,
        ask_first: bool,
    ) -> None:
        self._nodes: list[Call] = []
        self._values: list[tuple[Call, str]] = []
        self._ask_first = ask_first
        self._question = f"The total is {hand[1]}, and the opponent shows {opponent_up_card}."
        strategy = as_strategy(self._reporting(napkin, None))
        self._hits = unattended("The napkin", lambda: strategy(hand, opponent_up_card))
        self._report = unattended("The napkin", lambda: _report(napkin, house))

    def _reporting(self, expression: Expression, parent: Call | None) -> Expression:
        """The same expression, with each part of its tree passed to a function that notes it."""
        node = Call(shortened(_written(expression), 40), 0, parent, False, False)
        self._nodes.append(node)
        if parent:
            parent.children.append(node)
        match expression:
            case ("lambda", parameters, body):
                node.label = f"lambda {_written(parameters)}"
                expression = ("lambda", parameters, self._reporting(body, node))
            case (str(operator), *operands) if any(isinstance(each, tuple) for each in operands):
                node.label = shortened(operator, 40)
                expression = (operator, *(self._reporting(each, node) for each in operands))
            case (tuple(), *_):
                node.label = "call"
                expression = tuple(self._reporting(each, node) for each in expression)
        return (partial(self._note, node), expression)

    def _note(self, node: Call, value: Any) -> Any:
        if len(self._values) < CALLS.most_calls:
            self._values.append((node, "a function" if callable(value) else f"{value!r:.20}"))
        return value

    def __len__(self) -> int:
        return len(self._values) + 2

    def __getitem__(self, now: int) -> Slide:
        is_last, found = now == len(self) - 1, dict(self._values[:now])
        is_whole = is_last and len(self._values) < CALLS.most_calls
        for node in self._nodes:
            if node in found:
                node.answer = f"→ {found[node]}"
            elif is_whole:
                node.answer = "skipped"
            else:
                node.answer = "…".center(len("skipped"))
            node.end = 0 if node in found or is_whole else None
        current, text = None, f"{self._question} Hit or stay?"
        if is_last:
            text = f"{self._question} The napkin {'hits' if self._hits else 'stays'}."
        elif now:
            current, value = self._values[now - 1]
            text = f"{current.label} gives {value}."
        notes = self._report
        if self._ask_first and not is_last:
            notes = '<div class="t-muted">How often will it win? The last step shows that.</div>'
        return Slide(text, TreeDrawing(self._nodes).html(0, current), notes)


def _written(expression: Expression) -> str:
    """As in Lisp, without the quotes and commas."""
    if isinstance(expression, tuple):
        return f"({' '.join(map(_written, expression))})"
    return str(expression)
