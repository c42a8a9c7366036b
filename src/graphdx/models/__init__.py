"""Every model behind one interface: a problem in, a predictor out."""
