"""What every layer needs: errors, limits, random streams, digests and compiled kernels."""
