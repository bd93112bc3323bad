# What the Python package and its tests need. `./run python` sets this up in build/.
name: blackjack
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.12
  # to build
  - pip
  - pybind11
  - scikit-build-core>=0.10
  # the extras, and the example's plot
  - numpy
  - gymnasium>=1.1
  - pandas
  - distributed
  - matplotlib-base
  # the tests and the type checker
  - pytest
  - mypy
  - pandas-stubs
