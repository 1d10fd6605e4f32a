# Tests and builds on three systems. It has been linted with actionlint, and has never been run.
name: Test and build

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
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Every check
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb xdotool x11-xkb-utils xkb-data libx11-6 libxext6
          bash .ci/run
      - name: The tests that need no X server
        if: runner.os != 'Linux'
        run: python tools/run.py test -q -n auto --ignore=tests/test_window.py

  build:
    strategy:
      fail-fast: false
      matrix:
        # An old Linux, since a build needs at least the glibc that it was made on.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python tools/run.py build
      - name: Pack it, as an artifact would lose its links and permissions
        if: runner.os != 'Windows'
        run: tar -C dist -czf dist/Tallowdeep.tar.gz Tallowdeep
      - uses: actions/upload-artifact@v5
        with:
          name: Tallowdeep-${{ runner.os }}-${{ runner.arch }}
          path: ${{ runner.os == 'Windows' && 'dist/Tallowdeep' || 'dist/Tallowdeep.tar.gz' }}
          if-no-files-found: error
