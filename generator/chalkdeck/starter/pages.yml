# Checks the slides, and publishes them without notes, solutions or drafts.
# Once: under Settings > Pages, set the source to "GitHub Actions".
name: Publish slides

on:
  push:
    branches: [main, master]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

env:
  # Where pip finds chalkdeck: git+https://HOST/OWNER/REPOSITORY@REVISION, or a wheel's URL.
  # chalkdeck is not on PyPI, and a package of that name there may be anyone's.
  CHALKDECK_SOURCE: ${{ vars.CHALKDECK_SOURCE || '' }}

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.15"
      - name: Install chalkdeck
        run: |
          case "$CHALKDECK_SOURCE" in
            *://*) python -m pip install "chalkdeck[browser] @ $CHALKDECK_SOURCE" ;;
            *)
              echo "::error::Set the repository variable CHALKDECK_SOURCE to chalkdeck's URL," \
                "under Settings > Secrets and variables > Actions > Variables."
              exit 1
              ;;
          esac
      - name: Install what the figures import
        if: hashFiles('requirements.txt') != ''
        run: python -m pip install -r requirements.txt
      - run: chalkdeck check
      - run: chalkdeck export site -o public
      - uses: actions/upload-pages-artifact@v3
        with:
          path: public

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
