"""Which boards to show. The x-board is the graph of the edges through x; a k-uniform edge needs k-2 centres."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.position import Edge, edge_text, in_order
from ramseycheck.show.pictures.scene import Mark, Scene

Centre = frozenset[str]

_MOST_BOARDS = 2
_LEAST_GAIN = 2  # a board for a single edge says less than "+z1z2z3"


def candidates(scene: Scene) -> dict[Centre, set[Edge]]:
    """Each centre whose board has a claimed edge, with those edges; the fullest first."""
    boards: dict[Centre, set[Edge]] = defaultdict(set)
    for edge in scene.positions[-1].claimed:
        for centre in combinations(edge, scene.target.uniformity - 2):
            boards[frozenset(centre)].add(edge)

    def rank(centre: Centre) -> tuple[int, int, str]:
        # Of two boards with as many edges, the one less like a star shows more structure.
        degrees = Counter(vertex for edge in boards[centre] for vertex in edge - centre)
        return -len(boards[centre]), max(degrees.values()), edge_text(centre)

    return {centre: boards[centre] for centre in sorted(boards, key=rank)}


def best_centres(scene: Scene) -> list[Centre]:
    """The board of the final copy or of the fault, and then those that show the most edges not yet shown."""
    if scene.target.uniformity == 2:
        return [frozenset()]
    boards, chosen = candidates(scene), list[Centre]()
    left = set(scene.positions[-1].claimed)
    while left and (scene.bare or len(chosen) < _MOST_BOARDS):
        copy = (scene.copy or scene.blamed) & left
        centre = max(boards, key=lambda each: (len(boards[each] & copy), len(boards[each] & left)))
        if chosen and len(boards[centre] & left) < _LEAST_GAIN:
            break
        chosen.append(centre)
        left -= boards[centre]
    return chosen


def named_centres(scene: Scene, texts: Sequence[str]) -> list[Centre]:
    """The centres that a user asks for, such as "c", or "c1-c2" at uniformity 4. With none, the best."""
    needed = scene.target.uniformity - 2
    if texts and not needed:
        raise InputError("a graph is drawn whole, so it has no centre to choose")
    centres = []
    for text in texts:
        centre = frozenset([text] if text in scene.vertices else text.split("-"))
        if unknown := in_order(centre.difference(scene.vertices)):
            raise InputError(f"there is no vertex {unknown[0]!r}; the vertices are {' '.join(scene.vertices)}")
        if len(centre) != needed:
            how = "one vertex" if needed == 1 else f"{needed} vertices joined by hyphens"
            raise InputError(f"a centre at uniformity {needed + 2} is {how}, not {text!r}")
        centres.append(centre)
    return list(dict.fromkeys(centres)) or best_centres(scene)


def off_board(marks: Iterable[Mark], centres: Sequence[Centre]) -> list[Mark]:
    return [mark for mark in marks if not any(centre <= mark.edge for centre in centres)]
