"""`./run package`: installers that carry their own Python, for a lecturer to hand to a class."""
