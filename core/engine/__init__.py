"""Playing many trials: compiled kernels, the runner and proofs."""
