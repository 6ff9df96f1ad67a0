"""The search for proofs by counting, and the comparison of an open claim with a script at single values."""
