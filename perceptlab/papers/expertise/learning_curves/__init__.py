"""Test accuracy after each epoch."""
