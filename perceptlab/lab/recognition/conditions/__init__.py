"""Trained networks under changed test images."""
