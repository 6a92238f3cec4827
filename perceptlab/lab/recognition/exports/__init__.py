"""Trained networks, opened up for users' own analyses."""
