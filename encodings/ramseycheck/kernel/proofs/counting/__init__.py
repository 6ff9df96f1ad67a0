"""Proofs by counting: an obligation as linear conditions on numbers of vertices and edges, and their refutation."""
