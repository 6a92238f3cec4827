"""A lab's own study."""
