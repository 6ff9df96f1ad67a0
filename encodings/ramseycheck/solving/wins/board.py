"""The position, as a stack of claimed edges with an index of their stems."""

from ramseycheck.solving.compiled.bits import count
from ramseycheck.solving.compiled.compiler import entry, helper, trailing_zeros
from ramseycheck.solving.wins.state import P1, P2, SLOTS, State


@helper
def scramble(value: int) -> int:
    """Return a hash of 54 bits, so that sums of hashes do not overflow."""
    value *= 0x2545F4914F6CDD1D
    value = (value ^ value >> 31) * 0x369DEA0F31A53F85
    return (value ^ value >> 33) & (1 << 54) - 1


@helper
def first_slot(mask: int) -> int:
    return (mask * 0x2545F4914F6CDD1D) >> 52 & SLOTS - 1


@helper
def slot_of(state: State, stem: int) -> int:
    """Return where this stem's links are: an empty slot if it is in no claimed edge."""
    if state.uniformity == 2:
        return trailing_zeros(stem)
    slot = first_slot(stem)
    while state.stem[slot] != stem and state.stem[slot] != 0:
        slot = slot + 1 & SLOTS - 1
    return slot


@helper
def is_claimed(state: State, edge: int) -> int:
    slot = slot_of(state, edge & edge - 1)
    return (state.link[slot, P1] | state.link[slot, P2]) & edge & -edge


@helper
def first_fresh(state: State, known: int) -> int:
    """Return the set of the lowest vertex on each board that is not known."""
    return (known << state.boards | (1 << state.boards) - 1) & ~known


@helper
def with_first_fresh(state: State, edge: int, known: int) -> int:
    """Return the same move, with its fresh vertices the lowest of its board."""
    fresh, move = first_fresh(state, known) & state.board_of[trailing_zeros(edge)], edge & known
    for _ in range(count(edge & ~known)):
        move |= fresh
        fresh <<= state.boards
    return move


@entry
def claim(state: State, player: int, edge: int) -> None:
    ply = state.ply
    state.edge[ply] = edge
    state.owner[ply] = player
    state.known_before[ply] = state.known
    state.ply += 1
    state.owned[player] += 1
    state.hash ^= scramble(2 * edge + player)
    rest = edge
    for i in range(state.uniformity):
        index = trailing_zeros(rest)
        vertex = 1 << index
        rest ^= vertex
        slot = slot_of(state, edge ^ vertex)
        state.slots_of[ply, i] = slot
        state.stem[slot] = edge ^ vertex
        state.link[slot, player] |= vertex
        state.degree[player, index] += 1
        state.of_degree[player, state.degree[player, index]] |= vertex
        state.known |= state.board_of[index] & 2 * vertex - 1


@entry
def take_back(state: State) -> None:
    """Undo the last claim. Slots are freed in the reverse order of their use, so no probe is cut short."""
    state.ply -= 1
    ply = state.ply
    player, rest = state.owner[ply], state.edge[ply]
    state.known = state.known_before[ply]
    state.owned[player] -= 1
    state.hash ^= scramble(2 * rest + player)
    for i in range(state.uniformity):
        index = trailing_zeros(rest)
        vertex = 1 << index
        rest ^= vertex
        slot = state.slots_of[ply, i]
        state.link[slot, player] ^= vertex
        if state.link[slot, P1] | state.link[slot, P2] == 0:
            state.stem[slot] = 0
        state.of_degree[player, state.degree[player, index]] ^= vertex
        state.degree[player, index] -= 1
