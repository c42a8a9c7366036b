# Scores, figures, tables and report from the stored predictions. No other rule can run.
cores: all
rerun-incomplete: true
forcerun: [score]
allowed-rules:
  - score
  - confounders
  - gcda_weights
  - panel
  - comparison
  - sage_exhibits
  - gcda_exhibits
  - leak_audit
  - claims
  - cohort_exhibits
  - compare_studies
  - draw_studies
  - draw_public
  - html_report
  - all
