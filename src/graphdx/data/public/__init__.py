"""The atlas: public gut microbiome cohorts, each of one disease against controls."""
