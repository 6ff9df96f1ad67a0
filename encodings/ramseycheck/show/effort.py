"""Where the time of a check went."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import Any

from ramseycheck.check.cache import HELPED
from ramseycheck.check.checklist import SLOW, Checklist, Entry
from ramseycheck.check.runner import NAMED

_ADVICE = (
    "What usually helps: a side claim (play.check) shortly before a slow step, that states the fact which it rests on; "
    "or passing the opponent's moves to a stage as arguments, in place of counting them in its invariant."
)


def slowest(checklists: Sequence[Checklist]) -> list[Entry]:
    slow = (entry for checklist in checklists for entry in checklist.entries if entry.seconds >= SLOW)
    return nlargest(NAMED, slow, key=lambda entry: entry.seconds)


def effort_document(checklists: Sequence[Checklist], only: str | None) -> dict[str, Any]:
    document = {
        "remembered": sum(each.remembered for each in checklists),
        "slowest": [
            {
                "where": entry.obligation.where,
                "text": entry.obligation.text,
                "cases": list(entry.obligation.cases),
                "seconds": round(entry.seconds, 2),
                "settled": entry.settled,
            }
            for entry in slowest(checklists)
        ],
    }
    if only is not None:
        chosen = sum(len(each.chosen()) for each in checklists)
        document["only"] = {"chosen": chosen, "hold": all(each.holds for each in checklists)}
    return document


def describe_effort(checklists: Sequence[Checklist]) -> Iterator[str]:
    if slow := slowest(checklists):
        yield "The slowest obligations:"
        yield from (f"{each.seconds:7.1f} s  {each.title}{'' if each.settled else ' (not settled)'}" for each in slow)
        yield _ADVICE
    if known := sum(each.remembered for each in checklists):
        owed = [entry for checklist in checklists for entry in checklist.owed()]
        text = f"{known} of {len(owed)} answers were remembered from earlier checks; --no-cache solves them all."
        if helped := sum(entry.answer.reason == HELPED for entry in owed if entry.answer):
            text += f" Other side claims helped to find {helped}, which may be slower now."
        yield text
