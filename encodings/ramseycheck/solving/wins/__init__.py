"""Searching for wins of P1's on the infinite board. docs/reference/infinite-wins.md describes the method."""

from ramseycheck.solving.wins.solve import solve_infinite

__all__ = ["solve_infinite"]
