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
  settings:
    misspell:
      ignore-rules: [cancelled, cancelling]
    # The layers of docs/architecture.md, from the top. Each imports only itself and those above it.
    depguard:
      rules:
        domain:
          files: ["${base-path}/domain/**", "!$test"]
          list-mode: strict
          allow: [cmp, crypto/sha256, encoding/binary, errors, fmt, maps, regexp, slices, strconv, strings, time, unicode, unique, github.com/google/uuid]
        internal:
          files: ["${base-path}/internal/**", "!$test"]
          list-mode: lax
          allow: [&domain github.com/jobledger/jobledger/domain, &internal github.com/jobledger/jobledger/internal/]
          deny: [&others {pkg: github.com/jobledger/jobledger, desc: a layer imports only those above it}]
        projections:
          files: ["${base-path}/projections/**", "!$test"]
          list-mode: lax
          allow: [*domain, *internal, &projections github.com/jobledger/jobledger/projections]
          deny: [*others]
        processors:
          files: ["${base-path}/processors/**", "!$test"]
          list-mode: lax
          allow: [*domain, *internal, *projections, &processors github.com/jobledger/jobledger/processors]
          deny: [*others]
        commands:
          files: ["${base-path}/commands/**", "!$test"]
          list-mode: lax
          allow: [*domain, *internal, *projections, *processors, &commands github.com/jobledger/jobledger/commands]
          deny: [*others]
        engine:
          files: ["${base-path}/engine/**", "!$test"]
          list-mode: lax
          allow: [*domain, *internal, *projections, *processors, *commands, &engine github.com/jobledger/jobledger/engine]
          deny: [*others]
        engine-core:
          files: ["${base-path}/engine/*.go", "${base-path}/engine/internal/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/jackc/pgx, desc: the code that runs jobs imports no driver}]
        graphql:
          files: ["${base-path}/graphql/**", "!$test"]
          list-mode: lax
          allow: [*domain, *internal, *projections, *processors, *commands, *engine, &graphql github.com/jobledger/jobledger/graphql]
          deny: [*others]
        infra-agent:
          files: ["${base-path}/infra/agent/**", "!$test"]
          list-mode: lax
          allow: [*domain, *internal, *projections, *processors, *commands, *engine, github.com/jobledger/jobledger/infra/agent]
          deny: [*others]
        infra-apiclient:
          files: ["${base-path}/infra/apiclient/**", "!$test"]
          list-mode: lax
          allow: [*domain, *internal, *projections, *processors, *commands, *engine, github.com/jobledger/jobledger/infra/apiclient]
          deny: [*others]
        infra-broker:
          files: ["${base-path}/infra/broker/**", "!$test"]
          list-mode: lax
          allow: [*domain, *internal, *projections, *processors, *commands, *engine, github.com/jobledger/jobledger/infra/broker]
          deny: [*others]
        infra-coldstore:
          files: ["${base-path}/infra/coldstore/**", "!$test"]
          list-mode: lax
          allow: [*domain, *internal, *projections, *processors, *commands, *engine, github.com/jobledger/jobledger/infra/coldstore]
          deny: [*others]
        infra-console:
          files: ["${base-path}/infra/console/**", "!$test"]
          list-mode: lax
          allow: [*domain, *internal, *projections, *processors, *commands, *engine, github.com/jobledger/jobledger/infra/console]
          deny: [*others]
        infra-esdb:
          files: ["${base-path}/infra/esdb/**", "!$test"]
          list-mode: lax
          allow: [*domain, *internal, *projections, *processors, *commands, *engine, github.com/jobledger/jobledger/infra/esdb]
          deny: [*others]
        infra-files:
          files: ["${base-path}/infra/files/**", "!$test"]
          list-mode: lax
          allow: [*domain, *internal, *projections, *processors, *commands, *engine, github.com/jobledger/jobledger/infra/files]
          deny: [*others]
        infra-httpapi:
          files: ["${base-path}/infra/httpapi/**", "!$test"]
          list-mode: lax
          allow: [*domain, *internal, *projections, *processors, *commands, *engine, github.com/jobledger/jobledger/infra/httpapi]
          deny: [*others]
        infra-pgserver:
          files: ["${base-path}/infra/pgserver/**", "!$test"]
          list-mode: lax
          allow: [*domain, *internal, *projections, *processors, *commands, *engine, github.com/jobledger/jobledger/infra/pgserver]
          deny: [*others]
        infra-postgres:
          files: ["${base-path}/infra/postgres/**", "!$test"]
          list-mode: lax
          allow: [*domain, *internal, *projections, *processors, *commands, *engine, github.com/jobledger/jobledger/infra/postgres]
          deny: [*others]
        app-and-root:
          files: ["${base-path}/app/**", "${base-path}/*.go", "!$test"]
          list-mode: lax
          # The other adapters are passed in, so that a program links only those that it uses.
          allow: [*domain, *internal, *projections, *processors, *commands, *engine,
            github.com/jobledger/jobledger/infra/postgres, github.com/jobledger/jobledger/app]
          deny: [*others]
        cmd:
          files: ["${base-path}/cmd/**", "!$test"]
          list-mode: lax
          deny: [{pkg: github.com/jobledger/jobledger/tests, desc: the rigs are for tests}]
