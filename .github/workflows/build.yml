name: build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      # The throwaway Slurm starts only if the host's name resolves to loopback.
      - run: |
          hosts=$(cat /etc/hosts)
          printf '127.0.0.1 %s\n%s\n' "$(hostname)" "$hosts" >/etc/hosts
          git config --global --add safe.directory '*'
      - run: .ci/run

  binaries:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo test --workspace --locked
      - run: cargo build --workspace --release --locked
      - name: Pack
        run: |
          mkdir plyground
          ending=$([ "$RUNNER_OS" = Windows ] && echo .exe || true)
          cp "target/release/plyground$ending" "target/release/plyground-viewer$ending" README.md LICENSE-* plyground
          tar -czf "plyground-$RUNNER_OS.tar.gz" plyground
      - uses: actions/upload-artifact@v4
        with:
          name: plyground-${{ runner.os }}
          path: plyground-*.tar.gz

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: "1.95"
          manylinux: "2_28"
          args: --release --out wheels
      - run: pip install wheels/*.whl
      - run: python examples/python/hopper.py
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: wheels/*.whl
