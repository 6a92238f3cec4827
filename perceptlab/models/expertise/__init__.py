"""The model of Wang, Gauthier & Cottrell (2014)."""
