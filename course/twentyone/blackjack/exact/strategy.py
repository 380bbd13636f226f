"""Basic strategy: the best play for the cards in the hand, from a fresh shoe."""

from functools import cached_property, lru_cache

from twentyone.blackjack.engine.hands import Action, Hand, View, is_five_cards
from twentyone.blackjack.engine.state import as_rules
from twentyone.blackjack.exact.best import against_each_up_card, edge
from twentyone.blackjack.exact.chances import fresh_shoe
from twentyone.blackjack.exact.chart import BasicChart, make_chart
from twentyone.blackjack.exact.chart_pictures import chart_html, chart_text
from twentyone.blackjack.exact.multisets import ROW
from twentyone.blackjack.rules import Rules
from twentyone.support.errors import UserError


class BasicStrategy:
    """A strategy like any other. A notebook shows it as a chart, and `print` as a plain one."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        shoe = fresh_shoe(rules.decks)
        self._moves = against_each_up_card(rules, shoe)
        self._edge = edge(shoe, self._moves)
        offered = {Action.SURRENDER: rules.surrender != "none", Action.TRIPLE: rules.triple}
        self._knows = {action for action in Action if offered.get(action, True)}

    def __call__(self, view: View) -> Action:
        try:
            cards, moves = tuple(sorted(view.cards)), self._moves[view.up_card]
            is_possible = moves.weight[ROW[cards]] > 0
        except (AttributeError, KeyError):
            raise UserError(
                f"Basic strategy is asked with a View of a hand that is not bust, not {view!r}. "
                "To ask about some cards, use action_values(rules, [10, 6], 10)."
            ) from None
        if not is_possible or is_five_cards(self._rules, cards):
            return self._at_another_table(view)
        hand = Hand(cards, split=view.split_from is not None, stakes=2 if view.doubled else 1)
        return moves.best(hand, (Action(each) for each in view.actions if each in self._knows))

    @cached_property
    def _at_another_table(self) -> "BasicStrategy":
        """The strategy for hands that nobody is asked about under these rules."""
        return basic_strategy(
            self._rules.replace(decks=None, five_cards_win=False, dealer_five_cards_win=False)
        )

    @cached_property
    def _chart(self) -> BasicChart:
        return make_chart(self._rules, self._moves)

    @property
    def chart(self) -> dict[str, dict[str, dict[int, str]]]:
        """The chart as data: `chart["Hard"]["16"][10]` is "H". An ace is up card 1."""
        return {
            part: {label: dict(cells) for label, cells in rows.items()}
            for part, rows in self._chart.items()
        }

    def _repr_html_(self) -> str:
        return chart_html(self._chart)

    def __str__(self) -> str:
        return chart_text(self._chart)

    def __repr__(self) -> str:
        return f"basic_strategy({self._rules!r})"


def as_played(rules: Rules | str) -> Rules:
    """The rules with all that has no bearing on a round from a fresh shoe set back to usual."""
    names = ("penetration", "face_up", "insurance", "min_bet", "max_bet", "side_bets")
    return as_rules(rules).replace(**{name: getattr(Rules, name) for name in names})


_remembered = lru_cache(maxsize=8)(BasicStrategy)  # each holds about 5 MB


def basic_strategy(rules: Rules | str) -> BasicStrategy:
    """The best play for the cards in the hand and the up card. It never takes insurance.

    `house_edge(rules)` is exactly this strategy's. Its chart goes by totals, and so leaves out a
    few fine points, such as standing on a 16 of three cards against a 10.
    """
    return _remembered(as_played(rules))
