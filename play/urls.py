from django.urls import path

from play import views

app_name = "play"
urlpatterns = [
    path("play/", views.lobby, name="lobby"),
    path("play/<int:pk>/", views.game_page, name="game"),
    path("classes/<int:pk>/boards/", views.boards, name="boards"),
]
