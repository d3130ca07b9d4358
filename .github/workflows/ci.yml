# Tests that need third-party hand histories, or a program that a runner lacks, are skipped here.
# .ci/run is the full check.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  installed:
    name: Installed without extras, ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.x"]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - run: python -m pip install --prefer-binary .
      - name: Use it in a folder with an awkward name
        run: |
          mkdir "$RUNNER_TEMP/mes mains é"
          cp -R tests/data/cases "$RUNNER_TEMP/mes mains é/hands"
          cd "$RUNNER_TEMP/mes mains é"
          tankfold review --example --html report.html
          grep -q 'class="grid' report.html
          tankfold import hands --db store.sqlite
          tankfold stats --db store.sqlite
          tankfold export --db store.sqlite --to phh --out hands.phhs
          tankfold read hands.phhs
          tankfold match shark simple --hands 1000

  tests:
    name: Tests, ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        # The tests need every extra, and 3.14 is the newest for which onnxruntime has wheels.
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: python run.py test -q -n auto --dist loadfile

  lint:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: python -m pip install -e ".[lint,test]"
      - run: ruff check .
      - run: ruff format --check .
      - run: mypy --strict src
      - run: lint-imports
