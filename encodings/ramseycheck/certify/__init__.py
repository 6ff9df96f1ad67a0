"""Certificates and their checkers. Nothing here imports a solver or runs a script."""
