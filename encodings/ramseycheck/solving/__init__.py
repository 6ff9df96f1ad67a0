"""Solving games by search. Nothing here is trusted: the kernel checks the certificates."""
