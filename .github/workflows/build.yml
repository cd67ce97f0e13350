# This has not yet run.
name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt && rustup default 1.95
      - uses: Swatinem/rust-cache@v2
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        run: ./test
      - if: runner.os != 'Linux'
        run: python tools/package
      - if: runner.os != 'Linux'
        uses: actions/upload-artifact@v4
        with:
          name: hairpin-${{ runner.os }}
          path: target/dist/*
          if-no-files-found: error

  # A program needs the glibc that it was built with, or a newer one. Debian 11 has 2.31, from 2020.
  linux-archive:
    runs-on: ubuntu-latest
    container: rust:1.95-bullseye
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - run: python3 tools/package --newest-glibc 2.31
      - uses: actions/upload-artifact@v4
        with:
          name: hairpin-Linux
          path: target/dist/*
          if-no-files-found: error
