"""The composer's choices as radio buttons: their values, and which one is selected."""

from dataclasses import dataclass

from games.composing.choices import Choice, Choices

TALK = "talk"
# Each is followed by a reading. The first is the writer's own choice, and the second the composer's.
PICKED, SURE = "do:", "sure:"


def reading_in(value: str) -> str | None:
    """The reading that a button stands for, or None for just talk."""
    return value.partition(":")[2] if value.startswith((PICKED, SURE)) else None


@dataclass(frozen=True)
class Button:
    choice: Choice
    value: str
    is_selected: bool


@dataclass(frozen=True)
class ComposerChoices:
    choices: Choices
    # The value of the last button that the writer pressed. After that, the composer selects none for them.
    picked: str = ""
    # Whether the text has an action tag, which is declared unless a move is picked.
    is_tagged: bool = False
    is_read: bool = False

    @property
    def moves(self) -> list[Button]:
        choices = self.choices
        buttons = [self._button(each) for each in choices.moves]
        if choices.is_sure and not (self.picked or self.is_tagged or choices.replaces):
            buttons[0] = Button(choices.moves[0], SURE + choices.moves[0].reading.action, True)
        return buttons

    @property
    def for_the_gm(self) -> Button | None:
        if (choice := self.choices.for_the_gm) is None:
            return None
        if self.is_tagged:
            return Button(choice, SURE, not any(each.is_selected for each in self.moves))
        return self._button(choice)

    @property
    def is_talk(self) -> bool:
        return self.picked == TALK

    def _button(self, choice: Choice) -> Button:
        value = PICKED + choice.reading.action
        return Button(choice, value, value == self.picked)
