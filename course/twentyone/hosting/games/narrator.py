"""Putting a round into words and pictures, for the terminal and the table widget. No rules here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from twentyone.cards import Card
from twentyone.hosting import description
from twentyone.hosting.description import (
    AmountRange,
    Ask,
    Choice,
    HandOutcome,
    Scene,
    SeatQuestion,
    TableSpot,
    Tell,
)
from twentyone.hosting.view import counted
from twentyone.strategies import stop_at
from twentyone.tabulation.situations import a_card
from twentyone.variants.records import Event, Hand, Place, TableMoment, YesOrNoStrategy

STOPPERS: dict[str, YesOrNoStrategy] = {f"stop_at({n})": stop_at(n) for n in range(12, 22)}
HIT_OR_STAY = (Choice("Hit", True), Choice("Stay", False))

PieceValues = Callable[[Any], tuple[int, ...]]  # a card or a tile -> what it may count

_WORDS = {
    "turn": "",
    "stakes": "{who} stakes {amount}.",
    "backs": "{who} adds {amount} to the last player's stake, and shares its fate.",
    "raises": "{who} raises by {amount}.",
    "sits out": "{who} sits out: the bank can cover no more.",
    "hits": "{who} hits{drawn}.",
    "stays": "{who} stays.",
    "swaps": "{who} swaps for a new first card, as anyone may with {reason}.",
    "shows": "{who} {shows}.",
    "settles": "{who} {gains}: {reason}.",
    "shares": "{who} {gains} by backing that hand.",
    "reshuffles": "None are left to draw, so the finished hands are shuffled.",
    "no cards": "There is nothing left to draw, so {who} stays.",
    "stuk": "Stuk! The bank has tripled, so the next round is its last.",
    "back pass": "{who} announces the back pass, and will cash the bank when their first card is "
    "an 8 or the king of hearts.",
    "last round": "The banker's card is an 8: after this round the back pass cashes the bank.",
    "king of hearts": "The banker's card is the king of hearts: the back pass cashes the bank.",
    "hands on": "{who} hands the bank on.",
    "cashes": "{who} takes the {amount} in the bank.",
    "banks": "{who} is the new banker.",
}
_CALLS = {
    "golden point": "two aces (the golden point)",
    "royal": "two aces (a Royal)",
    "unbeatable": "one of the four unbeatable hands",
}
_HEADLINES = ("stuk", "king of hearts", "banks")  # said last, with the round's results
STAGES = {  # the special states of a bank, and what each means
    "stuk": ("Stuk", "the bank has tripled, and has one last round"),
    "back pass": ("Back pass", "the bank is cashed on a first 8 or king of hearts"),
    "last round": ("Back pass", "the bank is cashed after this round"),
}


def seat_name(seat: int, is_banker: bool = False) -> str:
    return f"Banker (Seat {seat + 1})" if is_banker else f"Seat {seat + 1}"


def spot(name: str, seat: int, place: Place, values: PieceValues) -> TableSpot:
    pieces = tuple(_piece(card, n < place.face_down) for n, card in enumerate(place.cards))
    total = str(place.total) if pieces else ""
    if place.total > 21 and place.call not in ("", "bust"):
        total = ""  # two aces win at once, so their total of 22 would mislead
    drawn = TableSpot(name, pieces, seat, total, str(place.stake or ""), place.call.capitalize())
    return counted(drawn, tuple(map(values, place.cards)))


def _piece(card: Any, hidden: bool) -> description.ShownCard | description.ShownTile:
    if isinstance(card, Card):
        return description.ShownCard(card.rank, card.suit, hidden)
    return description.ShownTile(card.low, card.high, hidden)


def words(event: Event, who: str, reason: str = "") -> str:
    """What everyone at the table hears, so it names no card that lies face down."""
    place = event.table.places[event.seat]
    drawn = f" and gets the {place.cards[-1]}" if len(place.cards) > place.face_down else ""
    plain = {"": f"shows {place.total}", "bust": f"is bust with {place.total}"}
    shows = plain.get(place.call, f"has {_CALLS.get(place.call, place.call)}")
    gains = _result(event.amount)
    return _WORDS[event.kind].format(
        who=who, amount=event.amount, drawn=drawn, shows=shows, gains=gains, reason=reason
    )


def _why(player: Place, banker: Place, wins: bool) -> str:
    """What decided a hand that has been settled."""
    for hand, whose in ((player, ""), (banker, "banker ")):
        if hand.call == "bust":
            return f"{whose}bust with {hand.total}"
        if hand.call:
            call = _CALLS.get(hand.call, hand.call)
            return f"the banker has {call}" if whose else f"an instant win with {call}"
    if player.total == banker.total:
        return f"both hold {player.total}, and the banker wins ties"
    return f"{player.total} {'beats' if wins else 'loses to'} {banker.total}"


def _result(gain: int) -> str:
    return f"{'wins' if gain > 0 else 'loses'} {abs(gain)}" if gain else "breaks even"


def _signed(amount: int) -> str:
    return f"{amount:+}" if amount else "0"


@dataclass(frozen=True)
class Narration:
    """A game that has a banker, as a host wants it. Call it as a `HostedGame`'s `play_round`."""

    play_round: Callable[..., tuple[tuple[Event, ...], Any]]
    values: Callable[[Any, Any], tuple[int, ...]]  # (state, card) -> what it may count
    facts: tuple[tuple[str, str], ...] = ()  # always on the table
    stage: Callable[[Any], str] = lambda state: ""  # one of STAGES
    # (a settled hand with its owner's stake, the gain) -> why that is not the stake, if it is not
    payout: Callable[[Place, int], str] = lambda place, gain: ""
    reason_to_swap: Callable[[Sequence[Any]], str] = lambda cards: ""
    has_duels: bool = False  # the banker plays a new hand against each player

    def __call__(self, state: Any, seats: Sequence[Any], rng: Random, tell: Tell) -> Any:
        narrator = _Narrator(self, state, tell)
        events, next_state = self.play_round(state, seats, rng, narrator.hear)
        narrator.finish(events[-1].table)
        return next_state


