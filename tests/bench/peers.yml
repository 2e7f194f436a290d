# The readers that `./dev bench load` compares with.
name: casement-peers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3
  - numpy=2
  - polars=1
  - pyarrow=25
  - python-duckdb=1
  - pandas
  - python-calamine
  - isa-l=2
  # These write the inputs.
  - readstat=1.1.9
  - xlsxwriter
