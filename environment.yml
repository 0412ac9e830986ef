# conda env create -f environment.yml && conda activate pensionati
name: pensionati
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - cloudpickle>=3
  - comm>=0.2
  - ipython>=8.12
  - ipywidgets>=8.1.5
  - jinja2>=3.1
  - joblib>=1.6
  - jupyterlab>=4.3
  - lazy-loader>=0.4
  - loky>=3.5
  - markupsafe>=2.1
  - matplotlib-base>=3.9
  - networkx>=3.3
  - numpy>=1.26
  - openpyxl>=3.1
  - pandas>=2.2
  - pillow>=10
  - platformdirs>=3
  - psutil>=6
  - scipy>=1.13
  - segno>=1.6
  - tomli>=2.4
  - tomli-w>=1.0
  - tornado>=6.5
  - tqdm>=4.66
  - traitlets>=5.9
  - widgetsnbextension>=4.0.13,<5
  - pip
  - pip:
      # The kit itself, and what its tests need.
      - -e .[test]
