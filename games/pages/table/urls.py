"""The routes of a campaign's pace and seats."""

from django.urls import path

from games.pages.table import absence, pace, seats

urlpatterns = [
    path("pace/", pace.pace, name="pace"),
    path("pace/deadline/", pace.move_deadline, name="move_deadline"),
    path("cast/<int:character_id>/absence/", absence.absence, name="absence"),
    path("cast/<int:character_id>/bring-back/", seats.bring_back, name="bring_back"),
    path("seats/", seats.table, name="table"),
    path("seats/members/", seats.change_member, name="change_member"),
    path("seats/take-on/", seats.take_on, name="take_on"),
    path("seats/waitlist/", seats.put_on_waitlist, name="put_on_waitlist"),
    path("seats/waitlist/<int:application_id>/", seats.answer, name="answer_application"),
]
