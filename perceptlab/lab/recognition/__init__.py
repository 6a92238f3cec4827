"""A recognition lab's study: its participants, its test conditions, and exports."""
