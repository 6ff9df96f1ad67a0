"""The Trivial Graph Format: vertices with their labels, a line with a lone #, and then the edges."""

from ramseycheck.formats.listing import AS_EDGES, Entry, Row, labelled, whole
from ramseycheck.formats.source import Source, unquoted


def tgf_entries(source: Source) -> list[Entry]:
    mark = max((number for number, text in source.raw_lines if text.strip() == "#"), default=0)
    above = [(*text.split(None, 1), "")[:2] for number, text in source.lines if number < mark]
    edges = [Row(tuple(text.split()[:2]), number) for number, text in source.lines if number > mark]
    labels = {name: unquoted(label) for name, label in above}
    if not edges or len(labels) < len(above) or not all(set(row.cells) <= labels.keys() for row in edges):
        return []
    if not source.read_as:
        words = [word for name, label in labels.items() for word in label.split() if word != name]
        if not labels.keys().isdisjoint(words):
            return []
        if words and (all(map(str.isdigit, words)) or not all(map(str.isdigit, labels))):
            message = "the rows above this # may be edges, or the vertices of a TGF file"
            raise source.error(message, mark, f"{AS_EDGES} or --read-as tgf")
    return [whole(source, lambda _: labelled("TGF", edges, labels))]
