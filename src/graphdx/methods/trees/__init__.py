"""Random forests and extra trees, grown on rank codes."""

LEAF = -1  # in place of a node's feature and children
