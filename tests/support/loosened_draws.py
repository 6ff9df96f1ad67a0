"""Ways to loosen one rule for draws. Each takes pytest's `monkeypatch`."""

from ramseycheck.kernel.solved.draws import race as draw_race
from ramseycheck.kernel.solved.draws.pages import PageCounter
from ramseycheck.kernel.solved.draws.position import DrawPosition, DrawRules
from ramseycheck.kernel.solved.infinite.board import InfiniteBoards


def her_counter_threat_is_ignored(patch):
    def force(rules, position, threat, block):
        position = rules.his_move(position, threat)
        rules.check_wins(position, block)
        return rules.her_move(position, block)

    patch.setattr(DrawRules, "force", force)


def a_distraction_is_tried_for_one_round(patch):
    unlisted = InfiniteBoards.unlisted
    check = DrawRules.check_distraction

    def shortened(rules, position, roots):
        order = len(rules.target.vertices)
        with patch.context() as inner:
            inner.setattr(InfiniteBoards, "unlisted", lambda b, listed, n: unlisted(b, listed, 1 if n == order else n))
            check(rules, position, roots)

    patch.setattr(DrawRules, "check_distraction", shortened)


def pair_edges_are_not_credited(patch):
    check = DrawRules.check_calm

    patch.setattr(DrawRules, "check_calm", lambda rules, at: check(rules, DrawPosition.of(at.first, at.second)))


def no_root_is_risky(patch):
    patch.setattr(draw_race, "risky_degree", lambda target: 99)


def she_may_have_a_threat_when_a_race_ends(patch):
    """For targets with four pages."""
    near = PageCounter.near

    def nearer(counter, owned, barred, limit, listed):
        return near(counter, owned, barred, limit - (counter.pages == 4), listed)

    patch.setattr(PageCounter, "near", nearer)


def she_uses_no_fresh_vertex(patch):
    moves = DrawRules.her_moves
    patch.setattr(DrawRules, "her_moves", lambda rules, at: [e for e in moves(rules, at) if not e & ~at.listed])
