"""What the networks are given: the data sets and the filters."""
