"""The records in which the search works.

A set of vertices is a mask. A position lists the vertices below its `size`, and the next two stand for fresh ones.
"""

from ramseycheck.solving.compiled.compiler import integer
from ramseycheck.solving.compiled.network import UNITS, Learner, Ranking
from ramseycheck.solving.compiled.records import Array, Cube, Grid, Record, field
from ramseycheck.solving.compiled.table import KeyedRow, Table
from ramseycheck.solving.draws.limits import MOST_BOARDS, MOST_PAGES, MOST_REMEMBERED

HER, HIM = map(integer, range(2))
OPEN, GIVEN_UP, WIN, DISTRACTION, RACE = map(integer, range(5))
"""How a position ends a line. In the last three he is safe."""
HOLDS, SHORT, LOST, PAUSED = map(integer, range(4))
"""What a search finds: he holds the position; the budget is too short; no budget will do; the slice of work is over."""

NO_MOVE = integer(-1)
NEVER = 127
"""In place of a budget or a number of rounds."""

VERTICES = 32
MOST_LISTED = VERTICES - 6
MOVES = VERTICES * VERTICES // 2
PLIES = 96
DEPTHS = 2 * PLIES
ROWS = MOST_REMEMBERED + (1 << 20)
BUCKETS = 1 << 23

MOST_HALVES = 10
CONTEXT, FEATURES, INPUTS = 7, 11, 640


class Position(Record):
    """A position, with what the search knows of it."""

    link: Grid[int] = field("i8", 2, VERTICES)  # each player's neighbours; she is credited with both edges of each pair
    size: int
    turn: int
    boards: int
    on_board: Array[int] = field("i8", MOST_BOARDS)
    hub: int
    paired: int
    risky: int
    # Relabelling keeps each vertex's name, and the line that led here is written in names.
    name: Array[int] = field("i1", VERTICES)
    named: int
    line: Array[int] = field("i2", PLIES)
    played: int
    # For each player, the fewest edges that a copy lacks, and a core. See frames.py.
    need: Array[int] = field("i8", 2)
    core: Array[int] = field("i8", 2)
    nearest_roots: Array[int] = field("i8", 2)
    winning_move: Array[int] = field("i8", 2)
    # See settling.py.
    ending: int
    closing_move: int  # the one that wins, or the roots of the distraction as a move
    race_board: int
    rounds: int
    key: int
    row: int


class Row(KeyedRow):
    move: int = field("i2")  # the last one that succeeded
    first_try: int = field("i2")
    holds: int = field("i1")  # the least budget that held; in a race, rounds
    fails: int = field("i1")  # every budget below this has failed
    price: int = field("i1")  # of `move`
    proved: int = field("i1")


class DrawRanking(Ranking):
    context: Array[int] = field("u2", CONTEXT)
    features: Grid[int] = field("u2", MOVES, FEATURES)
    builds: Array[float] = field("f8", MOVES)
    spoils: Array[float] = field("f8", MOVES)
    hardness: Array[int] = field("i8", MOVES)
    keys: Array[int] = field("i8", MOVES)


class State(Learner, Table[Row]):
    # The target.
    pages: int
    main_edge: int
    pendants: Array[int] = field("i8", 2)
    edges: int
    races: int  # whether the race rule holds for it
    risky_degree: int
    potential: Cube[float] = field("f8", 2, MOST_PAGES + 2, MOST_HALVES + 2)
    longest: int  # no line has more moves
    # What has been done and learnt.
    held: int  # how many of the players are shown to have no win
    budget: int
    positions: int
    guided: int
    proved: int
    pause_at: int
    weights: Cube[float] = field("f4", 2, INPUTS + 1, UNITS)
    bucket: Array[int] = field("i4", BUCKETS)
    rows: Array[Row] = field(Row, ROWS)
    # Room to work in.
    stack: Array[Position] = field(Position, DEPTHS)
    rankings: Array[DrawRanking] = field(DrawRanking, DEPTHS)
    answers: Array[Position] = field(Position, MOVES)
    colour: Grid[int] = field("i8", 2, VERTICES)
    order: Array[int] = field("i8", VERTICES)
    label: Array[int] = field("i8", VERTICES)
    gain: Cube[float] = field("f8", 2, VERTICES, VERTICES)
