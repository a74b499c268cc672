"""An experiment, and what is made of its trials: results, sweeps and charts."""
