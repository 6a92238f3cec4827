"""Run `python -m benchmarks` from the root of a clone. It needs the extra `peers`."""
