"""Writes a post that tells an outcome: the narration, and then the facts."""

from collections.abc import Mapping, Sequence

from engine.events import Fact
from engine.events.forum import MAIN_TEXT, PostWritten
from engine.events.turn import ActionTaken
from engine.world.audience import Audience, shared
from engine.world.character import Character
from engine.world.prose import Digest
from engine.world.state import State
from engine.world.witnesses import scene_audience
from games.appending.writer import Writer
from games.composing.composition import compose
from games.composing.typed_rulings import StepProse
from games.writes.post_text import PostText


def write_outcome(
    writer: Writer,
    head: PostWritten,
    audience: Audience,
    narration: Mapping[int, str],
    facts: Sequence[Fact],
    steps: Mapping[Digest, StepProse],
) -> int:
    """Appends the post and returns its id. An action's narration is as secret as the action."""
    post, state = writer.next_seq, writer.state
    addressees = writer.addressees(head.author)
    rows = {
        fact.event.action.character: fact.audience for fact in facts if isinstance(fact.event, ActionTaken)
    }
    # Each row has a section, even an empty one, so that it can be narrated after publishing.
    sections = {MAIN_TEXT: audience} | (rows if head.is_turn else {})
    for key in sorted(narration.keys() - sections.keys() & state.characters.keys()):
        sections[key] = _audience_without_row(state, state.characters[key])

    writer.append([Fact(head, audience)], post)
    text = PostText(writer, post)
    for section, readers in sections.items():
        if state.viewer(head.author).sees(readers):
            character = state.characters.get(section)
            text.write(
                compose(narration.get(section, ""), addressees, head.author, readers, character), section
            )
    named = {getattr(fact.event, "prose", None) for fact in facts}
    for digest, step in steps.items():
        if digest in named:
            writer.keep_prose(step.text, rows[step.character], post, step.salt)
    writer.append(facts, post)
    return post


def _audience_without_row(state: State, character: Character) -> Audience:
    """Returns who may read the narration of a character who took no action."""
    return shared(character.audience, scene_audience(state, character.scene))
