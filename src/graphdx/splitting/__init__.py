"""Protocols and the splits that all models share."""
