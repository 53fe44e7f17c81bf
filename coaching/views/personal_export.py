"""Downloading all of one's own data."""

from allauth.core import ratelimit
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, HttpResponseBase

from accounts.access import SignedInRequest
from accounts.downloads import zip_download
from coaching.personal_export import export_zip


@login_required
def export(request: SignedInRequest) -> HttpResponseBase:
    if refusal := ratelimit.consume_or_429(request, action="export", limit_get=True):
        return HttpResponse(refusal.content, status=429)
    return zip_download(export_zip(request.user), "elocoach-data")
