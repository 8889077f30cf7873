"""ECtHR documents become a labelled corpus."""
