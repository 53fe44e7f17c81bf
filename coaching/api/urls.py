from django.urls import path

from coaching.api import practice, trials, worth

app_name = "coaching_api"
urlpatterns = [
    path("worth/", worth.WorthView.as_view(), name="worth"),
    path("drills/<int:pk>/threat/", practice.ThreatView.as_view(), name="threat"),
    path("drills/<int:pk>/answer/", practice.AnswerView.as_view(), name="answer"),
    path("trials/", trials.TrialsView.as_view(), name="trials"),
    path("trials/<uuid:key>/", trials.TrialView.as_view(), name="trial"),
]
