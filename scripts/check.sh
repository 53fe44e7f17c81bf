#!/usr/bin/env bash
# Lint, types and import rules, then the tests: embedded, and again on Postgres, Redis and Celery.
# Arguments go to pytest.
set -euo pipefail
export PATH=$PWD/.venv/bin:$PATH
unset DATABASE_URL REDIS_URL

ruff check .
ruff format --check .
mypy
lint-imports

echo "== Embedded: SQLite and polling workers"
pytest "$@"

echo "== Production: Postgres, Redis and Celery"
python -m tests.servers pytest "$@"
