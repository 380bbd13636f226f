"""A student's function can print, raise, loop or ask, and the widget lives on."""

import builtins
import random
import sys
import threading

import pytest

from twentyone.hosting import attempts
from twentyone.hosting.attempts import attempt, chosen_seed, unattended
from twentyone.support.errors import UserError


def test_a_call_goes_as_far_as_its_replies_reach():
    def interview():
        print("hello")
        return input("First?") + input("Second?")

    assert attempt("It", interview, 0) == ("hello\n", None, "", "First?")
    assert attempt("It", interview, 0, ["a"]).prompt == "Second?"
    assert attempt("It", interview, 0, ["a", "b"]) == ("hello\n", "ab", "", None)


def test_what_is_borrowed_is_given_back_and_no_thread_is_started(monkeypatch):
    monkeypatch.delattr(threading.Thread, "start")
    before = builtins.input, sys.stdout, random.getstate()
    assert attempt("It", lambda: (random.random(), input("Well?")), 0).prompt == "Well?"
    assert (builtins.input, sys.stdout, random.getstate()) == before


def test_a_call_that_retries_after_any_error_still_stops_at_its_prompt():
    def stubborn():
        while True:
            try:
                return int(input("How many?"))
            except BaseException:
                pass

    assert attempt("It", stubborn, 0, ["some"]).prompt == "How many?"


def test_an_endless_loop_is_stopped(monkeypatch):
    monkeypatch.setattr(attempts, "PATIENCE", 0.05)

    def spin():
        while True:
            pass

    with pytest.raises(UserError, match=r"It did not finish.*\nLine \d+"):
        unattended("It", spin)


def test_an_error_names_the_students_line():
    def mine():
        return 1 / 0

    with pytest.raises(
        UserError, match=r"It raised ZeroDivisionError.*\nLine \d+, in mine: return"
    ):
        unattended("It", mine)


def test_exit_is_an_error_like_any_other():
    with pytest.raises(UserError, match="SystemExit"):
        unattended("It", sys.exit)


def test_work_with_nobody_there_may_not_ask():
    with pytest.raises(UserError, match="asks a person"):
        unattended("It", lambda: input("Well?"))


def test_the_seed_decides_the_random_numbers():
    first, again, other = (unattended("It", random.random, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_a_missing_seed_comes_from_random_and_a_bad_one_is_refused():
    random.seed(5)
    first = chosen_seed(None)
    random.seed(5)
    assert chosen_seed(None) == first
    with pytest.raises(UserError, match="whole number"):
        chosen_seed("abc")
