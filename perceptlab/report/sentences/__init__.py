"""What each experiment found, in plain words."""
