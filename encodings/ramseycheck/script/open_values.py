"""What a script holds in place of numbers and targets when a parameter is left open.

The script runs once for all values, so these refuse whatever would let it treat one value unlike another.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.proofs.counting.growing import Growing, Linear


class Opaque:
    """It can be put into text, and no more."""

    def __init__(self, text: str, refusal: str) -> None:
        self._text, self._refusal = text, refusal

    def _refuse(self, *_: object) -> NoReturn:
        raise InputError(self._refusal)

    __bool__ = __index__ = __hash__ = __iter__ = __len__ = __getitem__ = _refuse
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __floordiv__ = __truediv__ = __mod__ = __pow__ = _refuse

    def __repr__(self) -> str:
        return self._text


def _comparison(self: OpenNumber, other: object) -> Any:
    # A count or a player's progress on the other side makes a condition of it.
    return NotImplemented if hasattr(other, "compares_with_open_numbers") else self._refuse()


def _arithmetic(operation: Callable[[Any, Any], Any]) -> Any:
    def apply(self: OpenNumber, other: object) -> Any:
        if not isinstance(other, int | OpenNumber):
            return NotImplemented
        try:
            return OpenNumber(operation(self.linear, opened(other)))
        except TypeError:
            self._refuse()

    return apply


class OpenNumber(Opaque):
    def __init__(self, linear: Linear) -> None:
        super().__init__(
            ", ".join([*(str(linear.at(linear.least + i)) for i in range(3)), "..."]),
            f"{linear.parameter} stands for every value at once, so Python cannot test it or loop up to it; "
            "add to it, multiply it by whole numbers, compare counts with it, and loop with play.repeat",
        )
        self.linear = linear

    __add__ = __radd__ = _arithmetic(lambda one, other: one + other)
    __mul__ = __rmul__ = _arithmetic(lambda one, other: one * other)
    __sub__ = _arithmetic(lambda one, other: one - other)
    __rsub__ = _arithmetic(lambda one, other: other - one)
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _comparison  # type: ignore[assignment]
    __hash__ = Opaque._refuse

    def __neg__(self) -> OpenNumber:
        return OpenNumber(-self.linear)


class OpenPattern(Hypergraph):
    """It hides the sample of edges that stands for a growing pattern."""

    pattern: Growing

    def __init__(self, pattern: Growing) -> None:
        vars(self).update(pattern=pattern, name=pattern.name)

    def _refuse(self) -> NoReturn:
        raise InputError("this graph grows with a parameter that is left open, so its edges cannot be listed")

    edges = roles = property(_refuse)

    @property
    def uniformity(self) -> int:
        return self.pattern.uniformity

    @property
    def size(self) -> Any:
        return OpenNumber(self.pattern.size)

    def lift(self, uniformity: int) -> OpenPattern:
        sample = self.pattern.lift(uniformity)
        return OpenPattern(Growing(sample.edges, sample.roles, sample.name, self.pattern.classes))


def opened(value: Any) -> Any:
    """What the tree holds for this number or pattern."""
    if isinstance(value, OpenNumber):
        return value.linear
    return value.pattern if isinstance(value, OpenPattern) else value
