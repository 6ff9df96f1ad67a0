"""Reading the certificate of a win on the infinite board. docs/reference/infinite-wins.md describes the format."""

from dataclasses import dataclass

from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.game.rules import Rules
from ramseycheck.kernel.solved.infinite.board import Edges
from ramseycheck.kernel.solved.infinite.start import InfiniteStart, read_mask, read_masks
from ramseycheck.kernel.solved.lines import nothing_left, read_object

KIND = "infinite-win"
FORMAT = 1

Moves = tuple[int, ...]


@dataclass(frozen=True)
class Transition:
    """P1's move leads to an earlier position, once each vertex v is renamed `image[v]`."""

    move: int
    position: int
    image: list[int]


@dataclass(frozen=True)
class WonPosition:
    """A position with P2 to move, and how P1 wins it."""

    first: Edges
    second: Edges
    sprint: Moves
    plan: Moves
    answers: dict[int, Moves | Transition]


def read_start(text: str) -> InfiniteStart:
    return InfiniteStart.read(text, KIND, FORMAT, (Rules.STRONG, Rules.MAKER_BREAKER))


def read_entry(text: str, uniformity: int) -> WonPosition:
    data = read_object(text)
    first, second, sprint, plan = (
        read_masks(data.pop(key, ""), uniformity) for key in ("first", "second", "sprint", "plan")
    )
    answers = data.pop("answers", {})
    nothing_left(data)
    if not isinstance(answers, dict):
        raise Rejected("'answers' is not an object")
    by_reply = {read_mask(reply, uniformity): read_answer(answer, uniformity) for reply, answer in answers.items()}
    return WonPosition(frozenset(first), frozenset(second), sprint, plan, by_reply)


def read_answer(data: object, uniformity: int) -> Moves | Transition:
    if not isinstance(data, list):
        return read_masks(data, uniformity)
    if list(map(type, data)) != [str, int, list]:
        raise Rejected("a step must be a move, a position's number and a permutation")
    move, position, image = data
    if not set(map(type, image)) <= {int} or sorted(image) != list(range(len(image))):
        raise Rejected(f"the step {move[:40]!r} has no permutation")
    return Transition(read_mask(move, uniformity), position, image)
