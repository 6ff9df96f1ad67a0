"""What each move of a line does: a threat, a forced reply, a double threat, the end."""

from collections.abc import Collection, Iterator

from ramseycheck.kernel.game.position import Edge, edge_text
from ramseycheck.show.pictures.scene import Scene

_MOST_LISTED = 3


def remarks(scene: Scene) -> list[str]:
    """Return a remark on each move, which is empty for a quiet one."""
    about = _avoiding if scene.rules.avoiding else _building
    return ["; ".join(about(scene, move)) if scene.searching else "" for move in range(1, scene.last + 1)]


def _building(scene: Scene, move: int) -> Iterator[str]:
    mover = scene.mover(move)
    if move == scene.last and scene.copy:
        yield "completes a copy"
        return
    if faced := scene.completing(mover.other, move - 1):
        left = scene.completing(mover.other, move)
        if len(faced) == 1 and not left:
            yield "blocks" if scene.completing(mover, move - 1) else "forced block"
        else:
            yield f"{'blocks one threat, but ' if scene.moves[move - 1] in faced else ''}leaves {_listed(left)} open"
    made = scene.completing(mover, move)
    if made - scene.completing(mover, move - 1):
        # An edge to any fresh vertex stands for many.
        double = len(made) > 1 or not all(edge.issubset(scene.vertices) for edge in made)
        yield f"{'double threat:' if double else 'threatens'} {_listed(made)}"


def _avoiding(scene: Scene, move: int) -> Iterator[str]:
    mover, ends = scene.mover(move), move == scene.last and bool(scene.copy)
    if ends:
        yield "completes a copy"
    if edges := scene.board.edge_count(scene.target.uniformity):
        safe = edges - len(scene.positions[move - 1].claimed) - len(scene.completing(mover, move - 1))
        if safe == 0:
            yield "no safe edge was left"
        elif safe == 1 and not ends:
            yield "forced: the only safe edge"


def _listed(edges: Collection[Edge]) -> str:
    return ", ".join(sorted(map(edge_text, edges))[:_MOST_LISTED]) + (", ..." if len(edges) > _MOST_LISTED else "")
