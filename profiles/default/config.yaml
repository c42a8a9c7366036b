# Snakemake looks here, beside the Snakefile, on every run. The machines are in workflow/profiles/.

# The default starts a solver for each choice, to free temporary files, of which we have none.
scheduler: greedy
# The default's rate. Snakemake wakes once a timespan for each job that has finished, which at
# 100/1s takes a fifth of a core in a long run.
max-jobs-per-timespan: 6000/1m
