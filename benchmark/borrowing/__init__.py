"""The measurements of docs/public-studies.md."""
