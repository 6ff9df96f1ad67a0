"""The table of stored forms leaves nothing out, and has room to grow."""

from dataclasses import dataclass, fields
from typing import get_args, get_type_hints

import pytest

from ramseycheck.kernel.bundle.data import StoredForm, member
from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.nodes import FORMS
from ramseycheck.storage.data import node_data


def test_every_field_of_every_node_is_stored():
    assert {*get_args(f.Summand), *get_args(tree.Step)} <= FORMS.keys()
    assert len({form.kind for form in FORMS.values()}) == len(FORMS)
    for node, form in FORMS.items():
        assert sorted(form.required + form.optional) == sorted(field.name for field in fields(node))


@dataclass(frozen=True)
class Renamed:
    second: int
    first: str
    added: int | None = None
    added_later: bool = False


@pytest.fixture
def _grown(monkeypatch):
    monkeypatch.setitem(FORMS, Renamed, StoredForm("Old", ("first", "second"), ("added", "added_later")))


@pytest.mark.usefixtures("_grown")
@pytest.mark.parametrize(
    ("node", "stored"),
    [
        (Renamed(1, "a"), ["Old", "a", 1]),
        (Renamed(1, "a", 0), ["Old", "a", 1, 0]),
        (Renamed(1, "a", None, True), ["Old", "a", 1, None, True]),
    ],
)
def test_the_form_follows_neither_the_class_name_nor_the_field_order(node, stored):
    assert node_data(node) == stored
    assert member({"node": stored}, "node", Renamed, {Renamed: (FORMS[Renamed], get_type_hints(Renamed))}) == node


@pytest.mark.usefixtures("_grown")
@pytest.mark.parametrize("stored", [["Old", "a"], ["Old", "a", 1, 0, True, 0], ["Renamed", "a", 1], ["Old", 1, "a"]])
def test_another_form_is_rejected(stored):
    with pytest.raises(Rejected, match="malformed"):
        member({"node": stored}, "node", Renamed, {Renamed: (FORMS[Renamed], get_type_hints(Renamed))})
