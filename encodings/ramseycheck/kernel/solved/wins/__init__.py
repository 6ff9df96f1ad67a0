"""Checking a win on infinite boards."""
