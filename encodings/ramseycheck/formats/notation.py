"""LaTeX and the languages of algebra systems, put into plain brackets and dashes."""

import re

from ramseycheck.formats.source import Line, Source

# Mathematica copies its signs as names or as private characters, and may break the line beside them.
_SIGN = re.compile(
    r"\s{0,9}(?:\\\n)?(?:\\\[(?:UndirectedEdge|DirectedEdge|TwoWayRule|Rule)\]|<->|=>|\u2022[-\u2013\u2014]?\u2022"
    r"|[\uf3d4\uf3d5\uf120\uf522\u27f6\u27f7\u223c]|\\(?:sim|to|leftrightarrow)\b|(?<=\w) ?~(?= ?\w))\s{0,9}([^\s,]*,?)"
)
_CODE = [
    (r"\\u(?!00[0-9]|202[89]|d[89a-f])([0-9a-f]{4})", lambda found: chr(int(found[1], 16))),  # as JSON writes letters
    (r'(?m)^"(?=[^"\n]*[-(\[{])([^"\n]*)"$', r"\1"),  # a spreadsheet's single column
    (r"\(\*[^\n]{0,200}?\*\)|(?m:^(?:import|from \S+ import) [\w., *]+$|^\w+ = (?:nx\.)?Graph\(\)$)", ""),
    (r"\b(?:(?:Und|D)irectedEdge|edge|e[0-9]+)[\[(]([^()\[\]]+)[\])]\.?", r"{\1}"),
    (r"(?m)^ ?Edge (?=\w+ =>)|^ ?\[[0-9]+\] +(?=\S+--)|\[,[0-9]+\]|^ ?\[[0-9]+,\](?= \S)", ""),
    (r"\{@|@\}", lambda found: found[0].strip("@")),
    (r"(?m)(?<=[)\]]);? ?[:;] ?[A-Z]?$", ""),
]
_IS_LATEX = re.compile(r"\\(?:[{(]|\[(?![A-Z]\w+\])|begin|left|lbrace)|^\$.*\$")
_LATEX = [
    (r"\\([lr])brace", lambda found: "{" if found[1] == "l" else "}"),
    (r"\\begin\{(?:array|tabular)\}\{[^{}]*\}|\\(?:begin|end)\{[\w*]+\}|(?m:\\\\ ?$)", ""),
    (r"\\\\", ";"),
    (r"\\math(?:cal|bf|rm)\{(\w+)\}", r"\1"),
    (r"\\(?:left|right|[bB]igg?[lr]?|q?quad|hline|(?:top|mid|bottom)rule)\b|\\[,;:! ()\[\]]|[$&~]", " "),
    (r"\\(?=[{}])", ""),
    (r"\} *\\cup *\{", ", "),
]
_SETS = [
    (r"_\{(\w{1,20})\}", r"_\1"),
    (r"\bV(?:\(\w{1,9}\))? *:?= *[\[{][^\[\]{}\n]*[\]}]", ""),
    (r"\A[^\[\]{}]{0,500}?\bE(?:\([\w{},^]{1,20}\))? *:?= *(?=\s?[\[{(])", lambda found: _breaks(found) + "E = "),
    (r"(?i)\A(?:edges ?: ?(?=\w)|[\w ]{1,40}: (?=\w+-[\w-]+[ ,]+\w+-)|(?:edges|E) ?= ?(?=\w+ ?-))", ""),
]


def plain_lines(source: Source) -> list[Line]:
    """The source's lines, each with the number that it had."""
    text = "\n".join(text for _, text in source.lines)
    latex = _IS_LATEX.search(text[:10_000])
    for pattern, plain in [*_CODE, *(_LATEX if latex else []), ("  +", " "), *_SETS]:
        text = re.sub(pattern, plain, text)  # type: ignore[call-overload]
    text = _SIGN.sub(lambda found: f" <-> {found[1]}{_breaks(found)}", text)
    lines = [Line(line.number, new.strip(" ")) for line, new in zip(source.lines, text.split("\n"), strict=False)]
    for number, text in lines:
        if re.search(r"\\[lc]?dots|\u2026|(?<![\w.])\.\.\.(?![\w.])", text):
            raise source.error("the dots stand for edges that are left out; list every edge", number)
    return [line for line in lines if line.text.strip()]


def _breaks(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")
