"""One import: how it went, who the owner is, and deleting it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest
from accounts.refusal import refusal_as_message
from games import importing, store
from jobs.owed import failure_of


@login_required
def import_page(request: SignedInRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(request.user.imports, pk=pk)
    context = {
        "player": request.user,
        "source": source,
        "failure": failure_of("import", pk),
        "page": Paginator(source.skipped_games.all(), 50).get_page(request.GET.get("page")),
    }
    return render(request, "games/import.html", context)


@login_required
@require_POST
def choose_owner(request: SignedInRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(request.user.imports, pk=pk)
    with refusal_as_message(request):
        importing.choose_owner(source, request.POST.get("name", ""))
        return redirect("coaching:tab", request.user.username)
    return redirect(source)


@login_required
def delete_import(request: SignedInRequest, pk: int) -> HttpResponse:
    source = get_object_or_404(request.user.imports, pk=pk)
    if request.method != "POST":
        return render(request, "games/delete_import.html", {"player": request.user, "source": source})
    count = store.delete_import(source)
    text = ngettext(
        "Deleted the import and %(count)d game.", "Deleted the import and %(count)d games.", count
    )
    messages.success(request, text % {"count": count})
    return redirect("games:add")
