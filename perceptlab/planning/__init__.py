"""What the rules need before any job runs: the keys, the cases and the targets' files.

All of this runs on every call of Snakemake, so none of it imports NumPy.
"""
