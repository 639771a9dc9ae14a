# Tests every change. On a tag vVERSION, publishes the images, the chart and the plugin. See docs/internals/releases.md.
name: CI

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: "17"}
      - uses: mamba-org/setup-micromamba@v2
        with: {init-shell: none}
      - name: Lint, unit tests and the lab suites
        run: sudo env "PATH=$PATH" "JAVA_HOME=$JAVA_HOME" .ci/run
      - name: The GitOps suite
        run: sudo env "PATH=$PATH" "JAVA_HOME=$JAVA_HOME" e2e/test gitops

  publish:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/checkout@v5
        with: {persist-credentials: false}
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: "17"}
      - uses: azure/setup-helm@v4
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - name: Name the registry, in lower case as image names must be
        run: echo "REGISTRY=ghcr.io/${GITHUB_REPOSITORY,,}" >>"$GITHUB_ENV"
      - name: Package the chart and the plugin
        run: |
          .github/package-chart "$GITHUB_REF_NAME" "$REGISTRY" "$RUNNER_TEMP/release"
          mvn -B -Dquick -DskipTests -pl operator/cli -am package
          cp operator/cli/target/kubectl-hugepg.tar.gz "$RUNNER_TEMP/release"
          cd "$RUNNER_TEMP/release"
          sha256sum -- *.tgz *.tar.gz >SHA256SUMS
      - name: Log in
        env:
          TOKEN: ${{ github.token }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
          helm registry login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
      - name: Push the images and the chart
        run: |
          operator/images/publish "$REGISTRY"
          helm push "$RUNNER_TEMP"/release/hugepg-*.tgz "oci://$REGISTRY/charts"
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes "$RUNNER_TEMP"/release/*
