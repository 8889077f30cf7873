"""The parts of the `scan` recipe."""
