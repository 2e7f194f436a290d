# The compiler for `./dev sanitize` and `./dev fuzz`. The libraries are those of the project's environment.
name: casement-sanitizers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22.1.0
  - compiler-rt=22.1.0
  - llvm-tools=22.1.0 # names the frames of a report
