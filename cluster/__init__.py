"""`capuchin cluster`: the rounds of a test, as tasks of Ray. The engine does all else."""
