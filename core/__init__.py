"""The puzzles, their simulators and their files. Internal, and free of Qt."""
