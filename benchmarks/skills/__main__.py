"""python -m benchmarks.skills ARCHIVE... [--part findings|status|cost|table]

`table` writes engine/skills/peers.json from all the archives, and runs only when it is named.
"""

import msgspec

from benchmarks.skills import cost, findings, status
from benchmarks.skills.accounts import accounts_of, parser_for
from engine.skills.fitting import fit_table
from engine.skills.peers import TABLE


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--part", choices=["findings", "status", "cost", "table"], action="append")
    options = parser.parse_args()
    accounts, parts = accounts_of(options), options.part or ["findings", "status", "cost"]
    if "table" in parts:
        table = fit_table([one.games for one in accounts if one.is_long])
        TABLE.write_bytes(msgspec.json.format(msgspec.json.encode(table), indent=1) + b"\n")
    if "findings" in parts:
        findings.run(accounts)
    if "status" in parts:
        status.run(accounts)
    if "cost" in parts:
        cost.run(options.archives, accounts)


if __name__ == "__main__":
    main()
