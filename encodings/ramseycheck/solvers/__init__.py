"""Solvers, and the child processes that run them."""
