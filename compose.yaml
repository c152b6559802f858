# A team's server: semshift behind Caddy, which adds TLS. docs/deployment.md has the steps.
x-semshift: &semshift
  build: .
  image: semshift
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  dashboard:
    <<: *semshift
    hostname: semshift  # names the queue of jobs, which then outlasts a new container
    command: [serve, /studies, --trusted-proxy, 172.30.80.0/24]
    restart: unless-stopped
    volumes: ["studies:/studies", "notes:/notes", "models:/models", "data:/data"]

  # For one command at a time: docker compose run --rm semshift build /corpora/FILE --out /studies/NAME
  semshift:
    <<: *semshift
    profiles: [commands]
    healthcheck: { disable: true }
    volumes: ["./corpora:/corpora:ro", "studies:/studies", "models:/models", "data:/data"]

  proxy:
    image: caddy:2
    command: [caddy, reverse-proxy, --from, "${SEMSHIFT_ADDRESS:-localhost}", --to, "dashboard:8050"]
    restart: unless-stopped
    depends_on:
      dashboard: { condition: service_healthy }
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.80.0/24 }]

volumes:
  studies:
  notes:
  models:
  data:
  certificates:
