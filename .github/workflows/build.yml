name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    # The bundle must run on glibc 2.35, so it is built against it.
    container:
      image: ubuntu:22.04
      options: --init
    timeout-minutes: 60
    steps:
      - name: Install git, and what Python needs
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends \
            bzip2 ca-certificates git libexpat1 libreadline8 libsqlite3-0
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
        env:
          # An empty cache, as the Pythons in the runner's own need the runner's glibc.
          AGENT_TOOLSDIRECTORY: /opt/tools
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Check, package, self-test and test
        run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: puzzlelab-linux
          path: dist/puzzlelab?*.*
          if-no-files-found: error

  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - name: Keep line endings as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"

      - name: Install NSIS, and make room for the window
        if: runner.os == 'Windows'
        shell: powershell
        run: |
          choco install nsis --yes --no-progress
          Add-Content $env:GITHUB_PATH "${env:ProgramFiles(x86)}\NSIS"
          Set-DisplayResolution -Width 1920 -Height 1080 -Force

      - name: Package and self-test
        # On Windows this builds packaging/windows/installer.nsi, installs it and uninstalls it.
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

      - name: Test
        if: runner.os == 'Windows'
        run: python -X utf8 -m pytest
