"""A strategy that is written in Scheme, as a Python function."""

from twentyone.game import Hand, Strategy, hand_total, hand_up_card
from twentyone.scheme import GAME
from twentyone.scheme.data import FALSE, SchemeError, SchemeProcedure, Value, brief
from twentyone.scheme.one_value import OneValue
from twentyone.scheme.procedures import Compound


class Definitions:
    """What a text defines, on top of the game."""

    def __init__(self, text: str) -> None:
        self.scheme = OneValue()
        self.scheme.load(GAME, with_places=False)
        given = dict(self.scheme.frame.names)
        self.scheme.load(text)
        self.procedures = [
            name
            for name, value in self.scheme.frame.names.items()
            if isinstance(value, SchemeProcedure) and value is not given.get(name)
        ]

    def strategy(self, expression: str) -> Strategy:
        """Its hands are made by the text's own `make-hand`, if it has one."""
        procedure = self.scheme.load(expression, with_places=False)
        if not _takes_two(procedure):
            raise SchemeError(
                f"{expression} is {brief(procedure)}. A strategy is a procedure of a hand and the "
                "opponent's up card, such as the value of (stop-at 17)."
            )
        make_hand = self.scheme.frame.names["make-hand"]

        def strategy(hand: Hand, opponent_up_card: int) -> bool:
            its_hand = self.scheme.call(make_hand, hand_up_card(hand), hand_total(hand))
            return self.scheme.call(procedure, its_hand, opponent_up_card) is not FALSE

        return strategy


def _takes_two(value: Value) -> bool:
    if not isinstance(value, Compound):
        return False
    count = len(value.code.parameters)
    return count <= 2 if value.code.rest else count == 2
