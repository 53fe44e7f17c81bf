#!/usr/bin/env bash
# Lint, types and import rules, then the tests: embedded, and at the same time on Postgres, Redis and Celery.
# Arguments go to pytest.
set -euo pipefail
export PATH=$PWD/.venv/bin:$PATH
unset DATABASE_URL REDIS_URL

ruff check .
ruff format --check .
lint-imports

log=$(mktemp)
trap 'rm -f "$log"' EXIT
python -m tests.servers pytest -q -p no:cacheprovider -m database "$@" >"$log" 2>&1 &
production=$!

status=0
mypy || status=$?

echo "== Embedded: SQLite and polling workers"
pytest -q "$@" || status=$?

echo "== Production: Postgres, Redis and Celery"
# Status 5 means that the arguments chose no test that uses a database.
wait "$production" || (($? == 5)) || status=1
cat "$log"
exit "$status"
