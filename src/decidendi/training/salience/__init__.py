"""A model learns what lawyers dwell on. It owes nothing to the recipe."""

from decidendi.training.salience.adding import Learnt, add_salience, learn_salience

__all__ = ["Learnt", "add_salience", "learn_salience"]
