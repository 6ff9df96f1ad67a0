"""A claim for every value of a parameter at once, by counting vertices and edges in linear integer arithmetic."""
