name: Tests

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
  tests:
    name: ${{ matrix.system }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
        include:
          # Numba has no wheels for an Intel Mac with a later Python.
          - system: macos-15-intel
            python: "3.13"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - name: Install a software GPU
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends libvulkan1 mesa-vulkan-drivers
      - name: Install cardlab, with nothing to compile
        run: python -m pip install --only-binary ":all:" --editable ".[dev]"
      # With CI set, a test fails if a program that it needs is missing. Only Linux has Chromium.
      - name: Test
        shell: bash
        run: |
          [ "$RUNNER_OS" = Linux ] || unset CI
          python -m pytest -n auto --maxprocesses 4 --dist loadfile
