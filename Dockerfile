FROM python:3.11-slim

COPY pyproject.toml README.md LICENSE /source/
COPY bot /source/bot
COPY engines /source/engines
COPY render /source/render
RUN pip install --no-cache-dir /source && rm -r /source \
    && useradd --system spieltisch && install -d -o spieltisch /data

USER spieltisch
# Used only without REDIS_URL. Mount a volume there.
ENV DATA_DIR=/data
CMD ["spieltisch"]
