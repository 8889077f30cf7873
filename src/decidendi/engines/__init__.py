"""Many documents are answered in batches: in this process, on every core, or on Ray."""
