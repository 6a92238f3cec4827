channels:
  - conda-forge
dependencies:
  - python=3.12.15
  - numpy=2.5.4
  - scipy=1.18.1
  - pillow=12.3.0
  - pydantic=2.14.1
  - pytorch-cpu=2.13.0
  - timm=1.0.27
