# Sourced by ./run, which sets $root. Everything that this installs without root goes in .venv and .tools.

venv=$root/.venv
tools=$root/.tools

fail() {
    echo "run: $*" >&2
    exit 1
}

# Every pinned package has wheels for 3.11 to 3.14, or to 3.13 on an Intel Mac. A newer Python comes last.
find_python() {
    local below name first_without=15
    [[ $MACHTYPE != x86_64-apple-* ]] || first_without=14
    for below in $first_without 99; do
        for name in python3 python3.{14,13,12,11} python3.15; do
            if "$name" -c "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, $below))" 2>/dev/null; then
                echo "$name"
                return
            fi
        done
    done
    fail "Install Python 3.11 or newer, then run this again."
}

# set_up_python [test]: does nothing while the requirements and the checkout's place are unchanged.
set_up_python() {
    local requirements=$root/requirements${1:+-$1}.txt stamp=$venv/.installed${1:+-$1} wanted python
    wanted="$root $(cat "$root"/requirements*.txt "$root/pyproject.toml" | cksum)"
    if [[ -x $venv/bin/python && $(cat "$stamp" 2>/dev/null) == "$wanted" ]]; then
        return
    fi
    if ! "$venv/bin/pip" --version >/dev/null 2>&1; then
        python=$(find_python)
        "$python" -m venv --clear "$venv" >/dev/null 2>&1 ||
            fail "Install Python's venv module (sudo apt install python3-venv), then run this again."
    fi
    echo "Installing Python packages. This happens once."
    "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile -r "$requirements" -e "$root" ||
        fail "The Python packages could not be installed; pip's reason is above. With a Python newer than 3.14 (3.13 on an Intel Mac), install that version, delete .venv and run this again."
    echo "$wanted" | tee "$venv/.installed" >"$stamp"
}

# set_up_front_end [FOLDER]: the browser's libraries, and into FOLDER its Stockfish. It needs no Node.
set_up_front_end() {
    "$venv/bin/python" -P "$root/elocoach/front_end.py" "$@" || fail "The board's libraries could not be fetched."
}

# Only the checks of the JavaScript need these.
set_up_node_packages() {
    if command -v npm >/dev/null && ! cmp -s "$root/package-lock.json" "$root/node_modules/.installed"; then
        (cd "$root" && npm ci --omit=optional --no-audit --no-fund --loglevel=error)
        cp "$root/package-lock.json" "$root/node_modules/.installed"
    fi
}

set_up_torch() {
    if ! "$venv/bin/python" -c 'import importlib.util as found, sys; sys.exit(not found.find_spec("torch"))'; then
        echo "Installing PyTorch${1:+ $1}. This happens once."
        "$venv/bin/pip" install --quiet --disable-pip-version-check -r "$root/requirements-torch.txt" ||
            fail "PyTorch could not be installed; pip's reason is above."
    fi
}

# Unpacks a Debian or Ubuntu package into .tools. With package lists of its own, apt needs no root.
unpack_package() {
    command -v apt-get >/dev/null || return 1
    local scratch status=0
    scratch=$(mktemp -d)
    mkdir -p "$scratch/lists/partial" "$tools"
    local own=(-qq -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch" -o Debug::NoLocking=1)
    (
        cd "$scratch"
        apt-get -qq download "$1" || { apt-get "${own[@]}" update; apt-get "${own[@]}" download "$1"; }
        dpkg-deb -x "$1"_*.deb "$tools"
    ) >/dev/null 2>&1 || status=1
    rm -rf "$scratch"
    return $status
}

set_up_stockfish() {
    local own=$tools/usr/games/stockfish
    if [[ -n ${STOCKFISH_PATH:-} || -x /usr/games/stockfish ]] || compgen -c stockfish >/dev/null; then
        return
    fi
    if [[ ! -x $own ]]; then
        echo "Installing Stockfish."
        if command -v brew >/dev/null && brew install --quiet stockfish; then
            return
        fi
        unpack_package stockfish ||
            fail "Install Stockfish with your package manager or from stockfishchess.org, and put it on PATH or in STOCKFISH_PATH."
    fi
    export STOCKFISH_PATH=$own
}

# Postgres, Redis and Chromium need system libraries, so only root can add them. Tests skip without them.
set_up_test_servers() {
    local missing=()
    command -v initdb >/dev/null || compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || missing+=(postgresql)
    command -v npm >/dev/null || missing+=(npm)
    command -v redis-server >/dev/null || missing+=(redis-server)
    command -v chromium >/dev/null || [[ -n ${CHROMIUM_PATH:-} ]] || missing+=(chromium)
    command -v pgn-extract >/dev/null || [[ -x /usr/games/pgn-extract ]] || missing+=(pgn-extract)
    command -v docker-compose >/dev/null || docker compose version >/dev/null 2>&1 || missing+=(docker-compose)
    if ((${#missing[@]} == 0)); then
        return
    fi
    if ((EUID == 0)) && command -v apt-get >/dev/null; then
        echo "Installing ${missing[*]}."
        apt-get -qq update
        DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "${missing[@]}" >/dev/null
    else
        echo "Some tests will be skipped. To run them all: sudo apt install ${missing[*]}"
    fi
}
