"""The folder results/: which of its files are ours, whether they are current, and copying there."""
