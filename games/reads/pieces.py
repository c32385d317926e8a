"""One prepared thing as a file, and what taking such a file in would replace."""

from engine.names import name_key
from engine.refusal import Refusal
from engine.scenario.adding import already_there
from engine.scenario.pieces import Kind, PageEntry, Pieces, piece_of, with_needs, write_pieces
from games.reads.reader import Reader
from games.reads.stages import stages_of
from games.reads.wiki import one_page, titled_pages


def piece_file(reader: Reader, kind: Kind, name: str) -> str:
    reader.require_gm("download what is prepared")
    if kind == "pages":
        for row in titled_pages(reader):
            if name_key(row.title) == name_key(name):
                return write_pieces(
                    Pieces(pages=[PageEntry(row.title, one_page(reader, row.id).text, row.folder)])
                )
    elif kind == "stages":
        for stage in stages_of(reader):
            if stage.key == name_key(name):
                return write_pieces(with_needs(reader.state, Pieces(stages=[stage])))
    else:
        return write_pieces(piece_of(reader.state, kind, name))
    raise Refusal(f"There is nothing called “{name[:80]}” to download. It may have been renamed or removed.")


def replaced_by(reader: Reader, pieces: Pieces) -> list[str]:
    titles = {name_key(each.title) for each in titled_pages(reader)}
    return already_there(reader.state, pieces) + [
        e.title for e in pieces.pages if name_key(e.title) in titles
    ]
