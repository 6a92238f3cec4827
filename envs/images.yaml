channels:
  - conda-forge
dependencies:
  - python=3.12.15
  - numpy=2.5.4
  - pillow=12.3.0
  - scikit-image=0.26.0
  - python-calamine=0.6.1
  - charset-normalizer=3.5.2
  - pydantic=2.14.1
