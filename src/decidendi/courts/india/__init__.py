"""The Supreme Court of India."""
