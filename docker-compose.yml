# Put SECRET_KEY, POSTGRES_PASSWORD and any other settings in .env: see docs/operating.md.
name: solitaire

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    SECRET_KEY: ${SECRET_KEY:?set SECRET_KEY in .env}
    DATABASE_URL: postgres://solitaire:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres:5432/solitaire
    REDIS_URL: redis://redis:6379/0
    SOLITAIRE_BACKUPS: /backups
  volumes: ["backups:/backups"]
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-often: &often
  interval: 15s
  timeout: 10s
  retries: 4
  start_period: 60s

services:
  migrate:
    <<: *site
    command: solitaire migrate --no-input
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *site
    command: solitaire serve --host 0.0.0.0 --port 8000 --workers ${WEB_WORKERS:-2} --no-migrate
    ports: ["${PUBLISH:-127.0.0.1:8000}:8000"]
    healthcheck:
      <<: *often
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]

  worker:
    <<: *site
    command: nice celery --app solitaire_site worker --concurrency ${SEARCH_WORKERS:-2}
    volumes: ["worker:/data", "backups:/backups"]
    healthcheck: &worker-answers
      <<: *often
      test: [CMD-SHELL, "celery --app solitaire_site inspect ping --timeout 5 --destination celery@$$(uname -n)"]

  # The worker above runs every job. This one keeps a process free, so that a hint never waits for a long one.
  hints:
    <<: *site
    command: nice celery --app solitaire_site worker --queues hints --concurrency 1
    volumes: ["worker:/data"]
    healthcheck: *worker-answers

  beat:
    <<: *site
    command: celery --app solitaire_site beat
    volumes: ["beat:/data"]
    healthcheck:
      <<: *often
      test: [CMD-SHELL, "find \"$$SOLITAIRE_DATA\" -name 'beat-schedule*' -mmin -2 | grep -q ."]

  # HTTPS, for SOLITAIRE_URL. COMPOSE_PROFILES=https in .env turns it on.
  caddy:
    image: caddy:2
    profiles: [https]
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      SOLITAIRE_URL: ${SOLITAIRE_URL:-}
      SOLITAIRE_UPSTREAM: web:8000
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: solitaire
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *often
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, solitaire]

  # Redis holds nothing that must be kept.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --port, "6379", --save, "", --maxmemory, 256mb, --maxmemory-policy, volatile-ttl]
    healthcheck:
      <<: *often
      test: [CMD, redis-cli, -p, "6379", ping]

# Without IPv6 inside, Docker relays each player who comes by IPv6 from one address of its own, and they share its limits.
networks:
  default:
    enable_ipv6: true

volumes:
  postgres:
  worker:
  beat:
  backups:
  certificates:
