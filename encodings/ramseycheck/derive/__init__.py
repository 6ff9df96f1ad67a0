"""What follows from a target alone: its distraction lemmas, and where they apply."""
