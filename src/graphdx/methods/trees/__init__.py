"""Random forests and extra trees, grown on rank codes."""
