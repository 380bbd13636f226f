"""Who may see what. A secret is taken out of the scene, not merely covered up."""

from functools import lru_cache
from itertools import product

from twentyone.cards import best_of
from twentyone.hosting.description import FACE_DOWN, Scene, ShownCard, ShownTile, TableSpot


def as_seen_by(scene: Scene, viewer: int | None) -> Scene:
    """Afterwards a hidden piece is face down, and every other is face up."""
    return scene._replace(
        house=tuple(_spot_seen_by(spot, viewer) for spot in scene.house),
        players=tuple(_spot_seen_by(spot, viewer) for spot in scene.players),
    )


def has_secrets(scene: Scene, seat: int) -> bool:
    return as_seen_by(scene, seat) != as_seen_by(scene, None)


def _spot_seen_by(spot: TableSpot, viewer: int | None) -> TableSpot:
    own = viewer is not None and spot.seat == viewer
    pieces = tuple(_piece_seen(piece, own) for piece in spot.pieces)
    if not any(piece.hidden for piece in pieces):
        return spot._replace(pieces=pieces)
    # How an open piece is counted depends on the hidden ones, and would give them away.
    counts = tuple("" if p.hidden else c for p, c in zip(pieces, spot.may_count, strict=False))
    return spot._replace(pieces=pieces, total="", counts=counts, may_count=counts)


def _piece_seen(piece: ShownCard | ShownTile, own: bool) -> ShownCard | ShownTile:
    if not piece.hidden or piece == FACE_DOWN:
        return piece
    if own:
        return piece._replace(hidden=False)
    return FACE_DOWN if isinstance(piece, ShownCard) else ShownTile(0, 0, hidden=True)


@lru_cache(maxsize=1024)  # each replay draws the same hands again
def counted(spot: TableSpot, values: tuple[tuple[int, ...], ...]) -> TableSpot:
    """The spot, saying what each piece counts. `values` is what the game lets each count."""
    best = best_of(values)
    chosen = next(way for way in product(*values) if sum(way) == best)

    ranks = [piece.rank if isinstance(piece, ShownCard) else "" for piece in spot.pieces]
    ways = ["/".join(map(str, each)) for each in values]
    may_count = tuple("" if way == rank else way for way, rank in zip(ways, ranks, strict=True))
    counts = tuple(str(value) if way else "" for way, value in zip(may_count, chosen, strict=True))
    return spot._replace(counts=counts, may_count=may_count)
