"""What differs between writing systems: spaces between words, accents, and direction."""

import re
import unicodedata

# These are the insides of regular expressions' character classes.
HIRAGANA = "\u3041-\u3096"
HANGUL = "\uac00-\ud7a3"
# A word may end at any letter of Chinese, Japanese or Thai, and Korean joins particles to its words.
UNSPACED = (
    f"{HIRAGANA}{HANGUL}\u0e01-\u0e30\u0e32\u0e33\u0e40-\u0e46\u3005-\u3007\u30a1-\u30fa\u30fc-\u30ff"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9d\U00020000-\U000323af"
)
# Accents and vowel points, which belong to a word although \w does not match them.
ACCENTS = (
    "\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u064b-\u065f"
    "\u0670\u0900-\u0963\u0966-\u0dff\u0e31\u0e34-\u0e3a\u0e47-\u0e4e\u3099\u309a\uff9e\uff9f"
)
RIGHT_TO_LEFT = "\u05d0-\u05f2\u0620-\u064a\u066e-\u06d3\u0710-\u07b1\ufb1d-\ufdfb\ufe70-\ufefc"

# Letters that people type as plainer ones, and that Unicode does not take apart.
_PLAINER = str.maketrans(
    {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | {"ى": "ي", "ی": "ي", "ک": "ك", "ٱ": "ا", "ة": "ه", "ـ": ""}
)
# Russian й and the voiced kana are letters in their own right, so they keep their marks.
_OPTIONAL_MARK = re.compile(
    "(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f\u0591-\u05bd\u05bf\u05c1-\u05c7\u0610-\u061a\u064b-\u065f\u0670]"
)


def folded(text: str) -> str:
    """Returns the text in lower case and without its accents, as someone might type it in a hurry."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold()
    return unicodedata.normalize("NFC", _OPTIONAL_MARK.sub("", letters)).translate(_PLAINER)
