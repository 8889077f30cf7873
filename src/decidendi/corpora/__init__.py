"""Labelled collections: loaders and splits."""
