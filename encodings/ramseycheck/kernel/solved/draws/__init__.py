"""Checking a draw on infinite boards."""
