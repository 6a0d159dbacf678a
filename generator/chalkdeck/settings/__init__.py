"""Settings: front matter over course.yml over other tools' config files."""

from chalkdeck.settings.front_matter import split_front_matter
from chalkdeck.settings.merge import deck_settings, folder_settings, is_own_theme
from chalkdeck.settings.spelling import one_slip_apart

__all__ = [
    "deck_settings",
    "folder_settings",
    "is_own_theme",
    "one_slip_apart",
    "split_front_matter",
]
