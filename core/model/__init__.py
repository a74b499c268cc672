"""The words that everything uses: puzzle, strategy, trial, settings, randomness."""
