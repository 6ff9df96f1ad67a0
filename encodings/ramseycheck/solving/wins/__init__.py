"""Searching for wins of P1's on the infinite board. docs/reference/infinite-wins.md describes the method."""
