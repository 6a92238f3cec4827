"""The user's own pictures, from cheapest to dearest."""
