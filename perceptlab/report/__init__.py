"""Pages, sentences and methods."""
