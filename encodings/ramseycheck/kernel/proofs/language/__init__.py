"""The tree that a script builds, and its interpreter."""
