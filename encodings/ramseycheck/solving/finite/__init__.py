"""Solving a game on a finite board exactly."""
