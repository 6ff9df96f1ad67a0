"""Checking and reading the arguments that commands share."""

from collections.abc import Mapping

from ramseycheck.commands import options
from ramseycheck.commands.api import public
from ramseycheck.commands.options import flag_of
from ramseycheck.formats.boards import board_reading, check_room
from ramseycheck.formats.positions import position_reading
from ramseycheck.formats.targets import target_reading
from ramseycheck.jobs.listener import note
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Game


def refuse_unused(given: str, verb: str = "go with", /, **options: object) -> None:
    """Refuse any of these options that is given, since it would be ignored."""
    for name, value in options.items():
        if value is not None and not (isinstance(value, str | list | tuple | Mapping) and not value):
            raise InputError(f"{flag_of(name)} does not {verb} {given}")


@public
def read_target(
    source: options.Target, *, lift: options.Lift = None, read_as: options.ReadAs = None, pick: options.Pick = None
) -> Hypergraph:
    """A target from a name, edges, graph6, a file, a networkx graph or a list of edges.

    Whatever had to be assumed or left out is issued as a warning.
    """
    return target_from(source, lift, read_as, pick)


def target_from(
    source: object, lift: int | None = None, read_as: str | None = None, pick: int | None = None
) -> Hypergraph:
    """Read a target, and pass on the notes."""
    reading = target_reading(source, lift=lift, read_as=read_as, pick=pick)
    note(*reading.notes)
    return reading.target


def board_from(source: object) -> Board:
    """Read a board, and pass on the notes. None is the infinite board."""
    board, notes = board_reading("infinite" if source is None else source)
    note(*notes)
    return board


def game_from(
    target: object, lift: int | None, read_as: str | None, pick: int | None, board: object, rules: str | None = None
) -> Game:
    """Read a game, and pass on the notes. Its board must have room for the target's vertices in no edge, too."""
    played_on, reading = board_from(board), target_reading(target, lift=lift, read_as=read_as, pick=pick)
    check_room(reading, played_on)
    note(*reading.notes)
    return Game(reading.target, played_on, rules or "strong")


def position_from(first: object, second: object, target: Hypergraph) -> Position:
    position, notes = position_reading(first, second, target.uniformity)
    note(*notes)
    return position
