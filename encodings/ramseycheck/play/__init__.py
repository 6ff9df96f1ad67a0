"""Playing against a strategy or the solver, in the terminal."""
