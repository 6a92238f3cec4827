"""The papers' experiments, and our follow-ups."""
