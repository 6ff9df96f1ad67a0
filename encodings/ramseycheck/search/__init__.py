"""Solving games by search. Nothing here is trusted: certificates are checked in `certify`."""
