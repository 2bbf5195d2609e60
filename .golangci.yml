version: "2"
run:
  build-tags: [integration]
linters:
  default: standard
  enable: [errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usetesting]
  settings:
    misspell:
      locale: UK
      # Names in the standard library and in outside formats.
      ignore-rules: [color, center, canceled, gray, serialize, neighbor]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
