from django.urls import path

from ratings.api import ladder, skill

app_name = "ratings_api"
urlpatterns = [
    path("skill/", skill.SkillView.as_view(), name="skill"),
    path("classes/<int:pk>/ladder/", ladder.Standings.as_view(), name="ladder"),
    path("classes/<int:pk>/ladder/results/", ladder.Results.as_view(), name="results"),
    path("classes/<int:pk>/ladder/results/<int:match_pk>/", ladder.OneResult.as_view(), name="result"),
    path("classes/<int:pk>/ladder/pairings/", ladder.Pairings.as_view(), name="pairings"),
    path("classes/<int:pk>/ladder/pairings/<int:board>/", ladder.OneBoard.as_view(), name="board"),
]
