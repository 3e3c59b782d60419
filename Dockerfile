FROM python:3.11-slim-bookworm

# Pango prints the PDFs. The fonts draw rare characters and emoji in students' names.
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        fonts-noto-cjk fonts-noto-color-emoji libpango-1.0-0 libpangoft2-1.0-0 tzdata \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml README.md /source/
COPY content /source/content
COPY docs/teachers /source/docs/teachers
COPY templates /source/templates
COPY workshop /source/workshop
RUN pip install --no-cache-dir --prefer-binary /source && rm -rf /source

RUN useradd --create-home --uid 1000 workshop && install -d -o workshop -g workshop -m 700 /data
USER workshop
WORKDIR /data
VOLUME /data
# So that every command finds the data folder, /data/workshop, by itself.
ENV XDG_DATA_HOME=/data PYTHONUNBUFFERED=1

EXPOSE 8420
STOPSIGNAL SIGINT
HEALTHCHECK --start-period=2m CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8420, timeout=10); c.request('GET', '/health'); exit(c.getresponse().status != 200)"]
CMD ["workshop", "serve", "--no-browser"]
