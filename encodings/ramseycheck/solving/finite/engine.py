"""Asking the compiled searches about positions on one board."""

from __future__ import annotations

import mmap
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import factorial, prod
from typing import NamedTuple, cast

import numpy as np

from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Game, Player, Rules
from ramseycheck.solving.compiled.records import whole
from ramseycheck.solving.finite.board import NumberedBoard
from ramseycheck.solving.finite.compiled import avoiding, building, shared, small_avoiding, triangle_table, triangles
from ramseycheck.solving.finite.compiled.lanes import WIDTH
from ramseycheck.solving.finite.compiled.state import ATTACKER, DEFENDER, NO_EDGE, State
from ramseycheck.solving.finite.compiled.table import BUCKET, Table

_FIRST_BUCKETS = 64
_LARGE_PAGE = 1 << 21


class Contest(NamedTuple):
    """A position in which the attacker tries to win within `moves` more own moves (None: any number)."""

    attacker: list[int]
    defender: list[int]
    attacking: bool  # whether it is the attacker's move
    moves: int | None

    def after(self, edge: int) -> Contest:
        if not self.attacking:
            return Contest(self.attacker, [*self.defender, edge], True, self.moves)
        return Contest([*self.attacker, edge], self.defender, False, None if self.moves is None else self.moves - 1)


