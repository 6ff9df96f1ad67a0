"""What a printed condition means to someone who has only its words. It shares nothing with the kernel."""

import re
from itertools import permutations, product

NAME = r"[\w@']+"
NAMES = rf"{NAME}(?:, {NAME})*"
EDGE = rf"{NAME}(?:-{NAME})*"
EDGES = rf"{EDGE}(?: {EDGE})*?"
OWNED = rf"owned by (P1|P2|either player)(?: at ({NAME}))?"


def split(text, separator):
    """At each separator that is outside all brackets."""
    parts, depth = [""], 0
    for piece in re.split(rf"({re.escape(separator)}|[][()])", text):
        depth += (piece in ("(", "[")) - (piece in (")", "]"))
        if piece == separator and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return parts


class Reading:
    """In a position on these vertices. `values` has a vertex, an edge or a position for each printed name."""

    def __init__(self, position, vertices, values):
        self.position, self.vertices, self.values = position, vertices, values

    def calling(self, names, values):
        assert not set(names) & set(self.values), "a name is used for two things"
        return Reading(self.position, self.vertices, self.values | dict(zip(names, values, strict=True)))

    def thing(self, text):
        return frozenset(self.values[name] for name in text.split("-")) if "-" in text else self.values[text]

    def owned(self, owner, time):
        position = self.values[time] if time else self.position
        return {"P1": position.first, "P2": position.second}.get(owner, position.first | position.second)

    def holds(self, text):
        def said(pattern):
            return (found := re.fullmatch(pattern, text)) and found.groups()

        if text.startswith("("):
            if len(parts := split(text, " or ")) > 1:
                assert len(split(text, " and ")) == 1
                return any(self.holds(part[1:-1]) for part in parts)
            return all(self.holds(part[1:-1]) for part in split(text, " and "))
        if found := said(rf"for (some|all) (distinct )?({NAMES})(?: among (no vertices|{NAMES}))?: (.*)"):
            which, distinct, names, among, body = found
            names = names.split(", ")
            listed = [] if among == "no vertices" else among and [self.values[name] for name in among.split(", ")]
            domain = set(self.vertices if among is None else listed)
            ways = permutations(domain, len(names)) if distinct else product(domain, repeat=len(names))
            return (any if which == "some" else all)(self.calling(names, way).holds(body) for way in ways)
        if found := said(rf"there are (no )?({NAMES}) such that \((.*)\)"):
            names = found[1].split(", ")
            ways = product(self.vertices, repeat=len(names))
            return any(self.calling(names, way).holds(found[2]) for way in ways) != bool(found[0])
        if found := said(r"it is false that \((.*)\)"):
            return not self.holds(found[0])
        if found := said(r"((?:-?\d+ \* )?\[.*\]|0) is at (least|most) (-?\d+)"):
            total = sum(map(self.summand, split(found[0], " + ")))
            return total >= int(found[2]) if found[1] == "least" else total <= int(found[2])
        if found := said(r"0 = ([01])"):
            return found[0] == "0"
        if found := said(rf"({NAMES}) are (not all )?distinct"):
            vertices = [self.values[name] for name in found[0].split(", ")]
            return (len(set(vertices)) == len(vertices)) != bool(found[1])
        if found := said(rf"at least \((-?\d+) \+ (.*)\) of ({EDGES}) are {OWNED}"):
            least = int(found[0]) + sum(map(self.summand, split(found[1], " + ")))
            return sum(self.thing(edge) in self.owned(*found[3:]) for edge in found[2].split()) >= least
        if found := said(rf"(all|none|at least (-?\d+)) of ({EDGES}) are {OWNED}"):
            owned = [self.thing(edge) in self.owned(*found[3:]) for edge in found[2].split()]
            return sum(owned) >= int(found[1]) if found[1] else all(owned) if found[0] == "all" else not any(owned)
        if found := said(rf"({EDGE}) is (not )?{OWNED}"):
            return (self.thing(found[0]) in self.owned(*found[2:])) != bool(found[1])
        one, negated, inside, other = said(rf"({EDGE}) is (not )?(in )?({EDGE})")
        return (self.thing(one) in self.thing(other) if inside else self.thing(one) == self.thing(other)) != bool(
            negated
        )

    def summand(self, text):
        if text == "0":
            return 0
        weight, text = re.fullmatch(r"(?:(-?\d+) \* )?\[(.*)\]", text).groups()
        if found := re.fullmatch(r"1 if (.*), else 0", text):
            return int(weight or 1) * self.holds(found[1])
        if found := re.fullmatch(rf"the number of vertices ({NAME}) such that (.*)", text):
            things, name, body = self.vertices, *found.groups()
        else:
            found = re.fullmatch(rf"the number of edges {OWNED}(?:, each called ({NAME}), such that (.*))?", text)
            things, name, body = self.owned(found[1], found[2]), found[3], found[4]
        return int(weight or 1) * sum(not body or self.calling([name], [each]).holds(body) for each in things)
