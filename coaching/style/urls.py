from django.urls import path

from coaching.style import api, views

app_name = "style"
urlpatterns = [
    path("players/<str:username>/style/", views.style, name="style"),
    path("players/<str:username>/pieces/", views.own_piece_values, name="own_pieces"),
    path("pieces/", views.piece_values, name="pieces"),
    path("style/listing/", views.listing, name="listing"),
    path("api/v1/players/<str:username>/style/", api.StyleView.as_view(), name="api_style"),
    path("api/v1/style/listing/", api.ListingView.as_view(), name="api_listing"),
    path("api/v1/games/<int:pk>/odds/", api.OddsView.as_view(), name="api_odds"),
    path("api/v1/pieces/", api.PieceValuesView.as_view(), name="api_pieces"),
]
