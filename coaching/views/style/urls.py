from django.urls import path

from coaching.api import style
from coaching.views.style import pages

app_name = "style"
urlpatterns = [
    path("players/<str:username>/style/", pages.style, name="style"),
    path("players/<str:username>/pieces/", pages.own_piece_values, name="own_pieces"),
    path("pieces/", pages.piece_values, name="pieces"),
    path("style/listing/", pages.listing, name="listing"),
    path("api/v1/players/<str:username>/style/", style.StyleView.as_view(), name="api_style"),
    path("api/v1/style/listing/", style.ListingView.as_view(), name="api_listing"),
    path("api/v1/games/<int:pk>/odds/", style.OddsView.as_view(), name="api_odds"),
    path("api/v1/pieces/", style.PieceValuesView.as_view(), name="api_pieces"),
]
