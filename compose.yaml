services:
  bot:
    build: .
    env_file: .env
    environment:
      REDIS_URL: redis://redis:6379
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped

  redis:
    image: redis:7-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    healthcheck:
      test: redis-cli ping | grep PONG
      interval: 5s
    volumes:
      - games:/data
    restart: unless-stopped

volumes:
  games:
