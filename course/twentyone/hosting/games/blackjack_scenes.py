"""A blackjack table, as the plain data that the terminal and the widget draw."""

from collections.abc import Sequence
from fractions import Fraction

from twentyone.blackjack.engine.hands import Settlement, is_natural, offers_even_money, total
from twentyone.blackjack.engine.state import Box, Held, Table, face_down, points, spoken_total
from twentyone.blackjack.money import odds, written
from twentyone.blackjack.rules import RULES, Rules
from twentyone.cards import Card
from twentyone.hosting import description as host
from twentyone.hosting.view import counted

_USUAL = Rules()
_OUTCOMES: dict[str, host.HandOutcome] = {"win": "win", "push": "push"}
_ENDINGS = {"win": "Wins", "push": "Push"}
_SIDE_BETS = {"perfect_pairs": "Perfect Pairs", "suited": "Suited cards"}


def side_bet_title(name: str) -> str:
    return _SIDE_BETS.get(name, name.replace("_", " ").capitalize())


def scene(table: Table, scores: Sequence[Fraction]) -> host.Scene:
    players = [spot for seat, box in enumerate(table.boxes) for spot in _spots(table, seat, box)]
    left = "endless" if table.rules.decks is None else str(len(table.shoe.cards))
    return host.Scene(
        house=(_dealer(table),),
        players=tuple(players),
        facts=(("Cards in the shoe", left), *placard(table.rules)),
        scores=tuple((f"Box {n}", written(net, sign=True)) for n, net in enumerate(scores, 1)),
    )


def placard(rules: Rules) -> list[tuple[str, str]]:
    """What a casino prints on its table: the rules that are always asked about, and the unusual."""
    always = ("hits_soft_17", "surrender", *(["natural_pays"] if rules.naturals else []))
    return [
        (rule.label, odds(value) if isinstance(value, Fraction) else rule.choices[value])
        for name, rule in RULES.items()
        if (value := getattr(rules, name)) != getattr(_USUAL, name) or name in always
    ]


def _cards(cards: Sequence[Card], hidden: int = 0) -> tuple[host.ShownCard, ...]:
    return tuple(host.ShownCard(*card, hidden=place < hidden) for place, card in enumerate(cards))


def _counted(spot: host.TableSpot, cards: Sequence[Card]) -> host.TableSpot:
    values = [(1, 11) if card.points == 1 else (card.points,) for card in cards]
    return counted(spot, tuple(values + [(0,)] * (len(spot.pieces) - len(cards))))


def _dealer(table: Table) -> host.TableSpot:
    cards = points(table.dealer)
    if not table.shown and len(cards) == 2:
        up_card = table.dealer[:1]
        return _counted(host.TableSpot("Dealer", (*_cards(up_card), host.FACE_DOWN)), up_card)
    note = "Natural" if is_natural(table.rules, cards) else "Bust" if total(cards) > 21 else ""
    shown_total = spoken_total(cards) if cards else ""
    spot = host.TableSpot("Dealer", _cards(table.dealer), total=shown_total, note=note)
    return _counted(spot, table.dealer)


def _spots(table: Table, seat: int, box: Box) -> list[host.TableSpot]:
    name = f"Box {seat + 1}"
    if not box.hands:
        return [host.TableSpot(name, seat=seat, note="Sits out")]
    spots = []
    for number, held in enumerate(box.hands):
        notes = [_note(table, box, held), *(_other_bets(box) if number == 0 else ())]
        outcome = _OUTCOMES.get(held.result.outcome, "lose") if held.result else ""
        if _took_even_money(table, box) and not face_down(table, held):
            notes[:2] = [f"Even money: wins {written(box.bet.stake)}, whatever the dealer has"]
            outcome = "win" if held.result else ""
        spot = host.TableSpot(
            name=f"{name}, hand {number + 1}" if held.split else name,
            pieces=_cards(held.cards, face_down(table, held)),
            seat=seat,
            total=spoken_total(points(held.cards)) if held.cards else "",
            stake=written(box.bet.stake * held.stakes),
            note=". ".join(filter(None, notes)),
            outcome=outcome,
            active=table.turn == (seat, number),
        )
        spots.append(_counted(spot, held.cards))
    return spots


def _took_even_money(table: Table, box: Box) -> bool:
    return 2 * box.insurance == box.bet.stake and offers_even_money(table.rules, box.hands[0].hand)


def _note(table: Table, box: Box, held: Held) -> str:
    if held.result:
        outcome, net, _ = held.result
        amount = f" {written(abs(net) * box.bet.stake)}" if net else ""
        return f"{_ENDINGS.get(outcome, 'Loses')}{amount}: {_reason(table, held, held.result)}"
    cards = points(held.cards)
    if is_natural(table.rules, cards, held.split) and not face_down(table, held):
        return "Natural"
    if held.surrendered or total(cards) > 21:
        return "Surrendered" if held.surrendered else "Bust"
    return {2: "Doubled", 3: "Tripled"}.get(held.stakes, "")


def _reason(table: Table, held: Held, result: Settlement) -> str:
    """The engine's reason; or, where it has none, what the totals show."""
    mine, dealer = total(points(held.cards)), points(table.dealer)
    if result.reason:
        rate = result.net / held.stakes
        return result.reason + (f", paid at {odds(rate)}" if rate > 0 and rate != 1 else "")
    if result.outcome in ("bust", "surrender"):
        return f"bust with {mine}" if result.outcome == "bust" else "surrendered for half"
    if is_natural(table.rules, dealer):
        return "both have a natural" if result.outcome == "push" else "the dealer has a natural"
    if total(dealer) > 21:
        return f"dealer bust with {total(dealer)}"
    if mine == total(dealer):
        return f"both hold {mine}"
    return f"{mine} {'beats' if result.net > 0 else 'loses to'} {total(dealer)}"


def _other_bets(box: Box) -> list[str]:
    """Insurance and side bets: their stakes, and once they are settled what they won."""
    is_settled = box.hands[0].result is not None
    bets = (
        {"insurance": box.insurance_net if is_settled else box.insurance} if box.insurance else {}
    )
    amounts = {**bets, **box.bet.side, **dict(box.side_nets)}
    return [f"{side_bet_title(name)} {written(a, sign=is_settled)}" for name, a in amounts.items()]
