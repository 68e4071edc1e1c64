# PostgreSQL and three nodes, for trying out. See docs/operators/deploying.md.
# Untested: no Docker engine has run this file. The nodes speak plain HTTP, so
# their ports are open on loopback only.
name: jobledger

x-node: &node
  build: ..
  restart: unless-stopped
  stop_grace_period: 60s # above shutdown_grace plus 10 s for open requests
  environment:
    JOBLEDGER_DATABASE: postgres://jobledger:jobledger@postgres/jobledger
  volumes: [nodes:/data] # shared, since all nodes need the same audit key
  depends_on:
    postgres: {condition: service_healthy}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment: {POSTGRES_USER: jobledger, POSTGRES_PASSWORD: jobledger}
    command: [postgres, -c, max_connections=150]
    shm_size: 256mb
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
  postgres:
  nodes:
