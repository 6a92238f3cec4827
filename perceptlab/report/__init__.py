"""The page, and the look that all figures share."""
