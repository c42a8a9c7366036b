"""Learning from the public studies of a disease, and borrowing that for a cohort."""
