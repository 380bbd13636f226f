"""The public surface of the installed release, as data: names, parameters and flags."""

import argparse
import contextlib
import dataclasses
import dis
import inspect
from importlib import import_module
from unittest import mock

MODULES = ["twentyone"] + [
    f"twentyone.{name}"
    for name in (
        *("strategies", "cards", "decks", "finite", "odds", "blackjack"),
        *("blackjack.counting", "variants", "widgets", "exercises", "cli"),
    )
]


GAMES = ("blackjack", "ochko", "pub", "domino", "team")


def names():
    """Each public name and member, with its parameters, or None if it takes none."""
    found = {}
    for module in MODULES:
        _add(found, module, import_module(module))
    return found


def _add(found, path, thing):
    found[path] = _parameters(thing)
    if inspect.ismodule(thing):
        for name in thing.__all__:
            _add(found, f"{path}.{name}", getattr(thing, name))
    elif inspect.isclass(thing) and thing.__module__.startswith("twentyone"):
        for name in _members(thing):
            member = getattr(thing, name, None)
            is_method = inspect.isroutine(member) and callable(member)  # a cached property is not
            found[f"{path}.{name}"] = _parameters(member) if is_method else None
        for base in thing.__mro__:
            if base.__module__ == "builtins" and base is not object:
                found[f"{path} is a {base.__name__}"] = None
    elif inspect.isfunction(thing):  # what it returns is used too, though its class has no name
        result = inspect.get_annotations(thing).get("return")
        if result == "Plot":  # a chart, which names its class without importing it
            needed = [parameter for parameter in _parameters(thing) if parameter[2] is None]
            result = type(thing(*[import_module("twentyone.strategies").louis] * len(needed)))
        if inspect.isclass(result):
            found |= dict.fromkeys(f"{path}().{name}" for name in _members(result))


def _members(cls):
    """Methods, properties, fields, and what __init__ sets, as far as the course defines them."""
    members = set()
    for base in cls.__mro__:
        if base.__module__.startswith("twentyone"):
            members |= {*vars(base), *inspect.get_annotations(base)}
            if inspect.isfunction(init := vars(base).get("__init__")):
                members |= {i.argval for i in dis.Bytecode(init) if i.opname == "STORE_ATTR"}
    protocols = ("__call__", "__len__", "__iter__", "__getitem__", "__contains__", "__float__")
    return sorted(name for name in members if name in protocols or not name.startswith("_"))


def _parameters(thing):
    if not (inspect.isfunction(inspect.unwrap(thing)) or inspect.isroutine(thing)):
        made_here = inspect.isclass(thing) and thing.__module__.startswith("twentyone")
        if not made_here or hasattr(thing, "__members__"):  # an enum's signature is Python's
            return None
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:
        return None
    return [[p.name, p.kind.name, _default(p.default)] for p in parameters]


def _default(value):
    if value is inspect.Parameter.empty:
        return None
    if type(value) is object:
        return "a marker for no argument"
    if inspect.isroutine(value):
        return value.__name__
    if dataclasses.is_dataclass(value):  # it may gain fields, so name only those that are set
        fields = [f.name for f in dataclasses.fields(value) if getattr(value, f.name) != f.default]
        settings = ", ".join(f"{name}={_default(getattr(value, name))}" for name in fields)
        return f"{type(value).__name__}({settings})"
    return repr(value)


def flags():
    """Each flag and positional argument of each command, as its --help knows it."""
    found = {}
    commands = ["", *(f"play {game}" for game in GAMES)]
    for command in commands:  # the list grows, as each command names those below it
        actions = _parser(command.split())._actions
        for action in actions:
            if isinstance(action, argparse._SubParsersAction):
                commands += [f"{command} {name}".strip() for name in action.choices]
        for place, action in enumerate(a for a in actions if not a.option_strings):
            found[f"{command} argument {place + 1}".strip()] = _flag(action)
        for action in actions:
            found |= {f"{command} {flag}".strip(): _flag(action) for flag in action.option_strings}
    return found


def _parser(words):
    with (
        mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True) as print_help,
        contextlib.suppress(SystemExit),
    ):
        import_module("twentyone.cli").main([*words, "--help"])
    return print_help.call_args.args[0]


def _flag(action):
    unset = action.default is None or action.default in ([], argparse.SUPPRESS)
    return {
        "takes": action.nargs,
        "repeats": isinstance(action, argparse._AppendAction),
        "default": None if unset else str(action.default),
        "choices": sorted(map(str, action.choices or [])),
        "required": bool(action.option_strings and action.required),
    }
