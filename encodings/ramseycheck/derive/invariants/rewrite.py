"""Writing invariants into a script. Lines are added, and false guesses are taken out; all else stays as it is."""

import ast
import inspect
import io
import re
import textwrap
import tokenize
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count, groupby
from typing import NamedTuple

from ramseycheck.derive.invariants.candidates import Candidate
from ramseycheck.derive.invariants.scopes import WORDS, StageScope
from ramseycheck.derive.invariants.vocabulary import HELPERS
from ramseycheck.derive.source import bound_names, import_order, literal
from ramseycheck.script.claims import ScriptStage
from ramseycheck.script.context import parameter_names, place
from ramseycheck.script.loader import Script

_WIDTH = 120

Found = Sequence[tuple[StageScope, Sequence[Candidate]]]


class Invariant(NamedTuple):
    """A line that is added to a stage. `when` tests the stage's constants, unless it is empty."""

    stage: str
    when: str
    condition: str
    sentence: str


class ScriptEditor:
    def __init__(self, script: Script, source: str) -> None:
        self._script = script
        self._lines = source.removesuffix("\n").split("\n")
        self._tree = ast.parse(source)

    def function(self, stage: ScriptStage) -> ast.FunctionDef | None:
        """The stage's definition, if it is in this file, and its body begins on a line of its own."""
        code = getattr(stage.strategy, "__code__", None)
        if code is None or code.co_filename != str(self._script.path):
            return None
        wanted = code.co_firstlineno, code.co_name
        for node in ast.walk(self._tree):
            if isinstance(node, ast.FunctionDef) and (_first_line(node), node.name) == wanted:
                return node if self._before(_first_step(node)).isspace() else None
        return None

    def guess(self, where: str) -> ast.stmt | None:
        """The statement that states an invariant at this place."""
        simple = (node for node in ast.walk(self._tree) if isinstance(node, ast.stmt) and not hasattr(node, "body"))
        for node in simple:
            places = (place(str(self._script.path), line) for line in range(node.lineno, _last_line(node) + 1))
            if where in places and _states_invariant(node):
                return node
        return None

    def edited(self, found: Found, dropped: Collection[str]) -> tuple[str, list[Invariant]]:
        """The new script, and what has been added to it."""
        by_function: dict[ast.FunctionDef, list[tuple[StageScope, Sequence[Candidate]]]] = {}
        for scope, facts in found:
            if function := self.function(scope.declared):
                by_function.setdefault(function, []).append((scope, facts))
        # Each line of the script becomes some lines.
        lines = [[line] for line in self._lines]
        self._remove(lines, {node for where in dropped if (node := self.guess(where))})
        holders = [top for top in self._tree.body if not by_function.keys().isdisjoint(ast.walk(top))]
        used = _closure(fact.text for _, facts in found for fact in facts)
        names = self._free_names(used, {name for top in holders for name in bound_names(top)})
        added: list[Invariant] = []
        for function, stages in by_function.items():
            invariants = list(_invariants(stages, names))
            self._insert(lines, function, parameter_names(stages[0][0].declared.strategy)[0], invariants)
            added += invariants
        if holders:
            self._define(lines, names, holders[0])
        return "".join(f"{line}\n" for group in lines for line in group), added

    def _insert(self, lines: list[list[str]], function: ast.FunctionDef, play: str, new: list[Invariant]) -> None:
        """Put the invariants above the function's first step and its comments, below any docstring."""
        first = _first_step(function)
        if block := list(_block(play, new, self._before(first))):
            above = self._above(first, function.body[0] if function.body[0] is not first else None)
            lines[above - 1] += [*block, ""] if self._lines[above].strip() else block

    def _before(self, node: ast.stmt) -> str:
        return self._lines[node.lineno - 1].encode()[: node.col_offset].decode()

    def _above(self, node: ast.stmt, previous: ast.stmt | None) -> int:
        """How many lines come before the statement and the comments that introduce it."""
        line = _first_line(node) - 1
        while line > (_last_line(previous) if previous else 0) and self._lines[line - 1].lstrip()[:1] in ("", "#"):
            line -= 1
        return line

    def _remove(self, lines: list[list[str]], guesses: Collection[ast.stmt]) -> None:
        blocks = [
            block for node in ast.walk(self._tree) for _, block in ast.iter_fields(node) if isinstance(block, list)
        ]
        emptied = {block[0] for block in blocks if block and all(each in guesses for each in block)}
        for node in sorted(guesses, key=lambda each: (each.lineno, each.col_offset), reverse=True):
            first, last = node.lineno - 1, _last_line(node) - 1
            before, after = self._before(node), lines[last][0].encode()[node.end_col_offset :].decode()
            lines[first : last + 1] = [[] for _ in range(first, last + 1)]
            if node in emptied or before.strip() or after.lstrip().startswith(";"):
                lines[first] = [f"{before}pass{after}"]
            elif after.strip():
                lines[first] = [before + after.strip()]

    def _free_names(self, used: Iterable[str], local: Collection[str]) -> dict[str, str]:
        """For each word or helper, a name that has no other meaning in the script."""
        everything = {*bound_names(self._tree), *vars(self._script.module)}

        def free(word: str) -> bool:
            return word not in local and (word not in vars(self._script.module) or self._has(word))

        return {word: word if free(word) else _unused(word, everything) for word in used}

    def _has(self, word: str) -> bool:
        """Whether the script gives the word its usual meaning."""
        if word in HELPERS:
            usual = ast.dump(ast.parse(inspect.getsource(HELPERS[word])).body[0])
            return any(ast.dump(node) == usual for node in self._tree.body)
        return vars(self._script.module).get(word) is WORDS[word]

    def _define(self, lines: list[list[str]], names: Mapping[str, str], first_stage: ast.stmt) -> None:
        missing = [word for word, name in names.items() if name != word or not self._has(word)]
        earlier = self._tree.body[: self._tree.body.index(first_stage)]
        anchor = lines[self._above(first_stage, earlier[-1] if earlier else None) - 1]
        imported = sorted((word for word in missing if word in WORDS), key=import_order)
        self._import(lines, [word if names[word] == word else f"{word} as {names[word]}" for word in imported], earlier)
        for word, helper in HELPERS.items():
            if word in missing:
                anchor += ["", "", *_renamed(inspect.getsource(helper), names).splitlines()]

    def _import(self, lines: list[list[str]], words: Sequence[str], earlier: Sequence[ast.stmt]) -> None:
        imports = [node for node in earlier if isinstance(node, ast.Import | ast.ImportFrom)]
        for node in imports:
            rows = [self._lines[alias.lineno - 1] for alias in node.names]
            one_a_line = all(row.strip() == f"{ast.unparse(a)}," for row, a in zip(rows, node.names, strict=True))
            if getattr(node, "module", "") == "ramseycheck" and one_a_line:
                for word in words:
                    above = [alias.lineno for alias in node.names if import_order(alias.name) < import_order(word)]
                    lines[max(above, default=node.lineno) - 1].append(rows[0][: node.names[0].col_offset] + f"{word},")
                return
        if words:
            lines[_last_line((imports or earlier)[-1]) - 1].append(f"from ramseycheck import {', '.join(words)}")


