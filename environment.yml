# conda env create -f environment.yml, from the top of the checkout.
name: cowsbulls
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - click>=8.2
  - defusedxml>=0.7
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.9
  - numba>=0.61
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2
  - platformdirs>=4
  - psutil>=5.9
  - tqdm>=4.66
  - voila>=0.5.11,<0.6
  # The cluster extra and the tests
  - distributed>=2024.8
  - beautifulsoup4
  - hypothesis
  - nbval
  - pytest
  - pytest-xdist
  - pip
  - pip:
      - --editable .[test]
