"""What the rules need before any job runs: the config, the keys and the targets' files.

All of this runs on every call of Snakemake, so none of it imports NumPy.
"""
