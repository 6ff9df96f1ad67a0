"""Writing files and bundles."""
