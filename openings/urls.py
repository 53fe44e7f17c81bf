from django.urls import path

from openings import views

app_name = "openings"
urlpatterns = [
    path("", views.repertoire, name="repertoire"),
    path("status/", views.status, name="status"),
    path("next/", views.advice, name="advice"),
    path("pgn/", views.download, name="download"),
    path("explore/", views.explore, name="explore"),
    path("map/", views.network_map, name="map"),
    path("trends/", views.trends, name="trends"),
    path("opening/", views.opening, name="opening"),
    path("opponent/", views.opponent, name="opponent"),
]
