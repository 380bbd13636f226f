"""The controls that say who sits at a table, and by which options they play."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets

from twentyone.game import ask_hit
from twentyone.hosting.description import PERSON, HostedGame, Option
from twentyone.recording.names import name_of
from twentyone.widgets.style import Widget, classed, row, seed_box, watched


class TableSetup:
    """`changed` is called when any control changes. The caller's own objects stay on offer."""

    def __init__(
        self,
        game: HostedGame[Any, Any],
        seats: Sequence[Any],
        options: Mapping[str, Any],
        seed: int,
        changed: Callable[[], None],
    ) -> None:
        self._game, self._tell = game, changed
        self._is_restoring = False
        self.seed_box = seed_box(seed, self._changed)
        self._offers: dict[str, Any] = {name: name for name in (PERSON, *game.strategies)}
        labels = [self._offer(seat) for seat in seats]
        self._pickers = [self._picker(seat, label) for seat, label in enumerate(labels)]
        self._count = ipywidgets.Dropdown(options=game.seats, value=len(seats), description="Seats")
        watched(self._count, self._resize)
        self._options = {
            option.name: watched(
                _control(option, options.get(option.name, option.default)), self._changed
            )
            for option in game.options
        }
        self.widget = row()
        self._arrange()

    @property
    def seats(self) -> list[Any]:
        return [self._offers[picker.value] for picker in self._pickers[: self._count.value]]

    @property
    def options(self) -> dict[str, Any]:
        return {name: control.value for name, control in self._options.items()}

    @property
    def settings(self) -> list[tuple[Widget, Any]]:
        """Each control and its value, for `restore`."""
        controls = (self._count, *self._pickers, *self._options.values(), self.seed_box)
        return [(control, control.value) for control in controls]

    def restore(self, settings: list[tuple[Widget, Any]]) -> None:
        self._is_restoring = True
        for control, value in settings:
            control.value = value
        self._is_restoring = False

    def _changed(self) -> None:
        if not self._is_restoring:
            self._tell()

    def _offer(self, seat: Any) -> str:
        if seat is ask_hit:
            return PERSON
        if isinstance(seat, str):
            return seat
        label = name_of(seat) if callable(seat) else "yours"
        while not isinstance(self._offers.get(label, ""), str) and self._offers[label] is not seat:
            label += "′"
        self._offers[label] = seat
        return label

    def _picker(self, seat: int, label: str) -> Widget:
        name = self._game.seat_name(seat)
        picker = ipywidgets.Dropdown(options=list(self._offers), value=label, description=name)
        return watched(picker, self._changed)

    def _resize(self) -> None:
        for seat in range(len(self._pickers), self._count.value):
            self._pickers.append(self._picker(seat, next(iter(self._game.strategies))))
        self._arrange()
        self._changed()

    def _arrange(self) -> None:
        count = [self._count] if len(self._game.seats) > 1 else []
        pickers = self._pickers[: self._count.value]
        self.widget.children = [*count, *pickers, *self._options.values()]


def _control(option: Option, value: Any) -> Widget:
    label = option.label
    if option.choices:
        own = [] if isinstance(value, str) else [("your own", value)]
        explain = option.explain
        offers = [(f"{c} ({explain(c)})" if explain else c, c) for c in option.choices]
        menu = ipywidgets.Dropdown(options=[*own, *offers], value=value, description=label)
        return classed(menu, "t-explained")
    if isinstance(option.default, bool):
        return ipywidgets.Checkbox(value, description=label, indent=False)
    if isinstance(option.default, int):
        low, high = option.limits
        number = ipywidgets.BoundedIntText(value, min=low, max=high, description=label)
        return classed(number, "t-number")
    return ipywidgets.Text(value, description=label, continuous_update=False)
