# Workshop behind Caddy, which gets the certificate. docs/hosting/server.md says how to use it.
name: workshop

services:
  workshop:
    build: .
    init: true
    restart: unless-stopped
    # No port is published, so only Caddy can reach it, from one of Docker's private networks.
    command:
      - workshop
      - serve
      - --no-browser
      - --public-url=https://${WORKSHOP_DOMAIN:?Put WORKSHOP_DOMAIN=games.example.org in a file named .env}
      - --teacher-megabytes=${WORKSHOP_TEACHER_MEGABYTES:-500}
      - --trusted-proxy=10.0.0.0/8
      - --trusted-proxy=172.16.0.0/12
      - --trusted-proxy=192.168.0.0/16
    environment:
      TZ: ${WORKSHOP_TIME_ZONE:-Asia/Taipei}
      LC_MESSAGES: ${WORKSHOP_LANGUAGE:-en}
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - workshop
    environment:
      WORKSHOP_DOMAIN: ${WORKSHOP_DOMAIN}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
