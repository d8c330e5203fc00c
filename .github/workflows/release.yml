# Pushing a tag such as v0.1.0 builds the program for each system, and drafts a release with the archives.
name: Release
on:
  push:
    tags: ["v*"]
jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: windows-latest, name: windows-x86_64, program: tenure.exe }
          - { runner: macos-latest, name: macos-arm64, program: tenure }
          - { runner: ubuntu-22.04, name: linux-x86_64, program: tenure }
    runs-on: ${{ matrix.runner }}
    env:
      # LuaJIT's build asks for it on macOS.
      MACOSX_DEPLOYMENT_TARGET: "11.0"
      TENURE_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
      FOLDER: tenure-${{ github.ref_name }}-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      # Not under bash, whose link.exe would hide Visual Studio's.
      - run: cargo test --locked --no-default-features
      - run: cargo build --locked --release
      - shell: bash
        run: |
          mkdir "$FOLDER"
          cp -r "target/release/${{ matrix.program }}" README.md LICENSE-* docs screenshots sample_scripts "$FOLDER"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$FOLDER.zip" "$FOLDER"; else tar czf "$FOLDER.tar.gz" "$FOLDER"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            tenure-*.zip
            tenure-*.tar.gz
  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" tenure-* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
