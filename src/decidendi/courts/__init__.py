"""All that is particular to a court: its sections, labels and article names."""