class Engine:
    """Answers questions about one board. They share one table, of at most `memory` bytes."""

    def __init__(self, board: NumberedBoard, memory: int) -> None:
        self.board, self.rules = board, board.game.rules
        self.state = s = State(np.frombuffer(_reserve(State.layout.itemsize), State.layout).reshape(()))
        edges, copies = np.array(board.edges), board.copy_rows
        s.size, (s.edges, s.uniformity), (s.copies, s.copy_size) = board.size, edges.shape, copies.shape
        whole(s.ends)[: len(edges), : edges.shape[1]] = edges
        whole(s.span)[: len(edges)] = (1 << edges).sum(axis=1)
        _load_symmetries(s, board)
        whole(s.pair)[edges[:, 0], edges[:, 1]] = whole(s.pair)[edges[:, 1], edges[:, 0]] = np.arange(len(edges))
        whole(s.members)[: copies.size] = copies.ravel()
        for column in copies.T.astype(np.int64):
            whole(s.bits)[column >> 6, np.arange(len(copies))] |= 1 << (column & 63)
        whole(s.chosen)[: len(copies)] = np.arange(len(copies))
        self._owner, self._key, self._label = whole(s.owner).data, s.key[1], s.label[: board.size]
        self._one_colour = self.rules is Rules.SHARED_AVOIDANCE
        self._small = self.rules is Rules.AVOIDANCE and _is_small(board)
        self._triangles = is_for_triangles(board.game)
        self._memory = memory
        self._impartial: bool | None = None
        self._table: Table

    @property
    def visited(self) -> int:
        return self.state.visited

    def wins(self, contest: Contest) -> bool:
        """Whether the attacker can force a win."""
        return (self._search(contest) >= 0) == contest.attacking

    def sure_move(self, contest: Contest) -> int:
        """Return a move that gets the player to move their way. There must be one."""
        move = self._search(contest)
        if move < 0:
            raise AssertionError("the search has no move where it found one before, which is a bug")
        if move != NO_EDGE:
            return move
        if not self._impartial:
            return self.unclaimed(contest)[0]
        return self.state.spare

    def promising(self, contest: Contest) -> int:
        """Return the unclaimed edge that adds most to the attacker's potential."""
        worth = np.ones(len(self.board.edges))
        worth[contest.attacker], worth[contest.defender] = 2, 0
        copies = self.board.copy_rows
        gain = np.bincount(copies.ravel(), worth[copies].prod(axis=1).repeat(copies.shape[1]), len(worth))
        return max(self.unclaimed(contest), key=gain.tolist().__getitem__)

    def contest(self, position: Position, to_move: Player, attacker: Player, moves: int | None) -> Contest:
        sides = (self.board.numbers(position.edges(player)) for player in (attacker, attacker.other))
        return Contest(next(sides), next(sides), to_move is attacker, moves)

    def unclaimed(self, contest: Contest) -> list[int]:
        return sorted(set(range(len(self.board.edges))).difference(contest.attacker, contest.defender))

    def completing(self, contest: Contest, of_attacker: bool) -> list[int]:
        """Return the unclaimed edges that would complete a copy for one side."""
        own = contest.attacker if of_attacker else contest.defender
        missing = np.ones(len(self.board.edges), np.bool_)
        missing[contest.attacker + contest.defender if self.rules is Rules.SHARED_AVOIDANCE else own] = False
        lacks = missing[self.board.copy_rows]
        last_edges = self.board.copy_rows[lacks & (lacks.sum(axis=1, keepdims=True) == 1)]
        return sorted(set(last_edges.tolist()).intersection(self.unclaimed(contest)))

    def relabelling(self, contest: Contest) -> tuple[bytes, bytes]:
        """Return a key that only equivalent positions share, and the label that each vertex has in it."""
        self._search(contest, only_label=True)
        return self._key[: self._key_words].tobytes(), self._label.tobytes()

    def twins(self) -> list[tuple[int, int]]:
        """Return each vertex after its last earlier twin, in the position that was relabelled last."""
        masks = self.state.earlier_twins[: self.board.size].tolist()
        return [(mask.bit_length() - 1, vertex) for vertex, mask in enumerate(masks) if mask]

    @contextmanager
    def narrowed(self, contest: Contest) -> Iterator[None]:
        """Set aside the copies that nobody can finish in time. Meanwhile, ask only about what follows this contest."""
        if self.rules.avoiding or contest.moves is None:
            yield
            return
        before = self.state.copies
        self._place(contest)
        building.narrow(self.state, contest.moves)
        try:
            yield
        finally:
            self.state.copies = before

    def _place(self, contest: Contest) -> None:
        owner = bytearray(len(self._owner))
        for edge in contest.attacker:
            owner[edge] = ATTACKER
        defender = ATTACKER if self._one_colour else DEFENDER
        for edge in contest.defender:
            owner[edge] = defender
        self._owner[:] = owner

    def _search(self, contest: Contest, only_label: bool = False) -> int:
        one_colour = self._one_colour
        self._use_table(one_colour and contest.moves is None and self.board.copy_count > 0)
        self._place(contest)
        if self._impartial:
            solve = triangles.solve if self._triangles else shared.solve
            return solve(self.state, self._table, only_label)
        free = len(self.board.edges) - len(contest.attacker) - len(contest.defender)
        room = (free + contest.attacking) // 2
        moves = room if contest.moves is None else min(room, contest.moves)
        if self._small and not only_label:
            return small_avoiding.solve(self.state, self._table, contest.attacking, moves)
        if self.rules.avoiding:
            return avoiding.solve(self.state, self._table, contest.attacking, moves, one_colour, only_label)
        return building.solve(self.state, self._table, contest.attacking, moves, self.rules is Rules.STRONG, only_label)

    def _use_table(self, impartial: bool) -> None:
        """Start a new table when the search changes, since the one for shared avoidance has keys of its own."""
        if impartial != self._impartial:
            if self._impartial is not None:
                del self._table  # frees its memory for the new one
            self._impartial = impartial
            self._key_words = words = small_avoiding.KEY_WORDS if self._small else len(self.board.edges) // 32 + 1
            if impartial and self._triangles:
                words = triangle_table.KEY_WORDS
                self._key_words = words + 1
            self.state.key_words = words
            self._table = _empty_table(words + 1, self._memory)
            self.state.buckets, self.state.stored = min(len(self._table) // BUCKET, _FIRST_BUCKETS), 0


def is_for_triangles(game: Game) -> bool:
    """Whether the search for triangles takes this game, when it is impartial."""
    target, board = game.target, game.board
    is_triangle = (target.uniformity, len(target.vertices), len(target.edges)) == (2, 3, 3)
    return is_triangle and board.complete and 3 <= (board.order or 0) <= WIDTH


def _is_small(board: NumberedBoard) -> bool:
    symmetry = len(board.symmetries) * prod(factorial(len(twins)) for twins in board.classes)
    return (
        not board.complete and len(board.edges) <= small_avoiding.MAX_EDGES and symmetry <= small_avoiding.MAX_SYMMETRY
    )


def _load_symmetries(s: State, board: NumberedBoard) -> None:
    size, symmetries = board.size, np.array(board.symmetries)
    s.complete, s.has_twins, s.symmetries = board.complete, len(board.classes) < size, len(symmetries)
    for twins in board.classes:
        whole(s.class_range)[twins] = twins[0], twins[-1] + 1
    if board.complete:
        whole(s.binomial)[:size, : len(board.edges[0]) + 1] = board.binomials
        return
    whole(s.symmetry)[: len(symmetries), :size] = symmetries
    whole(s.first_colour)[:size] = 0x9E3779B1 * whole(s.class_range)[symmetries, 0].min(axis=0) % 2**32
    marks = np.random.default_rng(0).integers(2**32, size=(3, len(board.edges)), dtype=np.uint32)
    for i, symmetry in enumerate(board.symmetries):
        whole(s.mark)[:, : len(board.edges), i] = marks[:, board.carried(board.edges, symmetry)]


def _empty_table(row_words: int, memory: int) -> Table:
    """Return a table with a power of two of buckets, in as much of this memory as the system grants."""
    bucket_bytes = 8 * row_words * BUCKET
    buckets = 1 << max(0, (memory // bucket_bytes).bit_length() - 1)
    try:
        reserved = _reserve(buckets * bucket_bytes)
    except MemoryError:
        if buckets <= _FIRST_BUCKETS:
            raise
        return _empty_table(row_words, memory // 2)
    # Large pages speed up a large table, but a small one should not pay for clearing one.
    if sys.platform == "linux" and len(reserved) > _LARGE_PAGE:
        with suppress(OSError):
            reserved.madvise(mmap.MADV_HUGEPAGE, _LARGE_PAGE)
    return cast(Table, np.frombuffer(reserved, np.int64).reshape(-1, row_words))


def _reserve(size: int) -> mmap.mmap:
    """Return zeroed memory that is taken up page by page, as it is used."""
    try:
        return mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    except OSError:
        raise MemoryError from None
