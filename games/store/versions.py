"""The versions of a post as one viewer has them: no edit that they cannot see, and no words since hidden."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from engine.world.audience import EVERYONE, Audience, Viewer, together
from engine.world.prose import Digest
from games.markup.words import without_common_words, words_of
from games.models import Post
from games.store.logged_events import events_of_post
from games.store.post_record import PostRecord, Revision

# A text in order, as runs that each have one audience.
Runs = Sequence[tuple[Audience, str]]

_TAG = re.compile(r"(?<!\[)\[(?:/\s*)?[a-z]+(?:\s*=[^\[\]\n]*)?\]", re.IGNORECASE)


def runs_of(record: PostRecord, revision: Revision) -> Runs:
    return [(revision.audiences[scope], text) for scope, text in record.parts(revision)]


def who_sees_a_change(old: Runs, new: Runs, whole: Audience) -> Audience:
    """`whole` may read the text. The spaces around a secret that came or went are no change to the others."""
    before, after = _by_audience(old), _by_audience(new)
    changed = [each for each in before.keys() | after.keys() if before.get(each, "") != after.get(each, "")]
    return together(changed) if changed else whole


def audiences_of_edits(record: PostRecord) -> dict[int, Audience]:
    """By the edit's number, those for whom it changed something."""
    told: dict[int, Audience] = {}
    latest: dict[int, Runs] = {}
    for each in record.revisions:
        runs = runs_of(record, each)
        if each.number:
            readers = who_sees_a_change(latest.get(each.section, ()), runs, each.audiences[0])
            told[each.number] = together([told.get(each.number, ()), readers])
        latest[each.section] = runs
    return told


def _by_audience(runs: Runs) -> dict[Audience, str]:
    texts: dict[Audience, list[str]] = {}
    for audience, text in runs:
        texts.setdefault(audience, []).extend(text.split())
    return {audience: "".join(words) for audience, words in texts.items()}


def versions_for(viewer: Viewer, record: PostRecord, *, with_withheld: bool = False) -> list[Revision]:
    """Oldest first. Once words that the viewer could read go private, the versions before are withheld."""
    found = []
    for section in dict.fromkeys(each.section for each in record.revisions):
        revisions = [each for each in record.revisions if each.section == section]
        texts = [runs_of(record, each) for each in revisions]
        first = 0 if with_withheld else first_readable(viewer, texts)
        for number, revision in enumerate(revisions):
            whole = revision.audiences[0]
            if number and not viewer.sees(who_sees_a_change(texts[number - 1], texts[number], whole)):
                continue
            if number >= first and viewer.sees(whole):
                found.append(revision)
    return sorted(found, key=lambda each: each.number)


def first_readable(viewer: Viewer, texts: Sequence[Runs]) -> int:
    """The place of the first version that has none of the words that went from the viewer into a secret."""
    first = last_loss = 0
    lost: Counter[str] = Counter()
    seen = [_words(text for audience, text in runs if viewer.sees(audience)) for runs in texts]
    unseen = [_words(text for audience, text in runs if not viewer.sees(audience)) for runs in texts]
    for number in range(1, len(texts)):
        if gone := seen[number - 1] - seen[number]:
            lost, last_loss = lost + gone, number
        gained = unseen[number] - unseen[number - 1]
        # A new secret that shares only a "the" with what was taken out is no hiding of it.
        if without_common_words(lost & gained) or (lost & gained and not without_common_words(gained)):
            first, lost = last_loss, Counter()
    return first


def _words(texts: Iterable[str]) -> Counter[str]:
    return Counter(words_of(_TAG.sub(" ", " ".join(texts))))


def withheld_prose(campaign_id: int, posts: Iterable[int | None], viewer: Viewer) -> set[Digest]:
    """Of these posts' versions that are withheld from the viewer, with the action and the labels in them."""
    withheld: set[Digest] = set()
    edited = Post.objects.filter(campaign=campaign_id, seq__in=posts, edited_at__isnull=False)
    for seq in edited.values_list("seq", flat=True):
        record = PostRecord(campaign_id, events_of_post(campaign_id, seq))
        shown = versions_for(viewer, record)
        hidden = [each for each in versions_for(viewer, record, with_withheld=True) if each not in shown]
        withheld.update(digest for each in hidden for digest in each.digests)
        if hidden:
            withheld.update(_withheld_actions(viewer, record))
            withheld.update(roll.event.label for roll in record.hidden_rolls() if roll.event.label)
    return withheld


def _withheld_actions(viewer: Viewer, record: PostRecord) -> list[Digest]:
    """Each action but the post's last, and that too if it has words that are now a secret from the viewer."""
    now = [run for each in record.current.values() for run in runs_of(record, each)]
    last = [(EVERYONE, record.prose.text(each, erased="")) for each in record.actions[-1:]]
    return record.actions if first_readable(viewer, [last, now]) else record.actions[:-1]
