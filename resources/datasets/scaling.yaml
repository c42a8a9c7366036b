# Simulated cohorts for config/scaling.yaml: IBD's size, and ten times its samples or features.
ibd_sized:
  title: IBD's size, simulated
  reader: &simulated data.simulate:simulate_microbiome
  options: {subjects: 1087, features: 1025, biomarkers: 20, effect: 0.5}
  repeated_subjects: true

tenfold_samples:
  title: Ten times IBD's samples, simulated
  reader: *simulated
  options: {subjects: 10872, features: 1025, biomarkers: 20, effect: 0.5}
  repeated_subjects: true

tenfold_features:
  title: Ten times IBD's features, simulated
  reader: *simulated
  options: {subjects: 1087, features: 10250, biomarkers: 20, effect: 0.5}
  repeated_subjects: true
