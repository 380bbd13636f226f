"""The project's checks take unlike games that meet the terms, and refuse those that do not."""

import pytest

from tests.checking.tools import verdict_on
from twentyone import odds, scheme
from twentyone.chapters.ch14_project.tools import show_best_moves
from twentyone.scheme.data import written
from twentyone.scheme.invented import Invented
from twentyone.strategies import stop_at

PHASES = "project_cards", "project_rules", "project_strategy", "project_odds"
TEN = "(define (draw) (+ 1 (random 10)))"
PLAY = """
(define (play p) (cond ((eq? p 'win) 1) ((eq? p 'lose) 0) (else (play (after p (my-strategy p))))))
(play (start))
"""
HOUSE = "(define (house t) (if (< t 17) (house (+ t (draw))) t))"
CLASSIC = (
    TEN,
    HOUSE
    + """
    (define (start) (cons (draw) (draw)))
    (define (moves p) '(hit stay))
    (define (after p move)
      (if (eq? move 'hit)
          (let ((t (+ (car p) (draw)))) (if (> t 21) 'lose (cons t (cdr p))))
          (let ((h (house (cdr p)))) (if (or (> h 21) (> (car p) h)) 'win 'lose))))
    """,
    "(define (my-strategy p) (if (< (car p) 17) 'hit 'stay))",
)
# The same with help for the player, who also wins a tie from 18 up.
TIES = TEN, CLASSIC[1].replace("(> (car p) h)", "(> (car p) h) (and (= (car p) h) (> h 17))")
# No house: reach exactly 21, by a die or by a coin.
DICE = (
    "(define (draw) (+ 1 (random 6)))",
    """
    (define (start) (- (draw) 6))
    (define (moves total) '(die coin))
    (define (after total move)
      (let ((t (+ total (if (eq? move 'die) (draw) (+ 4 (random 2))))))
        (cond ((= t 21) 'win) ((> t 21) 'lose) (else t))))
    """,
)
# The cards are symbols, and the player guesses the next one's colour from a hint that may lie.
GUESS = (
    "(define (draw) (list-ref '(red green blue) (random 3)))",
    """
    (define (start) (list (draw) (random 7)))
    (define (moves p) '(red green blue))
    (define (after p move) (if (eq? move (if (< (random 4) 1) (car p) (draw))) 'win 'lose))
    """,
    "(define (my-strategy p) (car p))",
)


def with_best_strategy(cards, rules):
    """The best play, written out as a table."""
    worth = Invented(cards, rules).worth
    table = " ".join(f"({written(p)} {max(moves, key=moves.get)})" for p, moves in worth.items())
    return cards, rules, f"(define (my-strategy p) (cadr (assoc p '({table}))))"


def verdicts(cards, rules, strategy, chance=0.5):
    values = cards, rules, strategy, chance
    source = "\n".join(f"{name} = {value!r}" for name, value in zip(PHASES, values, strict=True))
    return [verdict_on(name, source) for name in PHASES]


def test_the_best_play_of_the_6001_game_is_chapter_7s():
    game, house = Invented(*CLASSIC), stop_at(17)
    best = odds.win_probability(odds.best_response(house), house)
    assert game.best_chance == pytest.approx(float(best), abs=1e-9)
    exact = odds.win_probability(stop_at(17), house)
    assert game.strategy_chance() == pytest.approx(float(exact), abs=1e-9)


@pytest.mark.parametrize(
    "game",
    [
        lambda: with_best_strategy(*TIES),
        lambda: with_best_strategy(*DICE),
        lambda: GUESS,
    ],
    ids=["ties", "dice", "guess"],
)
def test_unlike_games_pass(game):
    texts = game()
    chance = round(float(scheme.chances("".join(texts) + PLAY)[1]), 4)
    assert [each.message for each in verdicts(*texts, chance) if not each.passed] == []


def changed(game, old, new):
    assert old in game[1]
    return game[0], game[1].replace(old, new), game[2]


GENEROUS = changed(GUESS, "(random 4) 1", "(random 4) 3")
SOMETIMES = "(define (my-strategy p) (if (< (random %d) %d) (car p) (draw)))"


@pytest.mark.parametrize(
    ("game", "phase", "words"),
    [
        (CLASSIC, 3, "favours the house"),
        (GENEROUS, 3, "favours the player"),
        ((*GENEROUS[:2], SOMETIMES % (3, 1)), 3, "favours the player"),  # it wins exactly half
        ((*GUESS[:2], SOMETIMES % (2, 1)), 3, "too weak"),
        (changed(GUESS, "(eq? move (if", "(eq? (draw) (if"), 2, "do not matter"),
        (
            changed(GUESS, "(if (< (random 4) 1) (car p) (draw))", "(if (= (random 2) 0) 'red 1)"),
            2,
            "“always red",
        ),
        (changed(GUESS, "(random 7)", "(random 6)"), 1, "in 18 positions"),
        (changed(GUESS, "'lose", "p"), 1, "can come back"),
        (changed(GUESS, "'lose", "0"), 1, "`0` counts as a position"),
        (changed(GUESS, "'(red green blue)", "'(a b c d e)"), 1, "over 4 moves"),
        (changed(GUESS, "'(red green blue)", "'red"), 1, "a list of one or more symbols"),
        (changed(GUESS, "'(red green blue)", "(list (draw))"), 1, "depends on `random`"),
        (
            changed(GUESS, "(start)", "(start) (require (= 0 (random 2)))"),
            1,
            "cannot use `require`",
        ),
        (changed(GUESS, "(after p", "(next p"), 1, "does not define `after`"),
        (changed(GUESS, "(car p)", "(cars p)"), 1, "See line 4"),
        ((*GUESS[:2], "(define (my-strategy p) 'pink)"), 2, "one of the moves there"),
    ],
)
def test_a_game_that_misses_a_term_fails_from_that_phase_on(game, phase, words):
    found = verdicts(*game)
    assert [each.passed for each in found] == [number < phase for number in range(4)]
    assert words in found[phase].message


@pytest.mark.parametrize(("limit", "words"), [("POSITIONS", "20 positions"), ("CALLS", "20 calls")])
def test_a_game_can_be_too_large(monkeypatch, limit, words):
    monkeypatch.setattr(f"twentyone.scheme.invented.MOST_{limit}", 20)
    assert f"over {words}" in verdicts(*changed(GUESS, "(random 7)", "(random 8)"))[1].message


def test_the_best_moves_are_listed(capsys):
    show_best_moves(*GUESS[:2])
    assert capsys.readouterr().out.startswith("red: (red 0) (red 1) (red 2)")
