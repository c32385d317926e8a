"""The routes under /api/v1/."""

from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularAPIView

from games.api import (
    campaigns,
    characters,
    history,
    moves,
    names,
    past,
    pictures,
    posts,
    retcons,
    schedule,
    seats,
    single_actions,
    task_failures,
    turns,
)

app_name = "api"

_JSON_FIRST = [OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer]

_of_campaign: list[URLPattern | URLResolver] = [
    path("", campaigns.OneCampaign.as_view()),
    path("applications/", seats.Applications.as_view()),
    path("applications/<int:application_id>/", seats.OneApplication.as_view()),
    path("applications/<int:application_id>/approve/", seats.Approve.as_view()),
    path("battle-map/", pictures.PinnedMap.as_view()),
    path("book/", past.TheBook.as_view()),
    path("characters/", characters.Characters.as_view()),
    path("characters/<int:character_id>/", characters.OneCharacter.as_view()),
    path("characters/<int:character_id>/absence/", seats.Absence.as_view()),
    path("characters/<int:character_id>/bring-back/", seats.BringBack.as_view()),
    path("characters/<int:character_id>/action/", characters.CurrentAction.as_view()),
    path("characters/<int:character_id>/moves/", moves.Moves.as_view()),
    path("characters/<int:character_id>/npc-action/", single_actions.NpcAction.as_view()),
    path("characters/<int:character_id>/question/", single_actions.Question.as_view()),
    path("characters/<int:character_id>/resolve/", single_actions.ResolveNow.as_view()),
    path("characters/<int:character_id>/pass/", characters.Pass.as_view()),
    path("characters/<int:character_id>/portrait/", pictures.Portrait.as_view()),
    path("characters/<int:character_id>/figures/", past.SheetFigures.as_view()),
    path("characters/<int:character_id>/offer-again/", retcons.OfferAgain.as_view()),
    path("characters/<int:character_id>/why/", past.Why.as_view()),
    path("charts/", past.Charts.as_view()),
    path("deadline/", schedule.Deadline.as_view()),
    path("events/", history.Events.as_view()),
    path("failed-tasks/", task_failures.FailedTasks.as_view()),
    path("failed-tasks/<int:task_id>/", task_failures.OneFailedTask.as_view()),
    path("invitations/", campaigns.Invitations.as_view()),
    path("invitations/<int:invitation_id>/", campaigns.OneInvitation.as_view()),
    path("karma/", campaigns.Karma.as_view()),
    path("members/", seats.Members.as_view()),
    path("members/<str:username>/", seats.OneMember.as_view()),
    path("names/", names.Names.as_view()),
    path("pictures/", pictures.Pictures.as_view()),
    path("posts/", posts.Posts.as_view()),
    path("posts/<int:post_id>/", posts.OnePost.as_view()),
    path("posts/<int:post_id>/bbcode/", posts.BBCode.as_view()),
    path("posts/<int:post_id>/erase/", posts.Erase.as_view()),
    path("posts/<int:post_id>/history/", posts.History.as_view()),
    path("posts/<int:post_id>/quote/", posts.Quote.as_view()),
    path("posts/<int:post_id>/report/", posts.Report.as_view()),
    path("preview/", posts.PreviewPost.as_view()),
    path("replay/<int:turn>/", past.Replay.as_view()),
    path("retcons/", retcons.Retcons.as_view()),
    path("schedule/", schedule.CampaignSchedule.as_view()),
    path("search/", posts.Search.as_view()),
    path("state/", history.PublishedState.as_view()),
    path("state/now/", history.PresentState.as_view()),
    path("", include("games.api.world.urls")),
    path("take-on/", seats.TakeOn.as_view()),
    path("turns/<int:turn>/", turns.TurnDesk.as_view()),
    path("turns/<int:turn>/claim/", turns.Claim.as_view()),
    path("turns/<int:turn>/resolve/", turns.ResolveTurn.as_view()),
    path("undone/<int:post_id>/", past.UndoneTurn.as_view()),
    path("undone-actions/", retcons.UndoneActions.as_view()),
    path("veil/", retcons.TheVeil.as_view()),
]

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(renderer_classes=_JSON_FIRST), name="schema"),
    path("campaigns/", campaigns.Campaigns.as_view()),
    path("campaigns/<int:campaign_id>/", include(_of_campaign)),
    path("desks/", turns.MyDesks.as_view()),
    path("", include("games.api.notices")),
    path("", include("games.api.moving_in")),
    path("", include("games.api.archives")),
    path("invitations/<slug:code>/accept/", campaigns.AcceptInvitation.as_view()),
]
