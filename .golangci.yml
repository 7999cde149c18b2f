version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, misspell, nilerr, rowserrcheck, sqlclosecheck, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt, goimports, golines]
  settings:
    golines:
      max-len: 120
      tab-len: 4
      # Lining up struct tags would only make their long lines longer.
      reformat-tags: false
  exclusions:
    # Bots' sources: tests, lessons and stack traces name their lines.
    paths: [node_modules, testdata, ^sdk/go/, ^sdk/starters/files/, ^bots/samples/]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
