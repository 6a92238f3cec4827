"""Each participant's network as a prediction of their object scores."""
