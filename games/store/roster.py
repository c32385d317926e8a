"""A campaign's member map: who is behind each number in the log."""

from collections.abc import Iterable
from functools import cached_property

from django.contrib.auth.models import AnonymousUser

from accounts.models import FormerName, User
from engine.names import did_you_mean, name_key
from engine.refusal import Refusal
from games.models import Member

Visitor = User | AnonymousUser


class Roster:
    def __init__(self, members: Iterable[Member]) -> None:
        self._unread = members

    @cached_property
    def members(self) -> dict[int, Member]:
        """The members by number, fetched on first use, since some appends never ask who anyone is."""
        return {member.number: member for member in self._unread}

    @classmethod
    def of(cls, campaign_id: int) -> "Roster":
        return cls(Member.objects.filter(campaign_id=campaign_id).order_by("number"))

    def number_of(self, user: Visitor) -> int | None:
        if user.pk is None:
            return None
        return next((each.number for each in self.members.values() if each.user_id == user.pk), None)

    def number_named(self, typed: str) -> int:
        numbers = {name_key(each.name): each.number for each in self.members.values()}
        if number := numbers.get(name_key(typed).removeprefix("@")):
            return number
        if number := self.formerly_called(typed.strip().removeprefix("@")):
            return number
        hint = did_you_mean(typed, (each.name for each in self.members.values()))
        raise Refusal(f"No member of this campaign is called “{typed[:80]}”.{hint}")

    def formerly_called(self, name: str) -> int | None:
        """Returns the member who once had this username. No other account can have taken it."""
        return self.former_names.get(name_key(name))

    @cached_property
    def former_names(self) -> dict[str, int]:
        numbers = {each.user_id: each.number for each in self.members.values() if each.user_id}
        names = FormerName.objects.filter(user__in=numbers)
        return {name_key(each.name): numbers[each.user_id] for each in names}

    def name_of(self, number: int | None) -> str:
        return "" if number is None else self.members[number].name

    def has_account(self, number: int | None) -> bool:
        return number is not None and self.members[number].user_id is not None

    @property
    def has_placeholders(self) -> bool:
        return any(each.is_placeholder for each in self.members.values())

    def enrol(self, campaign_id: int, user: User) -> int:
        """Returns the user's member number, adding them if need be. Call it under the campaign's lock."""
        number = self.number_of(user)
        if number is None:
            number = max(self.members, default=0) + 1
            self.members[number] = Member.objects.create(
                campaign_id=campaign_id, number=number, user=user, name=user.username
            )
        return number
