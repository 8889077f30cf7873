"""A file becomes a Document: text with offsets."""

from decidendi.documents.document import Document
from decidendi.documents.reading import read, read_bytes, read_inputs

__all__ = ["Document", "read", "read_bytes", "read_inputs"]
