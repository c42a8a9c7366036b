"""A cohort beside the public studies of its disease: `--disease`."""
