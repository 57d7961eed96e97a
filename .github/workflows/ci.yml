name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - name: Prepare the runner
        run: |
          rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt
          rustup default 1.95.0
          # Ubuntu keeps user namespaces, which the sandbox needs, from programs that it has no profile for.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          # The builds need the room.
          sudo rm -rf /usr/local/lib/android /usr/share/dotnet
      - run: .ci/run
        env:
          CHROMIUM: /usr/bin/google-chrome
          GYOJI_SUDO: "yes"
          GYOJI_TOOLCHAIN: conda

  # The job above tests it on Linux. Tests that need Unix or Linux are marked with `cfg`, and left out.
  command:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    defaults:
      run:
        # On Windows this is Git's, which also gives the tests `sh` and `true`.
        shell: bash
    env:
      CARGO_INCREMENTAL: "0"
      CARGO_PROFILE_DEV_DEBUG: "false"
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: rustup toolchain install 1.95.0 --profile minimal --no-self-update && rustup default 1.95.0
      - run: npm ci --no-audit --no-fund
      - run: cargo test --locked --no-fail-fast --package gyoji --package gyoji-conformance

  # In the repository's settings, the source of Pages must be GitHub Actions.
  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      contents: read
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: mkdir _site && cp -r --parents index.html games.json pkg examples/logs examples/article _site
      - uses: actions/upload-pages-artifact@v3
      - id: deploy
        uses: actions/deploy-pages@v4
