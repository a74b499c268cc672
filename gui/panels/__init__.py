"""The parts of a tab, from left to right: set up, watch and measure."""
