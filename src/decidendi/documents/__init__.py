"""A file becomes a Document: text with offsets."""
