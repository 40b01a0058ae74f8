name: Nightly fuzzing

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache/restore@v4
        with:
          path: fuzz/corpus
          key: corpus-${{ github.run_id }}
          restore-keys: corpus-
      - run: fuzz/run 1200
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: fuzz/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings
          path: fuzz/artifacts
