channels:
  - conda-forge
dependencies:
  - python=3.12.15
  - numpy=2.5.4
  - pandas=3.0.6
  - matplotlib-base=3.11.2
  - pillow=12.3.0
  - jinja2=3.1.6
  - pyyaml=6.0.3
  - pydantic=2.14.1
  - seaborn-base=0.13.2
  - scipy=1.18.1
  - markupsafe=3.0.4
