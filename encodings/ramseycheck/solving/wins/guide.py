"""The guide: a narrow search, in which both players try only their best few moves.

Each move of P1's outside a forcing line has a cost, and a budget caps the cost along any line of play.
A search that fails returns the least budget that might do better, or NEVER.
"""

from __future__ import annotations

from typing import Any

from ramseycheck.solving.compiled.compiler import helper, integer
from ramseycheck.solving.compiled.network import ranked
from ramseycheck.solving.wins.board import claim, take_back
from ramseycheck.solving.wins.forcing import answer_by_line, find_line
from ramseycheck.solving.wins.labelling import position_key
from ramseycheck.solving.wins.limits import MAX_REMEMBERED
from ramseycheck.solving.wins.matching import SPRINTS, find_copies, play
from ramseycheck.solving.wins.ranking import list_candidates, list_replies, note_outcome, rank_moves, reward
from ramseycheck.solving.wins.scoring import add_intrusions, score
from ramseycheck.solving.wins.state import HOLDS, NEVER, OPEN, P1, P2, PAUSED, PROVED, SEVERAL, InfiniteState, compiled
from ramseycheck.solving.wins.table import find_row, relabelled, row_of

NO_PLAN = 1
"""The extra cost of a move that would not win even if P2 passed, since it leaves him every reply."""
_REPLIES, _REPLIES_PER_BUDGET = 3, 0.3
"""How many replies are searched, apart from those that lose to a line."""
_SLACK = 2
"""The budget that the proof gets beyond the guide's, as it is dear to abandon a proof."""


@helper
def _within_reach(state: InfiniteState, player: int, moves: int) -> bool:
    """Whether some copy that is open to the player lacks at most so many edges."""
    lacking = max(1, state.target_edges - state.owned[player])
    while lacking <= moves and not find_copies(state, lacking, player, 0):
        lacking += 1
    return bool(lacking <= moves)


@helper
def _find_sprint(state: InfiniteState, moves_left: int) -> int:
    for length in range(max(2, state.target_edges - state.owned[P1]), min(moves_left + 1, state.target_edges)):
        if find_copies(state, SPRINTS + length, P1, 0):
            for made in range(length):
                state.sprint[made] = state.found[0, made]
            return 0 if state.builders > P2 and _within_reach(state, P2, length) else length
    return 0


@compiled
def open_defence(state: InfiniteState, budget: int, threat: int) -> int:
    """P2 is to move. PROVED if no reply matters, or OPEN with his replies ranked; else the budget that P1 needs."""
    state.positions += 1
    moves_left = state.most_edges - state.owned[P1]
    state.sprint_length = state.plan_length = state.recalled[state.ply] = state.rankings[state.ply].length = 0
    if threat == SEVERAL and moves_left > 0:
        return PROVED
    state.sprint_length = _find_sprint(state, moves_left)
    if state.sprint_length:
        return PROVED
    if moves_left < 2 or state.known >> state.most_vertices:
        return NEVER
    if threat:
        return OPEN
    state.plan_length = find_line(state, 0)
    if not state.plan_length:
        if moves_left < state.target_edges and not _within_reach(state, P1, moves_left):
            return NEVER
        if budget <= NO_PLAN:
            return NO_PLAN + 1
    return NEVER if list_replies(state, state.plan_length) == SEVERAL else OPEN


@compiled
def close_defence(state: InfiniteState, need: int, reply: int, positions: int) -> None:
    """Note the result for a position with P2 to move, and the reply that held out, if any."""
    row = row_of(state, position_key(state, 0, 0, 0))
    row.need = min(need, NEVER)
    if reply:
        row.move = relabelled(state, reply, state.label)
        reward(state, P2, reply, positions)


@helper
def _sole_candidate(state: InfiniteState, move: int, cost: int) -> int:
    """Return what the position after it needs."""
    candidate = state.candidates[state.ply, 0]
    candidate.move, candidate.cost, candidate.threat = move, cost, play(state, P1, move)
    candidate.key = position_key(state, 0, 0, 0)
    take_back(state)
    return integer(state.rows[find_row(state, candidate.key)].need)


@helper
def _cheapest(state: InfiniteState, listed: int) -> Any:
    candidates, best = state.candidates[state.ply], 0
    for place in range(1, listed):
        if candidates[place].need < candidates[best].need:
            best = place
    return candidates[best]


