"""From a cluster to its summary: a strategy plans, a writer writes, and the plan joins what it wrote."""
