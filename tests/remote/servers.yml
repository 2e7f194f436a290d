# The servers that `./dev test-remote` starts on loopback.
name: casement-servers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - minio-server=2025.01.20.14.49.07
  - postgresql=18
  - trino-server=434
  - nodejs=22 # runs Azurite
  - openssl=3
  - python=3.12
