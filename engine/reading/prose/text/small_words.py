"""The closed classes of English words. These are matched as they are spelt, with no stemming."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


DETERMINERS = word_set("a an the my his her their its your our own some")
POINTERS = word_set("this that these those")
PREPOSITIONS = word_set(
    "at into onto on upon in to toward towards for against through with from of by over past behind beside "
    "near under across between around round off out up down inside among using via"
)
SUBJECTS = word_set("i he she they it we you")
AUXILIARIES = word_set("is are am was were be been has have had will would can could should must not")
REFLEXIVES = word_set("myself himself herself themself themselves self")
SMALL_WORDS = (
    DETERMINERS
    | POINTERS
    | PREPOSITIONS
    | SUBJECTS
    | AUXILIARIES
    | word_set("me us him them and or but so no who which as if then all any each one than more there")
)
