# Makes a draft release from a tag such as v1.2.3. See "Releasing" in docs/contributing.md.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        debian: [12, 13]
    runs-on: ubuntu-latest
    container: debian:${{ matrix.debian }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: packaging/release "$GITHUB_REF_NAME" release
      - uses: actions/upload-artifact@v4
        with:
          name: debian-${{ matrix.debian }}
          path: release
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          cat debian-*/SHA256SUMS > SHA256SUMS
          mv debian-*/proofdeck[-_]* .
          sha256sum --check SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file debian-12/CHANGES.md \
            SHA256SUMS proofdeck[-_]*
