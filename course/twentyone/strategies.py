"""The strategies and combinators of chapters 2 and 3, for demos and later chapters."""

from twentyone.game import Deal, Hand, Strategy, deal, hand_total, twenty_one

__all__ = ["both", "either", "louis", "majority", "stop_at", "test_strategy", "watch_player"]


def stop_at(n: int) -> Strategy:
    """Hit while the total is below n."""
    return lambda hand, opponent_up_card: hand_total(hand) < n


def louis(hand: Hand, opponent_up_card: int) -> bool:
    """Louis Reasoner's "no-lose" strategy."""
    total = hand_total(hand)
    if total < 12:
        return True
    if total > 16:
        return False
    if total == 12:
        return opponent_up_card < 4
    if total == 16:
        return opponent_up_card != 10
    return opponent_up_card > 6


def test_strategy(player: Strategy, house: Strategy, n: int, *, deal: Deal = deal) -> int:
    """Play n games, and count those the player wins."""
    return sum(twenty_one(player, house, deal) for _ in range(n))


# The name is the assignment's. This keeps pytest from collecting it wherever it is imported.
test_strategy.__test__ = False  # type: ignore[attr-defined]


def watch_player(strategy: Strategy) -> Strategy:
    """Decide as the strategy does, and print what it saw and what it decided."""

    def watched(hand: Hand, opponent_up_card: int) -> bool:
        hits = strategy(hand, opponent_up_card)
        print(f"Holding {hand_total(hand)} against {opponent_up_card}: {'hit' if hits else 'stay'}")
        return hits

    return watched


def both(a: Strategy, b: Strategy) -> Strategy:
    """Hit only when both would. If a stays, b is not asked."""
    return lambda hand, opponent_up_card: a(hand, opponent_up_card) and b(hand, opponent_up_card)


def either(a: Strategy, b: Strategy) -> Strategy:
    """Hit when at least one would. If a hits, b is not asked."""
    return lambda hand, opponent_up_card: a(hand, opponent_up_card) or b(hand, opponent_up_card)


def majority(a: Strategy, b: Strategy, c: Strategy) -> Strategy:
    """Hit when at least two would. Only a disagreement is put to c."""

    def vote(hand: Hand, opponent_up_card: int) -> bool:
        first, second = bool(a(hand, opponent_up_card)), bool(b(hand, opponent_up_card))
        return first if first == second else c(hand, opponent_up_card)

    return vote
