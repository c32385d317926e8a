# From the top of a checkout: docker build -f deploy/Dockerfile -t turnpost .
FROM python:3.11-slim-bookworm

RUN useradd --uid 1000 --create-home --home-dir /var/lib/turnpost turnpost
COPY . /src
RUN pip install --no-cache-dir --constraint /src/requirements.lock /src

USER 1000
WORKDIR /var/lib/turnpost
# The data folder, and the Postgres and Valkey that the first start downloads.
VOLUME /var/lib/turnpost
EXPOSE 8000
HEALTHCHECK --start-period=5m CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["turnpost", "up", "--host", "0.0.0.0"]
