"""Checking a claim: solving its obligations and replaying what the solver finds."""
