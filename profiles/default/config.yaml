# Snakemake looks here, beside the Snakefile, on every run. The machines are in workflow/profiles/.

# The default starts a solver for each choice, to free temporary files, of which we have none.
scheduler: greedy
