"""Where the time of a check went."""

from collections.abc import Sequence
from heapq import nlargest
from typing import Any

from ramseycheck.check.cache import HELPED
from ramseycheck.check.checklist import SLOW, Checklist, Entry
from ramseycheck.check.runner import NAMED

_ADVICE = (
    "What usually helps: a side claim (play.check) shortly before a slow step, that states the fact which it rests on; "
    "or passing the opponent's moves to a stage as arguments, in place of counting them in its invariant."
)


def remembered(checklists: Sequence[Checklist]) -> int:
    return sum(checklist.remembered for checklist in checklists)


def describe_remembered(checklists: Sequence[Checklist]) -> list[str]:
    known, owed = remembered(checklists), [entry for checklist in checklists for entry in checklist.owed()]
    helped = sum(entry.answer.reason == HELPED for entry in owed if entry.answer)
    text = f"{known} of {len(owed)} answers were remembered from earlier checks; --no-cache solves them all."
    if helped:
        text += f" Other side claims helped to find {helped}, which may be slower now."
    return [text] if known else []


def only_document(checklists: Sequence[Checklist]) -> dict[str, Any]:
    return {"chosen": sum(len(each.chosen()) for each in checklists), "hold": all(each.holds for each in checklists)}


def slowest(checklists: Sequence[Checklist]) -> list[Entry]:
    slow = (entry for checklist in checklists for entry in checklist.entries if entry.seconds >= SLOW)
    return nlargest(NAMED, slow, key=lambda entry: entry.seconds)


def slowest_document(entries: Sequence[Entry]) -> list[dict[str, Any]]:
    return [
        {
            "where": entry.obligation.where,
            "text": entry.obligation.text,
            "cases": list(entry.obligation.cases),
            "seconds": round(entry.seconds, 2),
            "settled": entry.settled,
        }
        for entry in entries
    ]


def describe_slowest(entries: Sequence[Entry]) -> list[str]:
    rows = [f"{entry.seconds:7.1f} s  {entry.title}{'' if entry.settled else ' (not settled)'}" for entry in entries]
    return ["The slowest obligations:", *rows, _ADVICE] if entries else []
