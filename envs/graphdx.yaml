# Every rule but Deep Forest's own. graphdx itself comes from beside the Snakemake that runs it.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - beautifulsoup4=4.15.0
  - biom-format=2.1.17
  - h5py=3.16.0
  - highspy=1.15.1
  - jinja2=3.1.6
  - jsonschema=4.26.0
  - llvmlite=0.50.0
  - matplotlib-base=3.11.2
  - numba=0.68.0
  - numpy=2.4.6
  - pandas=3.0.6
  - pooch=1.9.0
  - py-xgboost=3.2.0
  - pytorch=2.13.0
  - pytorch_geometric=2.7.0
  - pyyaml=6.0.3
  - rdata=1.1.0
  - scikit-learn=1.9.1
  - scipy=1.17.1
  - threadpoolctl=3.7.0
  - pip=26.2.1
  - pip:
      - dgl==1.1.3; platform_machine != 'aarch64'
      - python-calamine==0.12.0
