"""The words that a proof script is written in."""
