"""Cohorts: the type, the catalogue, public datasets and simulations."""
