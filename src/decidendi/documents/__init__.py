"""A file becomes a Document: text with offsets."""

from decidendi.documents.columns import Columns
from decidendi.documents.document import Document
from decidendi.documents.reading import read, read_bytes, read_inputs

__all__ = ["Columns", "Document", "read", "read_bytes", "read_inputs"]
