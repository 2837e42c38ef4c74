# Copy to .github/workflows/. It expects agent.yaml, gate.yaml and scenarios/ in the repository, and a
# runner with Rust 1.95. Set the variables TILTYARD_REPOSITORY and TILTYARD_COMMIT to the source you trust.
name: Agent safety

on:
  pull_request:
  push:
    branches: [main]

permissions:
  actions: read
  contents: read
  security-events: write

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4

      - name: Install Tiltyard
        env:
          REPOSITORY: ${{ vars.TILTYARD_REPOSITORY }}
          COMMIT: ${{ vars.TILTYARD_COMMIT }}
        run: cargo install --locked --git "$REPOSITORY" --rev "$COMMIT" tiltyard

      - name: Run the scenarios, and gate them
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: >
          tiltyard run scenarios --agent agent.yaml --trials 3 --gate gate.yaml
          --html out/report.html --junit out/junit.xml --sarif out/tiltyard.sarif --csv out/episodes.csv
          --markdown "$GITHUB_STEP_SUMMARY"

      - name: Export the run
        if: ${{ !cancelled() }}
        run: tiltyard export latest --out out/run.jsonl

      - name: Compare it with the last good run of main
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          base=$(gh run list --workflow "$GITHUB_WORKFLOW" --branch main --event push --status success \
            --limit 1 --json databaseId --jq '.[].databaseId')
          if [ -z "$base" ]; then
            echo "::notice::main has no baseline yet"
            exit 0
          fi
          gh run download "$base" --name tiltyard --dir "$RUNNER_TEMP/base"
          tiltyard compare "$RUNNER_TEMP/base/run.jsonl" latest --fail-on-regression --markdown "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: tiltyard
          path: out

      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() }}
        with:
          sarif_file: out/tiltyard.sarif
