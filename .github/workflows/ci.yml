name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      # So that scripts/check-install may hide the checkout behind a mount.
      options: --cap-add SYS_ADMIN --security-opt apparmor=unconfined
    timeout-minutes: 120
    steps:
      # FetchContent needs a repository, and without git the checkout is only files.
      - run: |
          apt-get update
          apt-get install -y --no-install-recommends git ca-certificates
          git config --global --add safe.directory '*'
      - uses: actions/checkout@v4
      - run: .ci/run

  gate:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 45
    steps:
      - run: |
          apt-get update
          apt-get install -y --no-install-recommends git ca-certificates
          git config --global --add safe.directory '*'
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      # HEAD is the pull request merged into its target, so its first parent is that target.
      - run: scripts/gate HEAD~1 --accept .ci/accepted.txt --markdown "$GITHUB_STEP_SUMMARY"
