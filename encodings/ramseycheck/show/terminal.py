"""Results for the terminal."""

from collections.abc import Iterable, Iterator, Sequence

from ramseycheck.check.conclusion import CrossChecked
from ramseycheck.kernel.game.position import edge_text
from ramseycheck.kernel.proofs.language.line import Line
from ramseycheck.kernel.proofs.language.tree import Claim, Goal
from ramseycheck.kernel.proofs.statement import MEANINGS, last_reply
from ramseycheck.kernel.proofs.verdict import Result, Verdict
from ramseycheck.show.commentary import remarks
from ramseycheck.show.explain.facts import Point
from ramseycheck.show.explain.story import story_of
from ramseycheck.show.pictures.scene import Scene
from ramseycheck.show.text import Block, Coloured, TextTable
from ramseycheck.wording import counted

_COLOURS = {"proved": "green", "bounded": "cyan", "refuted": "red", "gap": "yellow", "undecided": "magenta"}


def describe_results(results: Sequence[Result]) -> Iterator[Block]:
    for result in results:
        if details := [*describe_details(result), *_left_out(result)]:
            yield f"{result.proof}: {result.claim.title}: {result.verdict}"
            yield from (f"  {line}".rstrip() for line in details)
            yield ""
    rows = [
        (each.proof, each.claim.title, _verdict(each), str(each.obligations), f"{each.seconds:.1f}") for each in results
    ]
    yield TextTable(("proof", "claim", "verdict", "obligations", "seconds"), rows, ("obligations", "seconds"))
    yield from strategy_stealing(results)


def summarise_results(results: Iterable[Result]) -> Iterator[str]:
    """Describe the results with no table, for a notebook."""
    for result in results:
        yield f"{result.claim.title}: {result.verdict}"
        yield from (f"  {line}".rstrip() for line in [*describe_details(result), *_left_out(result)])


def strategy_stealing(results: Iterable[Result]) -> Iterator[str]:
    """A remark, if P2 is shown not to lose a strong game, and nothing here shows the same of P1."""
    claims = [each.claim for each in results if each.verdict is Verdict.PROVED and _never_loses(each.claim)]
    held_by_first = {claim.game for claim in claims if claim.player == "P1"}
    if any(claim.game not in held_by_first for claim in claims):
        yield ""
        yield "That P2 does not lose is checked. A draw also needs strategy stealing, which is cited, not checked."


def _never_loses(claim: Claim) -> bool:
    return claim.from_empty_board and claim.goal == Goal(False) and claim.game.rules == "strong"


def _verdict(result: Result) -> Coloured:
    rest = f" to {result.horizon} moves" if result.verdict is Verdict.BOUNDED else ""
    if result.expected is not Verdict.PROVED:
        rest += " (as expected)" if result.as_expected else f" (expected {result.expected})"
    return Coloured(result.verdict, _COLOURS[result.verdict], rest)


def describe_details(result: Result) -> Iterator[str]:
    if result.counterexample:
        yield from describe_line(result.counterexample, result.claim)
    harmless = result.notes if result.claim.parameter else [each.note for each in result.unreached if not each.dead]
    holds = result.verdict in (Verdict.PROVED, Verdict.BOUNDED)
    for note in result.notes:
        yield f"{'note' if note in harmless else 'warning'}: {note}" if holds else note
    yield from describe_cross_check(result)


def _left_out(result: Result) -> list[str]:
    """Say what the verdict means, where a title such as "P2 holds out" may suggest more."""
    if result.counterexample:
        return ["", MEANINGS[result.verdict]]
    caveat = result.verdict is Verdict.PROVED and result.claim.goal.until and last_reply(result.claim)
    return [caveat] if caveat else []


def describe_cross_check(result: Result) -> Iterator[str]:
    if not isinstance(result, CrossChecked):
        return
    check = result.cross_check
    if check.agreed or not check.counted:
        yield f"CaDiCaL and CP-SAT agree on {counted(check.agreed, 'obligation')}."
    if check.counted:
        yield f"CaDiCaL confirms {check.confirmed} of {check.counted} counted obligations, at a single value."
    if check.only_sat:
        yield f"CP-SAT timed out or gave no answer on {check.only_sat} that CaDiCaL settled."
    if check.only_cp_sat:
        yield f"CaDiCaL timed out or gave no answer on {check.only_cp_sat} that CP-SAT settled."
    for obligation in check.differed:
        yield f"THE BACK ENDS DISAGREE, which is a bug in a solver or in ramseycheck: {obligation}"


def describe_line(line: Line, claim: Claim) -> Iterator[str]:
    """A referee's note: the step that fails, the moves, the reason, and the copy that ends the game."""
    story = story_of(line)
    first, last, scene = story.first, story.last, story.scene
    yield f"{last.failure.where}: {last.headline}"
    if story.plays_on:
        yield f"The argument first fails {first.when}, at {first.failure.where}: {first.headline}"
    if first.cases:
        yield f"Cases: {' > '.join(first.cases)}"
    yield from story.setting(claim)
    if scene.start.claimed:
        yield f"At the start, P1 owns {first.facts.texts(line.start.position.first)}"
        yield f"          and P2 owns {first.facts.texts(line.start.position.second)}"
    if scene.moves:
        yield from ("", *describe_moves(scene))
    if scene.naming:
        yield f"Names: {'; '.join(scene.naming)}."
    if story.points:
        yield from ("", f"Why {first.failure.where} fails {first.when}:")
        yield from (f"  {text}" for text in describe_points(story.points))
    if story.copy:
        yield from ("", f"The copy that ends the game: {first.facts.texts(story.copy)}")


def describe_moves(scene: Scene) -> Iterator[str]:
    """List the moves by number, each with the script's line that made it, and with what it does."""
    texts, sources = list(map(edge_text, scene.moves)), scene.sources[: scene.last] or [""] * scene.last
    wide, wider = max(map(len, texts), default=0), max(map(len, sources), default=0)
    for number, (text, source, remark) in enumerate(zip(texts, sources, remarks(scene), strict=True), 1):
        columns = [f"{number:3}. {scene.mover(number)}", text.ljust(wide), source.ljust(wider), remark]
        yield "  ".join(filter(None, columns)).rstrip()


def describe_points(points: Iterable[Point]) -> Iterator[str]:
    for heading, facts in points:
        if len(facts) == 1:
            yield f"{heading} {facts[0].text}."
        else:
            yield from (heading, *(f"  - {fact.text}" for fact in facts))
