"""The basic-level control: the same subjects learn only "a car", never which car."""
