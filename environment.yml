# Everything that builds, tests and lints Casement. `./dev` creates it outside the checkout.
name: casement
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Libraries
  - qt6-main=6.12.0
  - libgl-devel=1.7
  - libarrow=25.0.0
  - libarrow-compute=25.0.0
  - libparquet=25.0.0
  - quazip=1.7.2
  - isa-l=2.32.1
  - zlib=1.3
  - libarchive=3.8.9
  - libhwy=1.4.0
  - fast_float=8.1.0
  - simdutf=8.2.0
  - uchardet=0.0.8
  - readstat=1.1.9
  - expat=2
  # Tools
  - cxx-compiler=2.0.0
  - cmake=4
  - ninja=1
  - ccache=4
  - pkg-config=0.29
  - clang-tools=22.1.0
  - clang-22=22.1.0 # the headers that clang-tidy needs
  - ruff=0
