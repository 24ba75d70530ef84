# From the top of the checkout:
#   conda env create -f environment.yml
#   conda activate workbook
#   coursekit start      (or, for the tests: pytest -n auto)
name: workbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  - pip:
      - -r requirements/test.txt
      - -e .
