# Snakemake reads this by itself. It sets no `cores`, since that would also cap cluster jobs.
scheduler: greedy
rerun-incomplete: true
