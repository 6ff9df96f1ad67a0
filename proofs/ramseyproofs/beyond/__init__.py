"""Results beyond the two papers. They are checked only when named."""
