# Neo4j and coburst in containers. See docs/server.md.
#   export NEO4J_PASSWORD=...    (8 characters or more, and no slash)
#   docker compose run --rm coburst run zh.jsonl en.jsonl
#   docker compose up serve      (the pages and the API, on 127.0.0.1:8770)
name: coburst

services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set it to a password of 8 characters or more}
      NEO4J_server_memory_heap_max__size: ${COBURST_HEAP:-4g}
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD, wget, --quiet, --output-document=/dev/null, "http://localhost:7474"]
      interval: 5s
      timeout: 5s
      retries: 12
      start_period: 60s
    restart: unless-stopped

  coburst:
    build: .
    # A command to run, not a service to keep up: `docker compose up` leaves it out.
    profiles: [cli]
    user: ${COBURST_USER:-1000:1000}
    environment:
      # COBURST_USER may have no home in the image.
      HOME: /tmp
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set it to a password of 8 characters or more}
    volumes:
      - ${COBURST_FILES:-.}:/data
      - cache:/cache
    depends_on:
      neo4j:
        condition: service_healthy

  serve:
    build: .
    # Inside its container it must listen on every address. The port is published on loopback only.
    command: [serve, --host, 0.0.0.0, --port, "8770"]
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_USERNAME: neo4j
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set it to a password of 8 characters or more}
      # Without one, it makes a token at each start: see `docker compose logs serve`.
      COBURST_TOKEN: ${COBURST_TOKEN:-}
    ports:
      - 127.0.0.1:8770:8770
    volumes:
      - cache:/cache
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8770/')"]
      interval: 30s
      start_period: 30s
    depends_on:
      neo4j:
        condition: service_healthy
    restart: unless-stopped

volumes:
  graph:
  cache:
