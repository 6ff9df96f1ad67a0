"""Searching for draws on infinite boards. docs/reference/draw-search.md describes the method."""
