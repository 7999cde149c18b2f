# A whole arena on one Docker host. docs/deployment.md says how to start it.
name: gunheat

x-unprivileged: &unprivileged
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-often: &often
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 1m

services:
  gateway:
    <<: *unprivileged
    build: {context: ., target: gateway}
    user: gunheat
    command: [gunheat, gateway]
    environment:
      GUNHEAT_LISTEN: 0.0.0.0:8080
      GUNHEAT_DATABASE_URL: postgres://gunheat@postgres:5432/gunheat?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:?put it in .env, as docs/deployment.md shows}
      GUNHEAT_NATS_URL: nats://gateway:${NATS_GATEWAY_PASSWORD:?put it in .env, as docs/deployment.md shows}@nats:4222
    env_file: [{path: gateway.env, required: false}]
    ports:
      - "${PUBLISH:-127.0.0.1:8080}:8080"
      # Rooms' datagrams go past any proxy.
      - "${PUBLISH_UDP:-${PUBLISH:-127.0.0.1:8080}}:8080/udp"
    tmpfs: [/tmp]
    networks: [front, bus, database]
    depends_on:
      nats: {condition: service_healthy}
      postgres: {condition: service_healthy}
    healthcheck:
      <<: *often
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/readyz"]

  # Workers run strangers' code, so they reach neither the database nor the internet.
  worker:
    <<: *unprivileged
    build: {context: ., target: worker}
    user: gunheat
    command: [gunheat, worker]
    environment:
      GUNHEAT_NATS_URL: nats://worker:${NATS_WORKER_PASSWORD:?put it in .env, as docs/deployment.md shows}@nats:4222
      GUNHEAT_HEALTH_LISTEN: 127.0.0.1:8081
    env_file: [{path: worker.env, required: false}]
    volumes: ["cache:/cache"]
    tmpfs: [/tmp]
    networks: [bus]
    mem_limit: ${WORKER_MEMORY:-4g}
    pids_limit: 1024
    # A stopping worker may play on for --stop-grace, which is two minutes.
    stop_grace_period: 135s
    depends_on:
      nats: {condition: service_healthy}
    healthcheck:
      <<: *often
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8081/readyz"]

  nats:
    <<: *unprivileged
    build: {context: ., target: nats}
    user: gunheat
    command: [nats-server, --config, /etc/nats/single.conf]
    environment:
      # Without the inner quotes, NATS would read a password that starts with a digit as a number.
      NATS_GATEWAY_PASSWORD: '"${NATS_GATEWAY_PASSWORD}"'
      NATS_WORKER_PASSWORD: '"${NATS_WORKER_PASSWORD}"'
    volumes: ["./deploy/nats:/etc/nats:ro,z", "nats:/var/lib/nats"]
    networks: [bus]
    healthcheck:
      <<: *often
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8222/healthz"]

  postgres:
    <<: *unprivileged
    image: postgres:17-bookworm
    user: postgres
    environment:
      POSTGRES_USER: gunheat
      POSTGRES_DB: gunheat
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    shm_size: 256m
    networks: [database]
    healthcheck:
      <<: *often
      test: [CMD, pg_isready, --host=127.0.0.1, --port=5432, --username=gunheat]

networks:
  front:
  bus: {internal: true}
  database: {internal: true}

# Only postgres holds anything that cannot be made again.
volumes:
  postgres:
  nats:
  cache:
