name: Tenure
on: [push, pull_request]
permissions:
  contents: read
env:
  # Where Tenure is built from. Raise TENURE_BUILD to build it anew.
  TENURE_REPOSITORY: @REPOSITORY@
  TENURE_BUILD: "@VERSION@-1"
jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - id: cache
        uses: actions/cache/restore@v4
        with:
          path: ~/.cargo/bin/tenure
          key: tenure-ubuntu-24.04-${{ env.TENURE_BUILD }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: |
          rustup update stable --no-self-update
          cargo install --locked --no-default-features --git "${TENURE_REPOSITORY:?set this variable to the address of Tenure}"
      # Saved now, since a job that fails on a finding would not save it at its end.
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: ~/.cargo/bin/tenure
          key: tenure-ubuntu-24.04-${{ env.TENURE_BUILD }}
      - env:
          PROJECT: @FOLDER@
        run: tenure check "$PROJECT" --format github
