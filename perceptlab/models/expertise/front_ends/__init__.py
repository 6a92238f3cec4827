"""What turns pictures into features, ahead of the PCA."""
