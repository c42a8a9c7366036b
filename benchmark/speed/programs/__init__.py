"""Whole programs that commands.py times. Each reads table.tsv and samples.tsv, takes the cases'
label as its last argument, and writes out/scores.tsv."""
