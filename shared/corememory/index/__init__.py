"""The rows that the fold derives from each memory, and the keys by which they are found."""
