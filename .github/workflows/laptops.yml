# Runs the tests on Windows and macOS. On a tag, it builds the Windows zip and attaches it to the release.
# actionlint accepts this file, but it has never run.
name: Laptops

on:
  push:
    branches: [main]
    tags: ["*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      UV_PYTHON: ${{ matrix.python }}
    steps:
      - name: Keep the files' own line ends
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - name: Install Workshop as a teacher would, with no compiler
        run: |
          uv sync --no-dev --no-build --no-install-project
          uv sync
      - run: uv run playwright install --no-shell chromium
      - if: runner.os == 'macOS'
        run: brew install pango
      # With CI set, a test fails where it would be skipped for want of Pango or of Debian's programs.
      - run: env -u CI uv run pytest

  wheels:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - run: uv run --no-project python .ci/check_wheels.py

  # It does not wait for the tests: the build runs the program itself, and a tag is a decision to release.
  zip:
    if: github.ref_type == 'tag'
    runs-on: windows-latest
    timeout-minutes: 30
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python windows/build.py
      - name: Attach the zip to the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.ref_name }}
        run: |
          gh release view "$TAG" >/dev/null 2>&1 || gh release create "$TAG" --verify-tag --generate-notes
          gh release upload "$TAG" dist/Workshop-windows.zip --clobber
