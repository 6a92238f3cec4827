channels:
  - conda-forge
dependencies:
  - python=3.12.15
  - numpy=2.5.4
  - scipy=1.18.1
  - pandas=3.0.6
  - pydantic=2.14.1
  - statsmodels=0.15.0
