"""The part of the draw search that numba compiles. Python calls it through `entries` alone."""
