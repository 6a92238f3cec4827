"""The schema of the config, and resolving a user's settings against it."""
