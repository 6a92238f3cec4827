"""What the compiled kernels share: vectors, random numbers and the cache."""