@helper
def _reply(state: InfiniteState, first: int, place: int) -> int:
    """`first`, and then the ranked replies. 0 in place of `first` a second time."""
    reply = ranked(state.rankings[state.ply], place - 1) if place else first
    return 0 if place and reply == first else reply


@helper
def _attack(state: InfiniteState, budget: int, forced: int) -> int:
    """P1 is to move, and has no line. `forced` is P2's winning edge, or 0. If it HOLDS, her move is in `answer`."""
    if state.work > state.pause_at or state.used > MAX_REMEMBERED:
        state.paused_at_ply = state.ply
        return PAUSED
    row, listed, began = state.rows[0], 1, state.positions
    if forced:
        _sole_candidate(state, forced, integer(0))
    elif not budget:
        return 1
    else:
        row = row_of(state, position_key(state, 0, 0, 0))
        if row.need > budget:
            return integer(row.need)
        if not row.move or _sole_candidate(state, relabelled(state, row.move, state.order), integer(row.price)) >= 0:
            state.positions += 1
            need = min(rank_moves(state), NEVER)
            if need > budget:
                row.need = need
                return need
            listed = list_candidates(state, budget)
    for place in range(listed):
        candidate = state.candidates[state.ply, place]
        need = integer(state.rows[find_row(state, candidate.key)].need)
        candidate.need = need if need < 0 else need + candidate.cost
    candidate = _cheapest(state, listed)
    while 0 <= candidate.need <= budget:
        claim(state, P1, candidate.move)
        left, entered, reply = candidate.need - candidate.cost, state.positions, integer(0)
        child = row_of(state, candidate.key)
        need = open_defence(state, left, candidate.threat)
        if need == OPEN:
            need, first, searched = HOLDS, candidate.threat, 0
            extra = 0 if first or state.plan_length else NO_PLAN
            if child.move and not first:
                position_key(state, 0, 0, 0)
                first = relabelled(state, child.move, state.order)
            for place in range(state.rankings[state.ply].length + 1):
                reply = _reply(state, first, place)
                if reply:
                    threat = play(state, P2, reply)
                    if threat == SEVERAL:
                        need = NEVER
                    elif not answer_by_line(state, threat):
                        need = _attack(state, left - extra, threat)
                        searched += 1
                    take_back(state)
                if need != HOLDS or searched >= _REPLIES + _REPLIES_PER_BUDGET * left:
                    break
            if need > 0:
                close_defence(state, need + extra, reply, state.positions - entered)
                need += extra
        take_back(state)
        if need == PAUSED:
            return PAUSED
        if need < 0:
            child.need = candidate.need = HOLDS
            child.price = left
        else:
            child.need, candidate.need = min(need, NEVER), need + candidate.cost
        candidate = _cheapest(state, listed)
    price = state.rows[find_row(state, candidate.key)].price
    if state.positions > began and not forced:
        note_outcome(state, price + candidate.cost if candidate.need < 0 else budget, candidate.need < 0)
    if candidate.need > 0:
        if not forced:
            row.need = min(candidate.need, NEVER)
        return integer(min(candidate.need, NEVER))
    if not forced and state.positions > began:
        position_key(state, 0, 0, 0)
        row.move, row.price = relabelled(state, candidate.move, state.label), candidate.cost
        reward(state, P1, candidate.move, state.positions - began)
    state.answer[0], state.answer[2] = candidate.move, price + candidate.cost
    state.answer[1] = min(max(budget - candidate.cost, price + _SLACK), NEVER - 1)
    return HOLDS


@helper
def _move_to_proved(state: InfiniteState) -> int:
    """A move to a position that is already proved, which adds nothing to the certificate; or 0."""
    state.listed = 0
    score(state, integer(2))
    add_intrusions(state)
    for place in range(state.listed):
        claim(state, P1, state.move[place])
        key = position_key(state, 0, 0, 0)
        take_back(state)
        if state.rows[find_row(state, key)].need == PROVED:
            return integer(state.move[place])
    return 0


@compiled
def find_answer(state: InfiniteState, budget: int, forced: int) -> int:
    """As `_attack`, but a move whose proof is at hand comes first."""
    state.answer[2] = 0
    state.answer[0] = 0 if forced else _move_to_proved(state)
    return HOLDS if state.answer[0] else _attack(state, budget, forced)


@compiled
def sort_replies(state: InfiniteState) -> int:
    """Put the replies that `open_defence` has ranked in `move`, the best first, and return their number."""
    ranking = state.rankings[state.ply]
    for rank in range(ranking.length):
        state.move[rank] = ranked(ranking, rank)
    return integer(ranking.length)
