# One node, with its worlds in a volume. Other services reach it as http://collided:8080.
#
#     export COLLIDED_TOKEN=$(openssl rand -hex 32)
#     docker compose -f deploy/compose.yaml up --build --detach
services:
  collided:
    build: ..
    image: collided
    environment:
      COLLIDED_TOKEN: ${COLLIDED_TOKEN:?set it to a long random word, as from openssl rand -hex 32}
      COLLIDED_JWT_SECRET: ${COLLIDED_JWT_SECRET:-}
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    # Requests in flight have 30 s to arrive, and 5 s of work.
    stop_grace_period: 40s

volumes:
  data:
