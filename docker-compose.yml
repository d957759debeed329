# Legion in production. docs/hosting/README.md is the guide, and .env holds your settings.

x-always: &always
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

x-legion: &legion
  <<: *always
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 1m
  volumes: ["data:/data"]
  networks: [default, storage]
  environment:
    LEGION_URL: ${LEGION_URL:?Set it in .env, to an address such as https://fed.example.org}
    DATABASE_URL: postgres://legion@postgres:5432/legion
    # Apart from the address, so that it needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env, to a long random password}
    REDIS_URL: redis://redis:6379/0
    # Docker picks its networks from these. Only Caddy and this machine can reach the web service.
    TRUSTED_PROXIES: ${TRUSTED_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
    SECRET_KEY: ${SECRET_KEY:-}
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:-}
    CSRF_TRUSTED_ORIGINS: ${CSRF_TRUSTED_ORIGINS:-}
    LEGION_DISCORD_CLIENT_ID: ${LEGION_DISCORD_CLIENT_ID:-}
    LEGION_DISCORD_CLIENT_SECRET: ${LEGION_DISCORD_CLIENT_SECRET:-}
    EMAIL_URL: ${EMAIL_URL:-}
    DEFAULT_FROM_EMAIL: ${DEFAULT_FROM_EMAIL:-}
    LEGION_BACKUP_COPY: ${LEGION_BACKUP_COPY:-}
    LEGION_BACKUP_ENDPOINT: ${LEGION_BACKUP_ENDPOINT:-}
    LEGION_BACKUP_REGION: ${LEGION_BACKUP_REGION:-}
    LEGION_BACKUP_KEY_ID: ${LEGION_BACKUP_KEY_ID:-}
    LEGION_BACKUP_SECRET_KEY: ${LEGION_BACKUP_SECRET_KEY:-}

x-background: &background
  <<: *legion
  depends_on:
    web: { condition: service_healthy }

x-check: &check
  interval: 30s
  timeout: 15s
  retries: 3
  # An upgrade backs up and migrates first.
  start_period: 5m

services:
  web:
    <<: *legion
    command: [legion, service, web, --host, 0.0.0.0, --port, "8000"]
    # This is plain HTTP, so it is for this machine alone. Docker would go round a firewall.
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      <<: *check
      test: [CMD, legion, service, web, --port, "8000", --check]

  worker:
    <<: *background
    command: [legion, service, worker]
    healthcheck:
      <<: *check
      test: [CMD, legion, service, worker, --check]

  lab:
    <<: *background
    command: [legion, service, lab]
    # A container's own priority counts for nothing against its neighbours.
    cpu_shares: 128
    healthcheck:
      <<: *check
      test: [CMD, legion, service, lab, --check]

  beat:
    <<: *background
    command: [legion, service, beat]
    healthcheck:
      <<: *check
      test: [CMD, legion, service, beat, --check]

  postgres:
    <<: *always
    # Another major version can't open these files: see docs/hosting/upgrading.md before changing it.
    image: postgres:17-bookworm
    environment:
      POSTGRES_USER: legion
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env, to a long random password}
      # This order of letters never changes with the system's libraries, which would spoil indexes.
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C.UTF-8 --data-checksums
    shm_size: 256m
    stop_grace_period: 1m
    volumes: ["postgres-17:/var/lib/postgresql/data"]
    networks: [storage]
    healthcheck:
      <<: *check
      interval: 10s
      # By TCP, which the server leaves closed while it is still setting itself up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, legion, --dbname, postgres]

  redis:
    <<: *always
    image: redis:7-alpine
    # The database knows what is waiting, so the queue may be lost, or dropped if it grows too long.
    command: [redis-server, --save, "", --appendonly, "no", --maxmemory, 64mb, --maxmemory-policy, allkeys-lru]
    tmpfs: [/data]
    networks: [storage]
    healthcheck:
      <<: *check
      interval: 10s
      test: [CMD, redis-cli, -e, -p, "6379", ping]

  caddy:
    <<: *always
    image: caddy:2-alpine
    profiles: [https]
    environment:
      LEGION_URL: ${LEGION_URL:?Set it in .env, to an address such as https://fed.example.org}
    # IPv4 only: by IPv6, Docker would make every visitor seem to come from one address.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443", "0.0.0.0:443:443/udp"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy-data:/data", "caddy-config:/config"]
    # The web service refuses an http:// address, so Caddy is never started with one.
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      <<: *check
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]

networks:
  storage:
    internal: true

volumes:
  data: # pictures, backups and the secret key
  postgres-17:
  caddy-data: # certificates
  caddy-config:
