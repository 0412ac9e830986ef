import pytest

from pensionati import InputError, Rules
from pensionati.files.formats.boards import parse_board

BOARD = Rules().board
TEXT = f"{BOARD}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        "\n\n" + TEXT.lower().replace("\n", " \n\n"),
        " ".join(TEXT),
        "\n".join(";".join(row) for row in BOARD.rows),
        TEXT.replace("...", "…"),
        f"```text\n{TEXT}```\n",
    ],
    ids=["windows", "mac", "blank lines", "spaces", "csv", "ellipses", "fence"],
)
def test_towns_as_people_save_them(text, encoding):
    assert parse_board(text.encode(encoding), "town.txt") == BOARD


def test_an_ellipsis_from_windows():
    assert parse_board(TEXT.replace("...", "…").encode("cp1252"), "town.txt") == BOARD


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"P.~xH", "Cell d1"),
        (b"", "empty"),
        (b"{\\rtf1 P.~.H}", "plain text"),
        (b"P.~.H" + b"." * 22, "26 × 26"),
        (b"." * 200_000, "26 × 26"),
    ],
    ids=["character", "empty", "rtf", "wide", "huge"],
)
def test_refusals_name_the_file(data, message):
    with pytest.raises(InputError, match=rf"^town\.txt: .*{message}"):
        parse_board(data, "town.txt")
