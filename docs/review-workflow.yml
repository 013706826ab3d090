# Posts Snowtag's review as one comment on each pull request. See review.md.
name: Snowtag review

on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  review:
    # A fork's pull request gets no secrets.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # The base, and the commits that production runs.
          persist-credentials: false
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - name: Install Snowtag
        env:
          ARCHIVE: ${{ vars.SNOWTAG_ARCHIVE_URL }}
        run: |
          cd "$RUNNER_TEMP"
          curl --fail --location --silent --show-error --output snowtag.zip "$ARCHIVE"
          unzip -q snowtag.zip
          echo "$PWD"/snowtag-*/bin >> "$GITHUB_PATH"
      - name: Review
        env:
          SNOWTAG_URL: ${{ secrets.SNOWTAG_URL }}
        run: |
          snowtag review --base "origin/$GITHUB_BASE_REF" --source . --check \
            --output markdown > "$RUNNER_TEMP/review.md"
      - name: Comment
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          body="$RUNNER_TEMP/review.md"
          [ -s "$body" ] || exit 0
          issues="repos/$GITHUB_REPOSITORY/issues"
          ours='.user.login == "github-actions[bot]" and (.body | startswith("### snowtag review"))'
          id=$(gh api --paginate "$issues/$NUMBER/comments" --jq ".[] | select($ours) | .id" | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "$issues/comments/$id" --field "body=@$body"
          else
            gh api --silent "$issues/$NUMBER/comments" --field "body=@$body"
          fi
