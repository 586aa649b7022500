# Checks every push and pull request, and publishes the default branch to GitHub Pages.
# Before the first run, fill in ALGONOTES_GIT, and choose "GitHub Actions" under Settings > Pages > Source.
name: Notes

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  # The git URL that you installed algonotes from.
  ALGONOTES_GIT: ""

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # A note with no date takes it from the full history.
          persist-credentials: false

      - name: Find algonotes
        id: algonotes
        run: |
          if [ -z "$ALGONOTES_GIT" ]; then
            echo "::error file=.github/workflows/notes.yml::Set ALGONOTES_GIT to the git URL of algonotes."
            exit 1
          fi
          head=$(git ls-remote --exit-code "$ALGONOTES_GIT" HEAD)
          echo "commit=${head%%[[:space:]]*}" >> "$GITHUB_OUTPUT"
      - uses: actions/cache@v4
        id: binary
        with:
          path: ~/.cargo/bin/algonotes
          key: algonotes-${{ runner.os }}-${{ steps.algonotes.outputs.commit }}
      - name: Install algonotes
        if: steps.binary.outputs.cache-hit != 'true'
        working-directory: ${{ runner.temp }}
        env:
          COMMIT: ${{ steps.algonotes.outputs.commit }}
        run: cargo install --locked --git "$ALGONOTES_GIT" --rev "$COMMIT" algonotes

      - name: Remove any committed cache, which could fake verdicts
        run: rm -rf .algonotes
      - uses: actions/cache@v4
        with:
          path: .algonotes
          key: verdicts-${{ github.sha }}
          restore-keys: verdicts-

      - run: algonotes check --format github
      - run: algonotes build --output "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: check
    if: github.event_name != 'pull_request' && github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v4
        id: pages
