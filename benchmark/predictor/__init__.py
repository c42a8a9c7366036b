"""What benchmark/default_predictor.py compares."""
