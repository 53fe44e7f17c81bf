"""Changing a repertoire, which only its owner does."""

from django.urls import path

from openings import api, views

app_name = "repertoire"
urlpatterns = [
    path("repertoire/", views.edit, name="edit"),
    path("api/v1/me/repertoire/", api.EditView.as_view(), name="api_edit"),
]
