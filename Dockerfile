FROM python:3.13-slim-trixie AS build
RUN python -m venv /opt/solitaire
COPY requirements/run.txt /source/requirements/
RUN /opt/solitaire/bin/pip install --no-cache-dir --requirement /source/requirements/run.txt
COPY . /source
RUN /opt/solitaire/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.13-slim-trixie
# For backups. pg_dump must be no older than the server in docker-compose.yml.
RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-client-17 && rm -r /var/lib/apt/lists/*
COPY --from=build /opt/solitaire /opt/solitaire
RUN useradd --system --uid 10001 solitaire && install --directory --owner solitaire /data /backups
ENV PATH=/opt/solitaire/bin:$PATH PYTHONUNBUFFERED=1 SOLITAIRE_DATA=/data
USER 10001
WORKDIR /data
EXPOSE 8000
CMD ["solitaire", "serve", "--host", "0.0.0.0"]
