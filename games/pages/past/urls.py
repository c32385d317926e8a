"""The routes of a campaign's history."""

from django.urls import path

from games.pages.past import book, charts, replay, retcons, why

urlpatterns = [
    path("book/", book.book_page, name="book"),
    path("book/download/", book.download, name="download_book"),
    path("cast/<int:character_id>/offer-again/", retcons.offer_again, name="offer_again"),
    path("cast/<int:character_id>/why/", why.why, name="why"),
    path("charts/", charts.charts, name="charts"),
    path("retcons/", retcons.retcons, name="retcons"),
    path("turns/", replay.history, name="history"),
    path("turns/<int:turn>/", replay.turn_page, name="past_turn"),
    path("undone/<int:post_id>/", replay.undone_turn, name="undone_turn"),
    path("veil/", retcons.veil, name="veil"),
]
