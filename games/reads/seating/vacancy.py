"""Whether a campaign's GMs have gone."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from engine.world.state import State
from games.models import Campaign, Member, SoloGame, Vacancy

DAYS_OF_SILENCE = 21
DAYS_OF_NOTICE = 7


@dataclass
class GmPresence:
    now: datetime
    # None if no GM has an account that can still sign in.
    last_heard: datetime | None
    # One that no GM has answered.
    notice: Vacancy | None

    @property
    def is_silent(self) -> bool:
        return self.last_heard is None or self.now - self.last_heard >= timedelta(days=DAYS_OF_SILENCE)

    @property
    def notice_ends_at(self) -> datetime | None:
        return self.notice.asked_at + timedelta(days=DAYS_OF_NOTICE) if self.notice else None

    @property
    def may_be_taken(self) -> bool:
        return self.last_heard is None or (
            self.notice_ends_at is not None and self.notice_ends_at <= self.now
        )


def gm_presence(campaign: Campaign, state: State, now: datetime) -> GmPresence:
    if SoloGame.objects.filter(campaign=campaign).exists():
        return GmPresence(now, now, None)
    gms = Member.objects.filter(campaign=campaign, number__in=state.gms(), user__is_active=True)
    last_heard = max(gms.values_list("active_at", flat=True), default=None)
    notice = (
        Vacancy.objects.filter(campaign=campaign, asked_at__gt=last_heard).first() if last_heard else None
    )
    return GmPresence(now, last_heard, notice)
