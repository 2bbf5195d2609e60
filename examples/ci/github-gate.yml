# Fails a pull request whose NPCs no longer play as game/baseline.json says.
name: NPCs
on: pull_request

permissions:
  contents: read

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
