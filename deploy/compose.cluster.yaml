# Three nodes behind HAProxy, sharing one PostgreSQL. Other services reach them as
# http://collided:8080. Add `--scale node=5` for more.
#
#     export COLLIDED_TOKEN=$(openssl rand -hex 32) POSTGRES_PASSWORD=$(openssl rand -hex 32)
#     docker compose -f deploy/compose.cluster.yaml up --build --detach
services:
  collided:
    image: haproxy:3.0
    environment:
      ROUTER_NODES: node:8080
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    depends_on:
      node: {condition: service_healthy}
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  node:
    build: ..
    image: collided
    deploy:
      replicas: 3
    environment:
      COLLIDED_TOKEN: ${COLLIDED_TOKEN:?set it to a long random word, as from openssl rand -hex 32}
      COLLIDED_JWT_SECRET: ${COLLIDED_JWT_SECRET:-}
      COLLIDED_STORE: postgres://collided@database/collided
      # Apart from the URL, where it would need escaping.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it to the database's password}
    depends_on:
      database: {condition: service_healthy}
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 40s

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: collided
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=collided]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  database:
