"""The parts that the `windows` and `hierarchical` recipes share."""
