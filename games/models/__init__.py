"""The tables: the truth, the projections rebuilt from it, and work in progress."""

from games.models.ballots import Ballot
from games.models.following import Follow, Like
from games.models.history import FigureChange, Retcon
from games.models.notices import ChannelMessage, MailChoice, Notice, Webhook
from games.models.pacing import Application, Schedule, StandingOrder, Vacancy
from games.models.packs import StoredPack, UploadedPack
from games.models.pending import (
    DemoCampaign,
    Desk,
    Invitation,
    ReadMark,
    Receipt,
    Report,
    TalkPost,
    UnsentPost,
)
from games.models.permanent import Campaign, Event, FormerHome, Member, Picture, Prose, TurnSeeds
from games.models.projections import Fragment, Post, SearchRow
from games.models.quota import SpaceUsed
from games.models.shelves import StoredShelf
from games.models.snapshots import Snapshot
from games.models.stages import SoloGame, Trial
from games.models.task_failures import TaskFailure
from games.models.transfers import Handover, Transfer, TransferChunk

__all__ = [
    "Application",
    "Ballot",
    "Campaign",
    "ChannelMessage",
    "DemoCampaign",
    "Desk",
    "Event",
    "FigureChange",
    "Follow",
    "FormerHome",
    "Fragment",
    "Handover",
    "Invitation",
    "Like",
    "MailChoice",
    "Member",
    "Notice",
    "Picture",
    "Post",
    "Prose",
    "ReadMark",
    "Receipt",
    "Report",
    "Retcon",
    "Schedule",
    "SearchRow",
    "Snapshot",
    "SoloGame",
    "SpaceUsed",
    "StandingOrder",
    "StoredPack",
    "StoredShelf",
    "TalkPost",
    "TaskFailure",
    "Transfer",
    "TransferChunk",
    "Trial",
    "TurnSeeds",
    "UnsentPost",
    "UploadedPack",
    "Vacancy",
    "Webhook",
]
