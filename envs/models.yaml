channels:
  - conda-forge
dependencies:
  - python=3.12.15
  - numpy=2.5.4
  - numba=0.68.0
  - platformdirs=4.13.0
  - pydantic=2.14.1
  - pandas=3.0.6
  - scipy=1.18.1
  - scikit-learn=1.9.1
  - h5py=3.16.0
