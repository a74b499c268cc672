"""Finding a hat game's best table: `annealing` looks for good ones, while `program` proves what none can beat."""
