# conda env create -f environment.yml, from the top of the checkout.
name: cowsbulls
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18,<0.12
  - click>=8.2
  - defusedxml>=0.7
  - ipykernel>=6.29,<8
  - ipython>=8
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyter_client>=8
  - jupyter_server>=2.15,<2.22
  - jupyterlab>=4.2
  - llvmlite>=0.44
  - matplotlib-base>=3.9
  - msgspec>=0.19
  - nbclient>=0.8
  - nbformat>=5.10.4
  - numba>=0.61,<0.69
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2.2
  - platformdirs>=4
  - psutil>=5.9
  - regex>=2024.7.24
  - segno>=1.6
  - tornado>=6.4
  - tqdm>=4.66
  - traitlets>=5.14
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
      - chardet>=7.8,<8  # newer than conda-forge's
      - --editable .[test]
