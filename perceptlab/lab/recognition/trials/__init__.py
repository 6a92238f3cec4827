"""A lab's own trials, given to the trained networks and set beside people's answers."""
