name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
    steps:
      - uses: actions/checkout@v4
      # The last version builds. The agent's tests also run their jobs on the others.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: |
            8
            11
            ${{ matrix.java }}
          cache: maven
      # The runner has a Chromium, whose sandbox needs this on Ubuntu.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run "-Dtest.jdks=$JAVA_HOME_8_X64,$JAVA_HOME_11_X64"
      - if: matrix.java == 17
        run: mvn --batch-mode --no-transfer-progress -Dquick -Prelease -pl release -am
