"""Scheme: the library's two evaluators, the worked chapter's, and the checks."""

import time

from tests.benchmarks.harness import Row, seconds
from tests.chapters.worked import SOLUTIONS, worked
from tests.checking.tools import run
from tests.scheme.programs import STRATEGIES
from twentyone import odds, scheme, strategies
from twentyone.chapters.ch14_project.tools import evaluator_from
from twentyone.checking.catalogue import course
from twentyone.checking.judge import judge
from twentyone.checking.observe import observe
from twentyone.scheme.invented import MOST_CALLS, invented
from twentyone.strategies import stop_at

ONE_GAME = "(twenty-one (stop-at 17) (stop-at 16))"
GAMES = f"(define (games n) (if (= n 0) 0 (+ {ONE_GAME} (games (- n 1))))) (games 1000)"
# As many calls as the project allows, none of them made twice.
LARGEST = """
project_cards = "(define (draw) (random 20))"
project_rules = '''
(define (start) 0)
(define (moves p) '(a b c d))
(define (after p move)
  (let ((next (+ p 1 (remainder (* (+ p 7) (+ (draw) 3)) 400))))
    (cond ((< next 1990) next) ((even? next) 'win) (else 'lose))))
'''
project_strategy, project_odds = "(define (my-strategy p) 'a)", 0.5
"""


def rows():
    text = scheme.GAME + STRATEGIES
    exact = seconds(lambda: odds.win_probability(stop_at(17), stop_at(16)))
    method = "`(stop-at 17)` against `(stop-at 16)`; CPU time, best of 3"
    own = evaluator_from(str(SOLUTIONS / "13_chances.ipynb"))
    for what, chances in ("`chances`", scheme.chances), ("chapter 13's worked evaluator", own):
        taken = seconds(lambda chances=chances: chances(text + ONE_GAME), 3)
        yield Row(f"The game's fraction, by {what}", taken, "s", "`win_probability`", exact, method)
    in_python = seconds(lambda: strategies.test_strategy(stop_at(17), stop_at(16), 1000))
    taken = seconds(lambda: scheme.run(text + GAMES), 3)
    yield Row("`run`, 1,000 games", taken, "s", "`game.py`", in_python, method)

    method = "a right answer; CPU time, best of 3"
    for chapter in "12_scheme", "13_chances", "14_project":
        names = [exercise.name for exercise in course().parts[chapter].exercises]
        taken, name = max((check_time(name, worked(name)), name) for name in names)
        limit = 10 if chapter == "14_project" else 0.5
        yield Row(f"The slowest check of {chapter}, `{name}`", taken, "s", "the aim", limit, method)
    taken = check_time("project_odds", LARGEST, repeat=1)
    method = f"a game that is stopped at {MOST_CALLS:,} calls; CPU time"
    yield Row("The project's check, at its limit", taken, "s", "the aim", 10, method)


def check_time(name, source, repeat=3):
    exercise, answers = course()[name], run(source)

    def check():
        invented.cache_clear()
        judge(exercise, observe(exercise, answers))

    return seconds(check, repeat, time.process_time)
