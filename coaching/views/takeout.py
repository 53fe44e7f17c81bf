"""Downloading all of one's own data."""

from django.contrib.auth.decorators import login_required
from django.http import StreamingHttpResponse

from accounts.access import SignedInRequest
from coaching.takeout import takeout
from coaching.views.downloads import zip_download


@login_required
def export(request: SignedInRequest) -> StreamingHttpResponse:
    return zip_download(takeout(request.user), "elocoach-data")