def _invariants(stages: Found, names: Mapping[str, str]) -> Iterator[Invariant]:
    """The facts that every form of a stage needs, then those for each value of its constants."""
    declared = stages[0][0].declared
    parameters = parameter_names(declared.strategy)
    # The variables of a fact's own lambdas must not hide an argument.
    names = {**names, **{name: _unused(name, parameters) for name in parameters if re.fullmatch(r"[efw]|u\d*", name)}}
    needed: dict[str, dict[Candidate, None]] = {}
    for scope, facts in stages:
        varying = (
            f"{text} {'is' if value is None else '=='} {_literal(value)}"
            for text, value in scope.constants.items()
            if any(other.constants.get(text, ()) != value for other, _ in stages)
        )
        needed.setdefault(" and ".join(varying), {}).update(dict.fromkeys(facts))
    always = [fact for fact in next(iter(needed.values())) if all(fact in facts for facts in needed.values())]
    special = [(when, fact) for when, facts in needed.items() for fact in facts if fact not in always]
    for when, fact in [*(("", fact) for fact in always), *special]:
        yield Invariant(declared.title, when, _renamed(fact.text, names).replace("@", ""), fact.sentence)


def _block(play: str, invariants: Iterable[Invariant], indent: str) -> Iterator[str]:
    step = "\t" if indent.startswith("\t") else " " * 4
    for when, group in groupby(invariants, lambda each: each.when):
        if when:
            yield f"{indent}if {when}:"
        inner = indent + step if when else indent
        for each in group:
            if len(line := f"{inner}{play}.invariant({each.condition}, {literal(each.sentence)})") <= _WIDTH:
                yield line
                continue
            *parts, last = map(literal, textwrap.wrap(each.sentence, _WIDTH - len(inner) - 8, drop_whitespace=False))
            yield f"{inner}{play}.invariant("
            yield from (inner + step + row for row in (f"{each.condition},", *parts, f"{last},"))
            yield f"{inner})"


def _literal(value: object) -> str:
    return literal(value) if isinstance(value, str) else repr(value)


def _words_in(text: str) -> list[tokenize.TokenInfo]:
    """The names in a piece of script, but for attributes and the author's own."""
    tokens = list(tokenize.generate_tokens(io.StringIO(text).readline))
    before = ["", *(token.string for token in tokens)]
    return [t for t, prior in zip(tokens, before, strict=False) if t.type == tokenize.NAME and prior not in (".", "@")]


def _renamed(text: str, names: Mapping[str, str]) -> str:
    rows = text.split("\n")
    for token in reversed(_words_in(text)):
        (row, start), (_, end) = token.start, token.end
        rows[row - 1] = rows[row - 1][:start] + names.get(token.string, token.string) + rows[row - 1][end:]
    return "\n".join(rows)


def _closure(texts: Iterable[str]) -> list[str]:
    """The words and helpers in these texts, and those that the helpers use."""
    waiting, used = list(texts), []
    for text in waiting:
        for word in (token.string for token in _words_in(text)):
            if word not in used and (word in WORDS or word in HELPERS):
                used.append(word)
                waiting += [inspect.getsource(HELPERS[word])] if word in HELPERS else []
    return used


def _unused(name: str, taken: Collection[str]) -> str:
    return next(new for i in count(1) if (new := name + "_" * i) not in taken)


def _states_invariant(statement: ast.stmt) -> bool:
    return any(isinstance(node, ast.Attribute) and node.attr in ("invariant", "given") for node in ast.walk(statement))


def _first_step(function: ast.FunctionDef) -> ast.stmt:
    return function.body[min(ast.get_docstring(function) is not None, len(function.body) - 1)]


def _first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])


def _last_line(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno
