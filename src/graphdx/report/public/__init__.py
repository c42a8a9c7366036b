"""What the public studies say of a cohort: findings, figures and methods."""
