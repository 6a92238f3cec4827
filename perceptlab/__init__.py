"""Two published models of vision, from raw images to verdicts. Notebooks start at `api`."""

__version__ = "0.3.0"
