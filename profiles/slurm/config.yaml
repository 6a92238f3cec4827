# snakemake --profile profiles/slurm. "Run on a cluster" in docs/running.md says how to adapt it.
executor: slurm
jobs: 100
local-cores: 2
retries: 2  # Each retry doubles a job's memory and time.
latency-wait: 60
show-failed-logs: true
# Name these if your cluster has no defaults for you:
# default-resources:
#   slurm_account: my_lab
#   slurm_partition: short
