"""The counts that get through, in words."""

from collections import defaultdict
from itertools import islice

from ramseycheck.counting.search import Survivor
from ramseycheck.kernel.game.rules import Game
from ramseycheck.kernel.proofs.conditions import ConditionWords
from ramseycheck.kernel.proofs.counting.facts import Cases, Constant
from ramseycheck.kernel.proofs.language.tree import label

_MOST_COUNTS = 8
_LONGEST = 200  # characters of a count's description


class _Labels(ConditionWords):
    def name(self, name: str, free_in_pattern: bool = False) -> str:
        return label(name).lstrip("#")


def counts_in_words(cases: Cases, survivor: Survivor, game: Game) -> str:
    """Which of the script's names coincide, and the values of its latest counts, which may fit no position."""
    words, places = _Labels(game), survivor.translation.places
    names: dict[int, dict[str, None]] = defaultdict(dict)
    for number in survivor.facts:
        for name, value in cases.facts[number].scope.items():
            if isinstance(value, Constant) and not name.startswith("#"):
                names[places[value.number]][label(name)] = None
    equal = [" = ".join(each) for each in names.values() if len(each) > 1]
    said: dict[str, None] = {}
    for fact, term, size in sorted(survivor.translation.counts, key=lambda each: -each[0].source):
        text = words.summand(term)
        text = text if len(text) <= _LONGEST else f"{text[:_LONGEST]} ..."
        when = "" if len(fact.now) == len(cases.owners) else "earlier, "
        said[f"{when}{text} is {survivor.prover.value(size)}"] = None
    parts = [*equal, *islice(said, _MOST_COUNTS)]
    return f"these counts get through, though they may fit no position: {'; '.join(parts) or 'any'}"
