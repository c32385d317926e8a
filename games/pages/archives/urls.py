"""The routes of archives, forks and placeholders."""

from django.urls import path

from games.pages.archives import fork, placeholders, transfers

urlpatterns = [
    path("archives/", transfers.hand_in, name="hand_in_archive"),
    path("archives/<int:transfer_id>/", transfers.transfer, name="transfer"),
    path("archives/<int:transfer_id>/file/", transfers.file, name="transfer_file"),
    path("campaigns/<int:campaign_id>/archive/", transfers.archive, name="archive"),
    path("campaigns/<int:campaign_id>/archive/export/", transfers.export, name="export"),
    path("campaigns/<int:campaign_id>/fork/", fork.fork, name="fork"),
    path("campaigns/<int:campaign_id>/placeholders/", placeholders.placeholders, name="placeholders"),
    path("campaigns/<int:campaign_id>/placeholders/link/", placeholders.link, name="placeholder_link"),
    path("handovers/<slug:code>/", placeholders.handover, name="handover"),
]
