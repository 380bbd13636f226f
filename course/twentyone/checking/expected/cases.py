"""Exercises that are specified by pairs: arguments, and the result that they must give."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import cached_property, partial
from typing import Any

from twentyone.checking.expected.comparing import EqualityRule, gives_wrongly, quoted
from twentyone.checking.expected.values import (
    Other,
    packed,
    room_for,
    unpacked,
    without_texts,
    written,
)
from twentyone.checking.observing import Unfit, forgot_to_return, plain, printed, shown, trying
from twentyone.checking.verdict import Wrong
from twentyone.support.errors import UserError

Case = tuple[Any, Any]  # (a tuple of arguments, or one argument that is no tuple; the result)

_LONGEST_ARGUMENT = 200  # characters


def arguments_of(case: Case) -> tuple[Any, ...]:
    return case[0] if isinstance(case[0], tuple) else (case[0],)


def result_in(case: Case, answer: Any) -> Any:
    """What the answer gives. It gets a copy of the arguments, in case it changes them."""
    arguments = arguments_of(case)
    return answer(*(arguments if _cannot_change(arguments) else deepcopy(arguments)))


def _cannot_change(value: object) -> bool:
    if type(value) is tuple:
        return all(map(_cannot_change, value))
    return type(value) in (int, str, float, bool)


class Cases:
    """What is observed is a list of the answer's results, each of them packed."""

    def __init__(
        self, name: str, cases: Sequence[Case], within: float = 0, is_hidden: bool = False
    ) -> None:
        for case in cases:
            if not (isinstance(case, tuple | list) and len(case) == 2):
                raise UserError(f"Exercise {name!r}: each case is a pair, (arguments, result).")
        self._name, self._cases, self._rule = name, tuple(cases), EqualityRule(within=within)
        self._is_hidden = is_hidden
        self.rights = [unpacked(packed(case[1])) for case in cases]
        if (strange := _first_object_in(self.rights)) is not None:
            raise UserError(
                f"Exercise {name!r}: cases= cannot compare {quoted(strange)}. It takes numbers, "
                "text, and lists, tuples, sets and dictionaries of them. Use examples= instead."
            )

    @cached_property
    def _calls(self) -> list[str]:
        arguments = (", ".join(map(_as_code, arguments_of(case))) for case in self._cases)
        return [f"`{self._name}({each})`" for each in arguments]

    @cached_property
    def _rooms(self) -> list[int]:
        return [room_for(right) for right in self.rights]

    def parts(self) -> list["Cases"]:
        """Each case by itself."""
        return [
            Cases(self._name, [case], self._rule.within, self._is_hidden) for case in self._cases
        ]

    def observe(self, answer: Any, *needs: Any) -> list[Any]:
        if not callable(answer):
            raise Unfit(f"`{self._name}` is {shown(answer)}; it should be a function.")
        results = []
        for case, call, room in zip(self._cases, self._calls, self._rooms, strict=True):
            trying(call)
            printed()
            result = result_in(case, answer)
            if result is None and case[1] is not None and not self._is_hidden:
                raise forgot_to_return(call)
            results.append(packed(result, room))
        return results

    def one_by_one(self) -> list[Callable[..., tuple[bool, object]]]:
        """For each case, a function of the answers: is it right, and what did it give?"""
        return [partial(self._try, number) for number in range(len(self._cases))]

    def _try(self, number: int, answer: Any, *needs: Any) -> tuple[bool, object]:
        data = packed(result_in(self._cases[number], answer), self._rooms[number])
        return self._rule.equal(unpacked(data), self.rights[number]), data

    def judge(self, results: list[Any]) -> Wrong | None:
        """The first wrong case is reported, so list the smallest first."""
        for call, result, right in zip(self._calls, unpacked(results), self.rights, strict=True):
            if not self._rule.equal(result, right):
                return Wrong(gives_wrongly(call, result, right, self._rule), tried=call)
        return None

    def are_alike(self, results: list[Any], others: list[Any]) -> bool:
        """Did two answers give the same results?"""
        return self._rule.equal(*unpacked(without_texts([results, others])))

    def for_when(self, results: list[Any]) -> Any:
        """What the `when` of a `Mistake` is given."""
        return [plain(result, otherwise=quoted) for result in unpacked(results, built_in=True)]


def _as_code(argument: Any) -> str:
    if callable(argument) and hasattr(argument, "__name__"):
        return str(argument.__name__)
    value = unpacked(packed(argument, 10 * _LONGEST_ARGUMENT))
    text = written(value, in_words=True).replace("\n", " ")
    return text if len(text) <= _LONGEST_ARGUMENT else quoted(value).strip("`")


def _first_object_in(value: Any) -> Other | None:
    """The first thing in it that no built-in value is like. A key goes by how it is written."""
    if type(value) is Other:
        return value if value.like is None else _first_object_in(value.like)
    if isinstance(value, list | tuple | set | frozenset | dict):
        for item in value.values() if isinstance(value, dict) else value:
            if (found := _first_object_in(item)) is not None:
                return found
    return None
