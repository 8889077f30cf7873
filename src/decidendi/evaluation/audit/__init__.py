"""Looks in a labelled corpus for whatever would let a model score well for the wrong reason."""
