"""Finding a hat game's best table: `annealing` looks for good ones, while `program` proves what none can beat."""

SECONDS = 20  # For a search, unless the user says otherwise.
