"""Report, 4.3: the mirror strategy for shared triangle avoidance, which fails on 8 to 16 vertices.

The report on Ramsey's Game, Section 4.3 and Appendix 8.3. The vertices 1..n lie on a circle.
"""

from ramseycheck import (
    P1,
    P2,
    WINS,
    Condition,
    Edge,
    EdgeSet,
    Game,
    InputError,
    Play,
    Vertex,
    VertexMap,
    complete,
    edge,
    parameter,
    safe,
    stage,
    theorem,
)

SIZE = parameter("n")


def declare(n: int) -> None:
    if n % 2:
        raise InputError(f"the mirror strategy needs an even number of vertices, not {n}")
    game = Game(complete(3), n, "shared-avoidance")
    player, opponent = (P2, P1) if n % 4 == 0 else (P1, P2)
    mirror = VertexMap({i: (i + n // 2 - 1) % n + 1 for i in range(1, n + 1)})

    def diameter(e: Edge) -> Condition:
        return mirror.maps(e, e)

    @stage("mirroring", to_move=opponent)
    def mirroring(play: Play) -> None:
        e = play.opponent_moves()

        def answers(u: Vertex, v: Vertex) -> Condition:
            """A diameter gets any safe diameter, and another edge gets its mirror image."""
            return (diameter(e) & diameter(edge(u, v)) & safe(u, v)) | (~diameter(e) & mirror.maps(e, edge(u, v)))

        play.claim_any(EdgeSet(lambda u, v: (u, v), where=answers))
        play.again()

    @theorem(
        f"the mirror strategy wins on K{n}",
        game,
        player,
        WINS,
        source="report on Ramsey's Game, 4.3",
        expect="proved" if n < 8 else "refuted",
    )
    def mirror_wins(play: Play) -> None:
        if player is P1:
            play.claim_any(EdgeSet(lambda u, v: (u, v), where=lambda u, v: diameter(edge(u, v))))
        play.enter(mirroring)


for size in (4, 6, 8, 10) if SIZE is None else (SIZE,):
    declare(size)
