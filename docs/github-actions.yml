name: Capuchin
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
  security-events: write
jobs:
  explore:
    runs-on: ubuntu-24.04 # not an -arm runner
    steps:
      - uses: actions/checkout@v4
      - run: ./gradlew assembleRelease
      - uses: actions/cache@v4
        with:
          path: ~/.cache/capuchin
          key: capuchin-${{ hashFiles('tools/capuchin.deb') }}
      - name: Install Capuchin, and let bubblewrap make its sandbox
        run: |
          sudo apt-get update && sudo apt-get install --yes ./tools/capuchin.deb
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          capuchin setup
      - uses: actions/cache/restore@v4
        with:
          path: capuchin-out
          key: baseline-${{ github.sha }}
          restore-keys: baseline-
      - name: Explore
        env:
          APP_PASSWORD: ${{ secrets.APP_PASSWORD }}
        run: |
          if [ -f capuchin-out/report.json ]; then set -- --baseline capuchin-out; fi
          capuchin test app/build/outputs/apk/release/*.apk "$@" --config capuchin.toml \
            --mapping app/build/outputs/mapping/release/mapping.txt --sources app/src/main
      - if: ${{ !cancelled() && github.ref == 'refs/heads/main' }}
        uses: actions/cache/save@v4
        with:
          path: capuchin-out
          key: baseline-${{ github.sha }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: capuchin-report
          path: capuchin-out
      - if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: capuchin-out/findings.sarif
