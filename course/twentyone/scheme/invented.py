"""A game that a student has invented, as a table of positions, from which its odds follow.

The game is three procedures. `(start)` gives the first position, `(moves position)` gives a list of
symbols, and `(after position move)` gives the next position, or `win`, or `lose`.
"""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache, partial
from graphlib import CycleError, TopologicalSorter
from itertools import permutations

from twentyone.scheme.data import EMPTY, Pair, SchemeError, Value, brief, unlinked
from twentyone.scheme.every_value import EveryValue

MOST_POSITIONS, MOST_MOVES, MOST_CALLS = 2_000, 4, 300_000

FloatChances = Mapping[Value, float]  # each value's chance
_ENDS = {"win": 1.0, "lose": 0.0}
_DIGITS = 12  # that are kept of a chance, so that exactly 49 % is not a little less


class Invented:
    def __init__(self, *texts: str) -> None:
        self.scheme = EveryValue(MOST_CALLS)
        for text in texts:
            self.scheme.load(text)
        self.start = self._call("start")
        self.table: dict[Value, dict[str, FloatChances]] = {}  # position -> move -> what follows
        self.moves: list[str] = []
        waiting = list(self.start)
        for position in waiting:
            if position not in _ENDS and position not in self.table:
                self._add(position)
                waiting += self._following(position)
        self.from_the_end = self._ordered()

    def _call(self, name: str, *arguments: Value) -> FloatChances:
        if name not in self.scheme.frame.names:
            raise SchemeError(f"Your text does not define `{name}`.")
        try:
            outcomes = self.scheme.call(self.scheme.frame.names[name], *arguments)
            if sum(outcomes.values()) != 1:
                raise SchemeError("A game has to finish every run, so it cannot use `require`.")
        except SchemeError as error:
            message = f"`{_call_text(name, *arguments)}` stops with an error. {error.message}"
            raise SchemeError(message, error.place) from None
        return {value: float(chance) for value, chance in outcomes.items()}

    def _call_at(self, name: str, position: Value, *arguments: Value) -> FloatChances:
        """An error may come from a value that was meant to end the game."""
        try:
            return self._call(name, position, *arguments)
        except SchemeError as error:
            if position in self.start:
                raise
            raise SchemeError(error.message + _not_an_end(position), error.place) from None

    def _add(self, position: Value) -> None:
        if len(self.table) == MOST_POSITIONS:
            raise SchemeError(
                f"The game has over {MOST_POSITIONS:,} positions. One is `{brief(position)}`. "
                "Keep less in a position, and see that every game ends in `'win` or `'lose`."
            )
        offered, *others = self._call_at("moves", position)
        moves, end = unlinked(offered)
        case = f"`{_call_text('moves', position)}`"
        if others:
            raise SchemeError(
                f"{case} depends on `random`. It should depend on the position alone."
            )
        if not moves or end is not EMPTY or not all(isinstance(move, str) for move in moves):
            raise SchemeError(
                f"{case} gives `{brief(offered)}`; it should give a list of one or more symbols, "
                "such as `(hit stay)`."
            )
        self.moves = list(dict.fromkeys([*self.moves, *moves]))
        if len(self.moves) > MOST_MOVES:
            raise SchemeError(f"The game has over {MOST_MOVES} moves: {', '.join(self.moves)}.")
        self.table[position] = {move: self._call_at("after", position, move) for move in moves}

    def _following(self, position: Value) -> list[Value]:
        return [each for outcomes in self.table[position].values() for each in outcomes]

    def _ordered(self) -> list[Value]:
        """The positions, each after all those that it can lead to."""
        graph = {position: self._following(position) for position in self.table}
        try:
            return [each for each in TopologicalSorter(graph).static_order() if each not in _ENDS]
        except CycleError as cycle:
            position = cycle.args[1][0]
            raise SchemeError(
                f"The position `{brief(position)}` can come back, so a game could go on for ever. "
                f"Every move has to bring the end nearer.{_not_an_end(position)}"
            ) from None

    @property
    def choices(self) -> int:
        """In how many positions the player has more than one move."""
        return sum(len(moves) > 1 for moves in self.table.values())

    @cached_property
    def worth(self) -> dict[Value, dict[str, float]]:
        """For each position and move, the chance of winning if the best moves follow."""
        best, worth = dict(_ENDS), {}
        for position in self.from_the_end:
            moves = self.table[position]
            worth[position] = {move: _average(best, moves[move]) for move in moves}
            best[position] = max(worth[position].values())
        return worth

    @property
    def best_chance(self) -> float:
        best = {position: max(moves.values()) for position, moves in self.worth.items()}
        return _average(_ENDS | best, self.start)

    @cached_property
    def best_habit(self) -> tuple[str, float]:
        """The best way to play that never looks at the position, in words, and its chance."""
        habits = {"choose at random": self._chance_by(self._any_move)}
        for order in permutations(self.moves):
            words = " if allowed, else ".join(order[:-1] or order)
            habits[f"always {words}"] = self._chance_by(partial(self._first_move_of, order))
        return max(habits.items(), key=lambda habit: habit[1])

    def strategy_chance(self) -> float:
        return self._chance_by(self._strategys_move)

    def _any_move(self, position: Value) -> FloatChances:
        return dict.fromkeys(self.table[position], 1 / len(self.table[position]))

    def _first_move_of(self, order: tuple[str, ...], position: Value) -> FloatChances:
        return {min(self.table[position], key=order.index): 1}

    def _strategys_move(self, position: Value) -> FloatChances:
        chosen = self._call("my-strategy", position)
        for move in chosen:
            if move not in self.table[position]:
                raise SchemeError(
                    f"`{_call_text('my-strategy', position)}` gives `{brief(move)}`; it should "
                    f"give one of the moves there: {', '.join(self.table[position])}."
                )
        return chosen

    def _chance_by(self, choose: Callable[[Value], FloatChances]) -> float:
        """The chance of winning. `choose` is asked only about positions that it can meet."""
        reached = dict(self.start)
        for position in reversed(self.from_the_end):
            if position in reached:
                for move, share in choose(position).items():
                    so_far = reached[position] * share
                    for following, chance in self.table[position][move].items():
                        reached[following] = reached.get(following, 0) + so_far * chance
        return round(reached.get("win", 0.0), _DIGITS)


@lru_cache(maxsize=2)
def invented(cards: str, rules: str, strategy: str = "") -> Invented:
    """Several checks ask about the same texts, so the last games are kept."""
    return Invented(cards, rules, strategy)


def _average(wins: FloatChances, outcomes: FloatChances) -> float:
    return round(sum(chance * wins[value] for value, chance in outcomes.items()), _DIGITS)


def _not_an_end(position: Value) -> str:
    """A reminder for those who end a game with 1 or 0, as the game of chapter 12 does."""
    if isinstance(position, Pair):
        return ""
    return f" `{brief(position)}` counts as a position, because only `'win` and `'lose` end a game."


def _call_text(name: str, *arguments: Value) -> str:
    words = [
        f"'{brief(each)}" if isinstance(each, str | Pair) else brief(each) for each in arguments
    ]
    return f"({' '.join([name, *words])})"
