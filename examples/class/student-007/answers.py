"""A synthetic submission, made to try the grader."""

from twentyone import hand_total, make_hand, twenty_one


def stop_at_17(hand, opponent_up_card):
    return hand_total(hand) < 17


def hits_on_16(strategy):
    return strategy(make_hand(6, 16), 10)


def always_deal(card):
    return lambda: card


def stop_at(n):
    return lambda hand, opponent_up_card: hand_total(hand) < n


def test_strategy(player, house, n):
    return sum(twenty_one(player, house) for _ in range(n))


def louis(hand, opponent_up_card):
    total = hand_total(hand)
    if total < 12:
        return True
    if total > 16:
        return False
    if total == 16:
        return opponent_up_card != 10
    return opponent_up_card > 6


def my_strategy(hand, opponent_up_card):
    return hand_total(hand) < 16
