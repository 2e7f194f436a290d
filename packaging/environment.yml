# What checks the packaging's Python.
name: casement-packaging
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - mypy=1
