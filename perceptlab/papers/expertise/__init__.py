"""The experiments of Wang, Gauthier & Cottrell (2014), and our follow-ups."""
