version: "2"

run:
  timeout: 15m

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/jobledger/jobledger]

linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, misspell, nilnesserr, nolintlint, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
    rules:
      # Features register themselves as `var _ = add(…)`, which needs a result.
      - {linters: [unparam], text: 'result 0 \(struct\{\}\) is (always nil|never used)'}
  settings:
    misspell:
      ignore-rules: [cancelled, cancelling]
    # The layers of docs/architecture.md: each may import only those above it.
    depguard:
      rules:
        domain:
          files: ["**/domain/**", "!$test"]
          list-mode: strict
          allow: [cmp, errors, fmt, maps, regexp, slices, strconv, strings, time, unicode, unique, github.com/google/uuid]
        shared:
          files: ["${base-path}/internal/**", "!**/internal/assembly/**", "!**/internal/intake/**", "!**/*test/**", "!$test"]
          list-mode: lax
          allow: [github.com/jobledger/jobledger/domain, github.com/jobledger/jobledger/internal/]
          deny: &project [{pkg: github.com/jobledger/jobledger, desc: a layer imports only those above it}]
        no-assembly:
          files: ["!${base-path}/*.go", "!**/cmd/**", "!**/internal/assembly/**", "!**/*test/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/jobledger/jobledger/internal/assembly, desc: only the front door and the CLI assemble a node}]
        no-intake:
          files: ["${base-path}/internal/**", "${base-path}/processors/**", "!**/internal/assembly/**", "!**/*test/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/jobledger/jobledger/internal/intake, desc: a layer imports only those above it}]
        processors:
          files: ["${base-path}/processors/**", "!$test"]
          list-mode: lax
          allow: [github.com/jobledger/jobledger/domain, github.com/jobledger/jobledger/internal/, github.com/jobledger/jobledger/processors]
          deny: *project
        commands:
          files: ["${base-path}/commands/**", "${base-path}/internal/intake/**", "!$test"]
          list-mode: lax
          allow: [github.com/jobledger/jobledger/domain, github.com/jobledger/jobledger/internal/, github.com/jobledger/jobledger/processors]
          deny: *project
        engine:
          files: ["${base-path}/engine/**", "!$test"]
          list-mode: lax
          allow: [github.com/jobledger/jobledger/domain, github.com/jobledger/jobledger/internal/, github.com/jobledger/jobledger/processors,
            github.com/jobledger/jobledger/commands, github.com/jobledger/jobledger/engine]
          deny:
            - {pkg: github.com/jobledger/jobledger, desc: a layer imports only those above it}
            - {pkg: github.com/jackc/pgx, desc: the engine imports no driver}
        projections:
          files: ["${base-path}/projections/**", "!$test"]
          list-mode: lax
          deny:
            - &graphql {pkg: github.com/jobledger/jobledger/graphql, desc: a layer imports only those above it}
            - &infra {pkg: github.com/jobledger/jobledger/infra, desc: a layer imports only those above it}
            - &cmd {pkg: github.com/jobledger/jobledger/cmd, desc: a layer imports only those above it}
            - &root {pkg: github.com/jobledger/jobledger$, desc: a layer imports only those above it}
        graphql:
          files: ["${base-path}/graphql/**", "!$test"]
          list-mode: lax
          deny: [*infra, *cmd, *root]
        adapters:
          files: ["${base-path}/infra/*/*.go", "!**/*test/**", "!$test"]
          list-mode: lax
          deny: [*cmd, *root]
        front-door:
          files: ["${base-path}/*.go", "**/internal/assembly/**", "!$test"]
          list-mode: lax
          allow: [github.com/jobledger/jobledger/infra/postgres]
          deny: [*graphql, *infra, *cmd]
