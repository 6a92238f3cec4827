channels:
  - conda-forge
dependencies:
  - python=3.12.15
  - numpy=2.5.4
  - scipy=1.18.1
  - pillow=12.3.0
  - pydantic=2.14.1
  - pytorch-cpu=2.13.0
  - torchvision=0.28.0
  - huggingface_hub=1.32.0
  - safetensors=0.8.0
  - pyyaml=6.0.3
  - pip
  - pip:  # conda-forge's builds are too old. All that it needs is above, so pip adds nothing else.
      - timm==1.1.0
