"""CaDiCaL, CP-SAT and outside programs."""
