"""Jobs that start as forks of one process, which has imported their libraries already."""
