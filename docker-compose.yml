# `docker compose up` serves http://localhost:8000. Settings go in a .env file: see docs/operating.md.

x-app: &app
  build:
    context: .
    args: &build-arguments
      NPM_CONFIG_REGISTRY: ${NPM_CONFIG_REGISTRY:-}
  init: true
  restart: unless-stopped
  volumes: [data:/data]
  environment:
    DATABASE_URL: postgres://elocoach:${POSTGRES_PASSWORD:-elocoach}@postgres:5432/elocoach
    REDIS_URL: redis://redis:6379/0
    ELOCOACH_URL: ${ELOCOACH_URL:-http://localhost:8000}
    ELOCOACH_SOURCE_URL: ${ELOCOACH_SOURCE_URL:-}
    ELOCOACH_HOSTS: ${ELOCOACH_HOSTS:-}
    ELOCOACH_PROXIES: ${ELOCOACH_PROXIES:-0}
    ELOCOACH_CONTACT: ${ELOCOACH_CONTACT:-}
    ELOCOACH_DEMO: ${ELOCOACH_DEMO:-on}
    ELOCOACH_SIGN_UP: ${ELOCOACH_SIGN_UP:-open}
    ELOCOACH_MOST_GAMES: ${ELOCOACH_MOST_GAMES:-}
    ELOCOACH_MOST_STORAGE_MB: ${ELOCOACH_MOST_STORAGE_MB:-}
    ELOCOACH_MOST_QUEUED_REVIEWS: ${ELOCOACH_MOST_QUEUED_REVIEWS:-}
    ELOCOACH_TIME_ZONE: ${ELOCOACH_TIME_ZONE:-UTC}
    ELOCOACH_LANGUAGE: ${ELOCOACH_LANGUAGE:-en}
    ELOCOACH_CATALOGUES: ${ELOCOACH_CATALOGUES:-}
    ELOCOACH_COURSE: ${ELOCOACH_COURSE:-}
    ELOCOACH_BROWSER_ENGINE: ${ELOCOACH_BROWSER_ENGINE:-}
    NPM_CONFIG_REGISTRY: ${NPM_CONFIG_REGISTRY:-}
    ELOCOACH_LOG_LEVEL: ${ELOCOACH_LOG_LEVEL:-info}
    ELOCOACH_MAIL_FROM: ${ELOCOACH_MAIL_FROM:-elocoach@localhost}
    ELOCOACH_WEB_PROCESSES: ${ELOCOACH_WEB_PROCESSES:-2}
    EMAIL_URL: ${EMAIL_URL:-}
    ELOCOACH_SECRET_KEY: ${ELOCOACH_SECRET_KEY:-}
    ELOCOACH_LEASE_SECONDS: ${ELOCOACH_LEASE_SECONDS:-30}
    LICHESS_URL: ${LICHESS_URL:-https://lichess.org}
    CHESSCOM_URL: ${CHESSCOM_URL:-https://api.chess.com}
    LICHESS_TOKEN: ${LICHESS_TOKEN:-}

# The web service migrates the database, so the workers wait for it.
x-worker: &worker
  <<: *app
  depends_on:
    web: {condition: service_healthy}

x-check: &check
  interval: 60s
  timeout: 30s
  retries: 3
  start_period: 120s

services:
  web:
    <<: *app
    command: [elocoach, serve, --workers, "0"]
    ports: ["${ELOCOACH_PUBLISH:-127.0.0.1:8000}:8000"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck: {<<: *check, interval: 10s, test: [CMD, elocoach, health, web]}

  imports:
    <<: *worker
    command: [elocoach, worker, imports, --processes, "2"]
    healthcheck: {<<: *check, test: [CMD, elocoach, health, imports]}

  reviews:
    <<: *worker
    command: [elocoach, worker, reviews, --processes, "${REVIEW_PROCESSES:-2}"]
    cpu_shares: 128
    healthcheck: {<<: *check, test: [CMD, elocoach, health, reviews]}

  interactive:
    <<: *worker
    command: [elocoach, worker, interactive]
    healthcheck: {<<: *check, test: [CMD, elocoach, health, interactive]}

  models: &models
    <<: *worker
    command: [elocoach, worker, models]
    cpu_shares: 64
    healthcheck: {<<: *check, test: [CMD, elocoach, health, models]}

  # docker compose --profile gpu up --scale models=0
  models-gpu:
    <<: *models
    profiles: [gpu]
    build:
      context: .
      args: {<<: *build-arguments, EXTRA_REQUIREMENTS: requirements-torch.txt}
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

  scheduler:
    <<: *worker
    command: [elocoach, worker, scheduler]
    healthcheck: {<<: *check, test: [CMD, elocoach, health, scheduler]}

  # Neither server publishes a port: only the services above can reach them.
  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    volumes: [postgres:/var/lib/postgresql/data]
    environment:
      POSTGRES_USER: elocoach
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-elocoach}
    healthcheck: {<<: *check, interval: 5s, test: [CMD, pg_isready, -h, 127.0.0.1, -U, elocoach]}

  # It carries only nudges, so it keeps nothing on disk.
  redis:
    image: redis:7-bookworm
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck: {<<: *check, interval: 5s, test: [CMD, redis-cli, ping]}

volumes:
  data:
  postgres:
