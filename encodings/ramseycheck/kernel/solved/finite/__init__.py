"""Checking the strategies of a game on a finite board."""
