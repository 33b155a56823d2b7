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
    container:
      image: rust:1.95-bookworm
      # Bubblewrap needs namespaces of its own.
      options: --privileged
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      # The throwaway Slurm starts only if the host's name resolves to loopback.
      - run: |
          hosts=$(cat /etc/hosts)
          printf '127.0.0.1 %s\n%s\n' "$(hostname)" "$hosts" >/etc/hosts
          git config --global --add safe.directory '*'
      - run: .ci/run

  release:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - if: runner.os == 'Linux'
        run: .ci/dist
      - if: runner.os != 'Linux'
        run: |
          cargo build --release --locked -p plyground -p plyground-viewer
          mkdir -p target/dist/plyground
          ending=$([ "$RUNNER_OS" = Windows ] && echo .exe || true)
          cp target/release/{plyground,plyground-viewer}"$ending" README.md LICENSE-* target/dist/plyground
          tar -czf "target/dist/plyground-$(rustc --print host-tuple).tar.gz" -C target/dist plyground
          pip install 'maturin>=1.16,<2'
          maturin build --release --out target/dist
      - uses: actions/upload-artifact@v7
        with:
          name: plyground-${{ matrix.os }}
          path: |
            target/dist/*.tar.gz
            target/dist/*.whl
      # After the upload, so that a test that fails on one system does not withhold its builds.
      - run: pip install target/dist/*.whl
      - run: python examples/python/hopper.py
      - run: cargo test --workspace --locked
