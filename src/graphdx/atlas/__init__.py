"""The public cohorts as evidence and as a prior."""
