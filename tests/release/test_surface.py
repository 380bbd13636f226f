"""A release's names, parameters and flags may be added to, but none may vanish or change."""

import json
from pathlib import Path

import pytest

from tests.release import surface

BY_PLACE = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def accepts_the_same_calls(old, new):
    if old is None:
        return True
    if new is None:
        return False
    placed = [parameter for parameter in old if parameter[1] in BY_PLACE]
    added = [parameter for parameter in new if parameter not in old]
    if any(kind == "VAR_POSITIONAL" for _, kind, _ in old):
        added_by_place = [parameter for parameter in added if parameter[1] in BY_PLACE]
        if added_by_place:
            return False
    return (
        new[: len(placed)] == placed
        and all(parameter in new for parameter in old)
        and all(default is not None or kind.startswith("VAR") for _, kind, default in added)
    )


def accepts_the_same_words(old, new):
    return (
        (new["takes"], new["repeats"]) == (old["takes"], old["repeats"])
        and old["default"] in (None, new["default"])
        and (not new["choices"] or set() < set(old["choices"]) <= set(new["choices"]))
        and new["required"] <= old["required"]
    )


def broken(released, now, is_kept):
    return {
        name: (old, now.get(name, "is gone"))
        for name, old in released.items()
        if name not in now or not is_kept(old, now[name])
    }


@pytest.fixture(params=["1.0.0", "1.1.0"])
def released(request):
    return json.loads((Path(__file__).parent / f"surface-{request.param}.json").read_bytes())


def test_every_name_and_parameter_is_kept(released):
    assert broken(released["names"], surface.names(), accepts_the_same_calls) == {}


def test_every_flag_is_kept_and_no_new_one_is_required(released):
    now = surface.flags()
    assert broken(released["flags"], now, accepts_the_same_words) == {}
    old_commands = {name.removesuffix("--help") for name in released["flags"]}
    for name in now.keys() - released["flags"].keys():
        command = name.partition("-")[0]
        assert not (now[name]["required"] and command in old_commands), name


@pytest.mark.parametrize(
    ("new", "kept"),
    [
        (lambda a, b=1, *, c=2: 0, True),
        (lambda a, b=1, d=0, *, e=0, c=2: 0, True),
        (lambda a, d=0, b=1, *, c=2: 0, False),
        (lambda x, b=1, *, c=2: 0, False),
        (lambda a, b=2, *, c=2: 0, False),
        (lambda a, *, b=1, c=2: 0, False),
        (lambda a, b=1: 0, False),
        (lambda a, b=1, *, c=2, d: 0, False),
    ],
)
def test_only_additions_count_as_kept(new, kept):
    old = surface._parameters(lambda a, b=1, *, c=2: 0)
    assert accepts_the_same_calls(old, surface._parameters(new)) == kept
