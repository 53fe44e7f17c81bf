FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends stockfish \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home elocoach \
    && install -d -o elocoach /data

# The GPU worker is built with requirements-torch.txt as well.
ARG EXTRA_REQUIREMENTS=requirements.txt
COPY requirements*.txt /source/
RUN pip install --no-cache-dir -r /source/requirements.txt -r "/source/$EXTRA_REQUIREMENTS"
COPY . /source
ARG NPM_CONFIG_REGISTRY
RUN pip install --no-cache-dir --no-deps /source

ENV ELOCOACH_DATA=/data ELOCOACH_HOST=0.0.0.0 PYTHONUNBUFFERED=1
USER elocoach
WORKDIR /data
EXPOSE 8000
CMD ["elocoach", "serve"]
