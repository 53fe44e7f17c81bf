"""Saying no to a whole request, as a page or as JSON."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def refuse(request: HttpRequest, status: int, heading: str, cause: str) -> HttpResponse:
    if is_api(request):
        return JsonResponse({"detail": f"{heading}. {cause}"}, status=status)
    return render(request, "error.html", {"heading": heading, "cause": cause}, status=status)
