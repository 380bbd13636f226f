"""Domino twenty-one, described for `twentyone play` and the table widget."""

from twentyone.cards import possible_totals
from twentyone.hosting.description import PERSON, Ask, HostedGame, SeatQuestion
from twentyone.hosting.games.narrator import HIT_OR_STAY, STOPPERS, Narration, holding, seat_name
from twentyone.strategies import stop_at
from twentyone.variants import domino
from twentyone.variants.records import Hand, Place, YesOrNoStrategy


def _lowest_total(hand: Hand) -> int:
    return possible_totals(map(domino.values, hand.cards))[0]


def _person(seat: int, state: domino.State, ask: Ask) -> YesOrNoStrategy:
    def hit(hand: Hand, opponent_up_card: int) -> bool:
        lowest, tiles = _lowest_total(hand), len(hand.cards)
        soft = f", or as little as {lowest}" if lowest < hand.total else ""
        pays = "" if hand.is_banker else f" Stay, and you win {tiles**2} or lose {tiles}."
        return bool(ask(SeatQuestion(seat, f"{holding(seat, hand)}{soft}.{pays}", HIT_OR_STAY)))

    return hit


def _collector(hand: Hand, opponent_up_card: int) -> bool:
    """A player goes for a long hand while its lowest total leaves room."""
    return hand.total < 18 or (not hand.is_banker and _lowest_total(hand) < 14)


def _payout(place: Place, gain: int) -> str:
    tiles = len(place.cards)
    return f"{tiles} tiles pay {tiles} × {tiles}" if gain > 0 else f"{tiles} tiles cost {tiles}"


GAME: HostedGame[domino.State, YesOrNoStrategy] = HostedGame(
    name="domino",
    title="Domino twenty-one",
    rules=(
        "A tile counts its pips; a double may count half, and a blank 0 or 7. Your first two "
        "tiles stay hidden. With n tiles a win gains n times n, and a loss costs n. Over 21 loses "
        "at once. The banker draws last and wins ties. The bank passes after every hand."
    ),
    seats=domino.SEATS,
    seat_name=seat_name,
    strategies={"careful": stop_at(19), "collector": _collector, **STOPPERS},
    lineup=(PERSON, "careful", "collector"),
    start=lambda setup, rng: domino.start(len(setup.names)),
    person=_person,
    play_round=Narration(
        domino.play_round,
        lambda state, tile: domino.values(tile),
        facts=(
            ("A blank", "0 or 7"),
            ("A double", "all or half"),
            ("n tiles", "win n × n, or lose n"),
        ),
        payout=_payout,
    ),
)
