"""The European Court of Human Rights."""
