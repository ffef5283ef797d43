"""`run --launcher slurm`: stages as jobs that wait for each other."""
