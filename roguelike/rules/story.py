"""Reading the story's pieces, and choosing its ending."""

from roguelike.base.rng import Stream
from roguelike.content.regions import Region
from roguelike.content.story import EndingKind, Piece
from roguelike.model import events
from roguelike.model.item import Item
from roguelike.model.world import Ending, World


def pieces_in(world: World, region: Region) -> list[Piece]:
    """Those that can be found in a region."""
    return [each for each in world.content.pieces.values() if each.region in (None, region)]


def read_scrap(world: World) -> None:
    """Read a piece of this region: one new to the player if there is any, or else to this run.

    A scrap has no text until now, so that the levels of a seed do not depend on the record.
    """
    pieces = pieces_in(world, world.level.place.region) or list(world.content.pieces.values())
    unread = [each for each in pieces if each.id not in world.pieces]
    new = [each for each in unread if each.id not in world.past.pieces]
    if pieces:
        read(world, Stream(world.seed, f"piece {world.level.id}").choice(new or unread or pieces))


def read(world: World, piece: Piece) -> None:
    """Show a piece, and keep it in the journal."""
    if piece.id not in world.pieces:
        world.pieces.append(piece.id)
    world.emit(events.PieceRead(piece))


def ending_at_hearth(world: World) -> EndingKind | None:
    """The last of the hearth's endings whose flag is set, or else the last that needs none."""
    endings = [each for each in world.content.endings.values() if each.at_hearth][::-1]
    flagged = [each for each in endings if each.flag.lower() in world.flags]
    return next(iter(flagged or [each for each in endings if not each.flag]), None)


def win(world: World, kind: EndingKind | None, prize: Item | None) -> None:
    """End the run in one of the story's ways, with the prize if the hero has brought it."""
    cause, left = (prize.name, prize.fuel) if prize else ("", None)
    world.ending = Ending(won=True, cause=cause, ember_left=left, id=kind.id if kind else "")
