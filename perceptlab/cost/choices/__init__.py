"""The choices of the user's own animals."""
