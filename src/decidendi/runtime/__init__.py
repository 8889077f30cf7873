"""A model folder becomes predictions."""
