channels:
  - conda-forge
dependencies:
  - python=3.12.15
  - pooch=1.9.0
  - pydantic=2.14.1
