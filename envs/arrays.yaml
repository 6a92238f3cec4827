channels:
  - conda-forge
dependencies:
  - python=3.12.15
  - numpy=2.5.4
  - pydantic=2.14.1