class _Narrator:
    """Follows one round."""

    def __init__(self, game: Narration, state: Any, tell: Tell) -> None:
        self._game, self._tell, self._stage = game, tell, game.stage(state)
        self._values = partial(game.values, state)
        self._banker: int = state.money.banker
        self._gains: dict[int, int] = {}
        self._notes: dict[int, str] = {}
        self._settled: dict[int, tuple[Place, Place]] = {}  # by player: their hand, the banker's
        self._news: list[str] = []
        self._places: tuple[Place, ...] = ()  # before the latest event
        self._turn: int | None = None
        self._player: int | None = None  # who has the turn, or had it before the banker
        self._backed = 0  # what others have added to that player's stake
        self._has_reshuffled = False

    def hear(self, event: Event) -> None:
        reason = self._reason(event)
        self._remember(event, reason)
        text = self._words(event, reason)
        if event.kind in _HEADLINES:
            self._news.append(text)
            text = ""
        self._tell(description.ShownEvent(text, self._scene(event.table)))

    def finish(self, table: TableMoment) -> None:
        self._turn = None
        gains = [(seat_name(seat), gain) for seat, gain in sorted(self._gains.items()) if gain]
        if len(gains) > 3:
            gains = [("The bank", -sum(self._gains.values()))]
        results = [f"{who} {_result(gain)}" for who, gain in gains]
        summary = [", ".join(results) + "."] if results else []
        headline = " ".join(summary + self._news) or "All square."
        if self._game.has_duels:
            waiting = set(range(len(table.places))) - {self._banker, *self._settled}
            self._notes |= dict.fromkeys(waiting, "No turn: the bank is empty")
        self._tell(description.ShownEvent(headline, self._scene(table)))

    def _reason(self, event: Event) -> str:
        if event.kind == "swaps":
            return self._game.reason_to_swap(self._places[event.seat].cards)
        if event.kind != "settles":
            return ""
        player, banker = event.table.places[event.seat], event.table.places[self._banker]
        payout = self._game.payout(player._replace(stake=player.stake - self._backed), event.amount)
        backers = f"backers staked {self._backed} of the {player.stake}" if self._backed else ""
        return "; ".join(filter(None, [_why(player, banker, event.amount > 0), payout, backers]))

    def _remember(self, event: Event, reason: str) -> None:
        seat, self._places = event.seat, event.table.places
        if event.kind in ("settles", "shares"):
            self._gains[seat] = self._gains.get(seat, 0) + event.amount
        match event.kind:
            case "turn":
                self._turn = seat
                self._player = self._player if seat == self._banker else seat
            case "backs":
                self._backed += event.amount
            case "settles":
                self._notes[seat] = f"{_result(event.amount).capitalize()}: {reason}"
                self._settled[seat] = self._places[seat], self._places[self._banker]
            case "shares":
                self._notes[seat] += f". As a backer, {_result(event.amount)}"
            case "sits out":
                self._notes[seat] = "Sits out: the bank can cover no more"
            case "reshuffles":
                self._has_reshuffled = True
            case kind if kind in STAGES:
                self._stage = kind

    def _words(self, event: Event, reason: str) -> str:
        banker = event.table.places[self._banker]
        if event.kind == "turn" and self._game.has_duels and event.seat != self._banker:
            return f"Against {seat_name(event.seat)}, the banker's card is the {banker.cards[0]}."
        if event.kind == "cashes" and not event.table.money.opening_bank:
            return ""  # this banker put up no bank, and has paid and collected already
        if event.kind == "cashes" and not event.amount:
            return "The bank is empty."
        return words(event, seat_name(event.seat, event.seat == self._banker), reason)

    def _scene(self, table: TableMoment) -> Scene:
        money, seats = table.money, len(table.places)
        players = [(self._banker + n) % seats for n in range(1, seats)]
        house = [self._spot(self._banker, table.places[self._banker])]
        if self._game.has_duels:
            house = [self._duel(player, house[0]) for player in players]
        facts = [("Bank", str(money.bank))] if money.opening_bank else []
        if money.banker != self._banker:
            facts = [("Next banker", seat_name(money.banker))]
        facts += [("Left to draw", str(len(table.stock))), *self._game.facts]
        if self._has_reshuffled:
            facts.append(("Finished hands", "shuffled back in"))
        if self._stage and money.banker == self._banker:
            facts.append(STAGES[self._stage])
        owned = list(money.purses)
        owned[money.banker] += money.bank  # the bank is its banker's money
        hands = {seat: self._settled.get(seat, (table.places[seat],))[0] for seat in players}
        return Scene(
            house=tuple(house),
            players=tuple(self._spot(seat, hand) for seat, hand in hands.items()),
            facts=tuple(facts),
            scores=tuple(
                (seat_name(seat, seat == self._banker), _signed(amount))
                for seat, amount in enumerate(owned)
            ),
            in_pairs=self._game.has_duels,
        )

    def _duel(self, player: int, playing: TableSpot) -> TableSpot:
        """The banker's hand against one player. It stays in view when the next duel begins."""
        if player in self._settled:
            return self._spot(self._banker, self._settled[player][1])._replace(
                active=False, note=""
            )
        return playing if player == self._player else TableSpot("")

    def _spot(self, seat: int, place: Place) -> TableSpot:
        drawn = spot(seat_name(seat, seat == self._banker), seat, place, self._values)
        note = self._notes.get(seat, drawn.note)
        if seat not in self._gains:
            return drawn._replace(note=note, active=seat == self._turn and not place.done)
        gain = self._gains[seat]
        outcome: HandOutcome = "win" if gain > 0 else "lose" if gain else "push"
        return drawn._replace(note=note, outcome=outcome)


# Questions that more than one game asks


def holding(seat: int, hand: Hand) -> str:
    return f"{seat_name(seat, hand.is_banker)}, you hold {hand.total}"


def ask_stake(seat: int, ask: Ask) -> Callable[[Hand, int], int]:
    def stake(hand: Hand, opponent_up_card: int) -> int:
        if hand.limit == 1:
            return 1
        against = f" against {a_card(opponent_up_card)}" if opponent_up_card else ""
        prompt = f"{seat_name(seat)}, what do you stake on the {hand.cards[0]}{against}?"
        return int(ask(SeatQuestion(seat, prompt, amount=AmountRange("Stake", 1, hand.limit, 1))))

    return stake
