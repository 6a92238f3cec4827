"""Many draws of classes and splits: what the model does, apart from one cohort's luck."""
