# EventStoreDB, PostgreSQL and three nodes, for trying out. See docs/operators/eventstoredb.md.
# Untested: this file has not been run yet. EventStoreDB has no TLS and no
# passwords here, so all ports are open on loopback only.
name: jobledger-esdb

x-node: &node
  build: ..
  restart: on-failure
  stop_grace_period: 60s # above shutdown_grace plus 10 s for open requests
  environment:
    JOBLEDGER_DATABASE: postgres://jobledger:jobledger@postgres/jobledger
    JOBLEDGER_LEDGER: esdb://eventstore:2113?tls=false
  volumes: [nodes:/data] # shared, since all nodes need the same audit key
  depends_on:
    eventstore: {condition: service_healthy}
    postgres: {condition: service_healthy}

services:
  eventstore:
    image: eventstore/eventstore:24.10.0-bookworm-slim
    environment:
      EVENTSTORE_INSECURE: "true"
      EVENTSTORE_ENABLE_ATOM_PUB_OVER_HTTP: "true" # for the stream browser
    ports: ["127.0.0.1:2113:2113"]
    volumes: [eventstore:/var/lib/eventstore]
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://localhost:2113/health/live"]
      interval: 2s
      retries: 60

  postgres:
    image: postgres:17
    environment: {POSTGRES_USER: jobledger, POSTGRES_PASSWORD: jobledger}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, jobledger]
      interval: 2s
      retries: 60

  node-1:
    <<: *node
    command: [serve, --node, node-1]
    ports: ["127.0.0.1:8081:8080"]

  node-2:
    <<: *node
    command: [serve, --node, node-2]
    ports: ["127.0.0.1:8082:8080"]

  node-3:
    <<: *node
    command: [serve, --node, node-3]
    ports: ["127.0.0.1:8083:8080"]

volumes:
  eventstore:
  postgres:
  nodes:
