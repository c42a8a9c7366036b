"""From predictions to scores, intervals and paired comparisons."""
