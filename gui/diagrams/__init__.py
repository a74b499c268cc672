"""Charts that have no axes, painted on a canvas: the team grid, and every deal counted."""
