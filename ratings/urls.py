from django.urls import path

from ratings.views import calculator, ladder, pairings

app_name = "ratings"
urlpatterns = [
    path("calculator/", calculator.calculator, name="calculator"),
    path("classes/<int:pk>/ladder/", ladder.leaderboard, name="ladder"),
    path("classes/<int:pk>/ladder/results/", ladder.result, name="record"),
    path("classes/<int:pk>/ladder/results/<int:match_pk>/", ladder.result, name="correct"),
    path("classes/<int:pk>/ladder/what-if/", ladder.what_if, name="what_if"),
    path("classes/<int:pk>/ladder/pairings/", pairings.pairings, name="pairings"),
]
