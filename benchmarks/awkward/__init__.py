"""The inputs of `awkward_input`, and the ways by which they reach the library."""
