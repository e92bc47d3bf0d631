name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Check, package, self-test and test
        if: runner.os == 'Linux'
        # As root, so that ./dev may install the system libraries.
        run: sudo env "PATH=$PATH" "LD_LIBRARY_PATH=$LD_LIBRARY_PATH" .ci/run

      - name: Package and self-test
        if: runner.os != 'Linux'
        run: |
          python -m pip install uv
          python -m pip install --require-hashes -r requirements.lock
          python -m pip install --no-deps --no-build-isolation -e .
          python packaging/build.py

      - uses: actions/upload-artifact@v4
        with:
          name: puzzlelab-${{ matrix.os }}
          path: dist/puzzlelab?*.*
          if-no-files-found: error
