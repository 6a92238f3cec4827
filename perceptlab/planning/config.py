"""The documented way for a parent workflow to find our Snakefile."""

from perceptlab.base.paths import WORKFLOW

__all__ = ["WORKFLOW"]
