channels:
  - conda-forge
dependencies:
  - python=3.12.15
  - numpy=2.5.4
  - pillow=12.3.0
  - scikit-image=0.26.0
  - python-calamine=0.6.1
  - beautifulsoup4=4.15.0
  - imagecodecs=2026.8.16
  - pandas=3.0.6
  - scipy=1.18.1
  - tifffile=2026.9.20
  - pydantic=2.14.1
  - pooch=1.9.0
  - requests=2.34.2
  - pip
  - pip:  # conda-forge has no build of these that fits the rest.
      - pillow-heif==1.9.0
      - pyreadstat==1.3.9
