"""Positions and lines of play as x-boards: what to draw, where, and in which format."""
