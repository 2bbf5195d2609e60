# As github-gate.yml, and keeps the verdict in one comment on the pull request.
name: NPCs
on: pull_request

permissions:
  contents: read
  pull-requests: write

# An older job must not overwrite the comment of a newer one.
concurrency:
  group: genie-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Install genie from this repository's release named genie
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          mkdir "$RUNNER_TEMP/genie"
          cd "$RUNNER_TEMP/genie"
          gh release download genie --repo "$GITHUB_REPOSITORY" --pattern 'genie-*-linux-amd64.tar.gz' --pattern SHA256SUMS
          sha256sum --check --ignore-missing SHA256SUMS
          tar -xzf genie-*-linux-amd64.tar.gz --strip-components 1
          echo "$PWD" >> "$GITHUB_PATH"
      - name: Play
        run: genie play game --population game/population.json --episodes 4000 --out "$RUNNER_TEMP/played"
      - name: Compare with the baseline
        run: genie compare game/baseline.json "$RUNNER_TEMP/played" --markdown "$RUNNER_TEMP/gate.md"
      - name: Show the verdict in the job's summary
        if: ${{ !cancelled() }}
        run: |
          test -f "$RUNNER_TEMP/gate.md" || echo 'genie could not compare; see the log of the job.' > "$RUNNER_TEMP/gate.md"
          cat "$RUNNER_TEMP/gate.md" >> "$GITHUB_STEP_SUMMARY"
      - name: Comment on the pull request
        # The token of a fork's pull request, or of Dependabot's, cannot write.
        if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]' }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        # The report holds names from the pull request's files, so it goes by file and never into the script.
        run: |
          cd "$RUNNER_TEMP"
          { echo '<!-- genie compare -->'; cat gate.md; } > comment.md
          issues=repos/$GITHUB_REPOSITORY/issues
          gh api "$issues/$NUMBER/comments" --paginate \
            --jq '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- genie compare -->"))) | .id' > ours
          if [ -s ours ]; then
            gh api "$issues/comments/$(head -n 1 ours)" --method PATCH --field body=@comment.md --silent
          else
            gh api "$issues/$NUMBER/comments" --method POST --field body=@comment.md --silent
          fi
