"""What a function could be remembering: the variables and random generators within its reach."""

import random
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count, islice
from types import BuiltinMethodType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from twentyone.support.errors import UserError

_MOST_OBJECTS = 500  # nearest first: enough for any counter, and quick on a large look-up table


class Snapshot(NamedTuple):
    """Two snapshots are equal if nothing within reach changed between them."""

    generators: list[object]
    variables: list[object]


def snapshot(function: object) -> Snapshot:
    taken = Snapshot([random.getstate()], [])
    if numpy_random := sys.modules.get("numpy.random"):
        taken.generators.append(_generator_state(numpy_random.mtrand._rand))
    for thing in islice(_within_reach(function), _MOST_OBJECTS):
        if (state := _generator_state(thing)) is not None:
            taken.generators.append(state)
        elif isinstance(thing, int | str | bytes | None):
            taken.variables.append(thing)
        elif isinstance(thing, float | count):
            taken.variables.append(repr(thing))  # as text, a NaN equals itself
        elif isinstance(thing, list | tuple | set | dict | deque):
            taken.variables.append(len(thing))
    return taken


@contextmanager
def borrowed_generators(seed: int | None = None) -> Iterator[None]:
    """Lend out the shared generators of `random` and NumPy, and put them back as they were."""
    numpy_random = sys.modules.get("numpy.random")
    state, numpy_state = random.getstate(), numpy_random and numpy_random.get_state(legacy=False)
    try:
        if seed is not None:
            random.seed(seed)
            if numpy_random:
                numpy_random.seed(random.Random(seed).getrandbits(32))  # `random` stays as it is
        yield
    finally:
        random.setstate(state)
        if numpy_random:
            numpy_random.set_state(numpy_state)


def check_generator(rng: object) -> None:
    if not hasattr(rng, "shuffle"):
        raise UserError(f"rng must be a random generator, such as random.Random(1), not {rng!r}.")


def _generator_state(thing: Any) -> object:
    """Where a random generator stands in its stream; None for anything else."""
    if isinstance(thing, random.SystemRandom):
        return object()  # never the same twice
    if isinstance(thing, random.Random):
        return thing.getstate()
    if numpy_random := sys.modules.get("numpy.random"):
        if isinstance(thing, numpy_random.Generator):
            return repr(thing.bit_generator.state)
        if isinstance(thing, numpy_random.RandomState):
            return [bytes(part) if hasattr(part, "shape") else part for part in thing.get_state()]
    return None


def _within_reach(root: object) -> Iterator[object]:
    queue, seen = deque([root]), set()
    while queue:
        yield (thing := queue.popleft())
        if id(thing) not in seen and len(queue) < _MOST_OBJECTS:
            seen.add(id(thing))
            with suppress(Exception):  # an object that will not be looked into is passed over
                queue.extend(islice(_parts(thing), _MOST_OBJECTS))


def _parts(thing: Any) -> Iterable[object]:
    """What a thing refers to. Modules are left closed: they lead everywhere."""
    match thing:
        case int() | float() | str() | None | ModuleType():
            return ()
        case FunctionType():
            cells = [cell.cell_contents for cell in thing.__closure__ or ()]
            used = [thing.__globals__.get(name) for name in _names(thing.__code__)]
            return [*cells, *used, thing.__defaults__, thing.__kwdefaults__, vars(thing)]
        case MethodType():
            return thing.__self__, thing.__func__
        case BuiltinMethodType():
            return (thing.__self__,)
        case partial():
            return thing.func, thing.args, thing.keywords
        case dict():
            return thing.values()
        case list() | tuple() | deque():
            return thing
        case type():
            return [value for name, value in vars(thing).items() if _may_hold_state(name)]
    slots = [getattr(thing, name, None) for name in getattr(thing, "__slots__", ())]
    parts = [*getattr(thing, "__dict__", {}).values(), *slots]
    if callable(thing):
        parts.append(type(thing))
    return parts


def _may_hold_state(attribute: str) -> bool:
    return attribute == "__call__" or not attribute.startswith("__")


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
