name: Release

# A tag such as v0.2.0 makes a release. Run by hand, this builds and tries the files, and publishes nothing.
on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # pyproject.toml has the settings of cibuildwheel, which builds for Linux in a manylinux container.
  wheel:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, system: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, system: linux-arm64 }
          - { runner: macos-15-intel, system: macos-x86_64 }
          - { runner: macos-15, system: macos-arm64 }
          - { runner: windows-2025, system: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - if: runner.os != 'Linux'
        run: rustup toolchain install 1.95.0 --profile minimal --no-self-update && rustup default 1.95.0
      - name: Build the wheel
        run: pip install 'cibuildwheel==4.*' && cibuildwheel --output-dir dist
      - name: Install it with no Rust, and play, verify and publish
        run: python python/packaging/try_wheel.py dist/*.whl
      - name: Make an archive of its command
        run: python python/packaging/archive.py dist/*.whl gyoji-${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist

  sources:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - run: rustup toolchain install 1.95.0 --profile minimal --no-self-update && rustup default 1.95.0
      - name: Make the source distribution, and try a wheel that is built from it alone
        run: |
          pip install build && python -m build --outdir dist
          python python/packaging/try_wheel.py dist/*.whl
          rm dist/*.whl
      - name: Pack the npm package, and try it
        run: |
          npx --yes --package "./dist/$(npm pack --silent --pack-destination dist ./pkg)" gyoji verify examples/logs/bots.jsonl
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: ls "dist/gyoji-${GITHUB_REF_NAME#v}".{tar.gz,tgz}
      - uses: actions/upload-artifact@v4
        with:
          name: sources
          path: dist

  release:
    if: github.event_name == 'push'
    needs: [wheel, sources]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum gyoji-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes gyoji-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
