"""`elocoach check-sync`: whether this machine can fetch games from Lichess and Chess.com."""

import sys
from dataclasses import asdict

import click

from elocoach.cli.terminal import json_option, print_json
from games.record import Site
from games.sites import NAMES, configured_site
from games.sites.diagnosis import diagnose


@click.command("check-sync")
@click.option("--lichess", metavar="NAME", default="DrNykterstein", show_default=True, help="Any account.")
@click.option("--chesscom", metavar="NAME", default="hikaru", show_default=True, help="Any account.")
@click.option("--only", type=click.Choice([site.value for site in NAMES]), help="Check one site.")
@click.option("--contact", default="", help="As on the admin's page.  [default: ELOCOACH_CONTACT]")
@json_option
def check_sync(lichess: str, chesscom: str, only: str | None, contact: str, as_json: bool) -> None:
    """Fetch a few games from each site as a sync would, store nothing, and say what is wrong."""
    findings = []
    for site, name in ((Site.LICHESS, lichess), (Site.CHESSCOM, chesscom)):
        # A sync of this account would give its name, where there is no other contact.
        client = configured_site(site, contact, asker=name)
        for finding in diagnose(site, client, name) if only in (None, site) else ():
            findings.append({"site": site, **asdict(finding)})
            if not as_json:
                click.echo(
                    f"{'ok  ' if finding.ok else 'FAIL'} {NAMES[site]}, {finding.step}: {finding.detail}"
                )
                if finding.advice:
                    click.echo(f"     {finding.advice}")
    works = all(finding["ok"] for finding in findings)
    if as_json:
        print_json({"ok": works, "findings": findings})
    if not works:
        sys.exit(1)
