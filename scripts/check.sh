#!/usr/bin/env bash
# Lint and import rules, then types and four passes of tests at the same time. Arguments go to pytest.
set -euo pipefail
export PATH=$PWD/.venv/bin:$PATH
unset DATABASE_URL REDIS_URL
# The passes already fill the cores, where idle threads of the numeric libraries would only spin.
export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1

ruff check .
ruff format --check .
lint-imports
if command -v npm >/dev/null; then
    npm run --silent check
else
    echo "Node is not installed, so the JavaScript is not checked."
    [[ -z ${CI:-} ]]
fi

logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT
tests=(pytest -q -p no:cacheprovider "$@")
# A live site's review workers run at nice 10. So do the passes without a browser, or they would starve them.
# The pass on Postgres is the longest, so it runs at 7.
nice -n 7 python -m tests.servers "${tests[@]}" -m "database and not any_database" >"$logs/production" 2>&1 &
production=$!
"${tests[@]}" -m "database and any_database" >"$logs/once" 2>&1 &
once=$!
nice -n 10 "${tests[@]}" -m "not database" >"$logs/plain" 2>&1 &
plain=$!
nice -n 10 mypy >"$logs/types" 2>&1 &
types=$!

status=0
# Status 5 means that the arguments chose no test of that pass.
empty=0
note() {
    if (($1 == 5)); then ((++empty)); elif (($1 != 0)); then status=1; fi
}
show() {
    echo "== $1"
    wait "$2" || note $?
    cat "$logs/$3"
}

echo "== Embedded: SQLite and its own workers"
nice -n 10 "${tests[@]}" -m "database and not any_database" || note $?
show "Production: Postgres, Redis and Celery" "$production" production
show "On one database only" "$once" once
show "With no database" "$plain" plain
show "Types" "$types" types
if ((empty == 4)); then
    echo "The arguments chose no test." >&2
    status=1
fi
exit "$status"
