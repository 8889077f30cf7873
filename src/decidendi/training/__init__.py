"""A corpus becomes a model folder. The only package that needs torch."""
