# The official Deep Forest, whose last release needs these versions.
channels:
  - conda-forge
dependencies:
  - python=3.9
  - pip=25.2
  - pip:
      - deep-forest==0.1.7
      - joblib==1.5.2
      - numpy==1.23.5
      - scikit-learn==1.5.2
      - scipy==1.13.1
      - threadpoolctl==3.6.0
