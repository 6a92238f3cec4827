"""Data sets: pictures or features with their classes, read from a source or generated."""
