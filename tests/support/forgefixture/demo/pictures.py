"""The demo's avatars and the diagram that its pull request changes."""

from .canvas import Canvas


def portrait(background: str, skin: str, hair: str, shirt: str, hair_length: int) -> bytes:
    canvas = Canvas(128, 128, background)
    canvas.box(33, 18, 62, hair_length, 30, hair)
    canvas.box(20, 94, 88, 80, 34, shirt)
    canvas.box(55, 76, 18, 28, 9, skin)
    canvas.box(40, 34, 48, 54, 23, skin)
    canvas.box(38, 24, 52, 22, 11, hair)
    for x in (54, 74):
        canvas.disc(x, 60, 3, "#2b2233")
    return canvas.png()


def robot() -> bytes:
    canvas = Canvas(128, 128, "#6d4fd6")
    canvas.box(61, 22, 6, 20, 1, "#f3efff")
    canvas.disc(64, 22, 7, "#ffd166")
    canvas.box(16, 60, 96, 22, 8, "#c5b6f7")
    canvas.box(26, 38, 76, 66, 20, "#f3efff")
    canvas.box(35, 53, 58, 28, 14, "#2d2160")
    for x in (51, 77):
        canvas.disc(x, 67, 6, "#6ff0dc")
    canvas.box(53, 88, 22, 5, 2.5, "#6d4fd6")
    return canvas.png()


def logo() -> bytes:
    canvas = Canvas(128, 128, "#12343b")
    for row, width in enumerate((48, 24, 36)):
        canvas.box(24, 31 + 24 * row, width, 16, 8, "#4fd1b5")
        canvas.box(32 + width, 31 + 24 * row, 72 - width, 16, 8, "#f4f1e8")
    return canvas.png()


def pipeline(with_config: bool) -> bytes:
    """Input, parser and records in a row; the pull request adds the config below the parser."""
    canvas = Canvas(420, 200, "#f6f8fa")

    def stage(left: int, top: int, colour: str) -> None:
        canvas.box(left, top, 96, 60, 10, colour)
        for line, width in enumerate((44, 64, 54)):
            canvas.box(left + 16, top + 14 + 13 * line, width, 6, 3, "#ffffff")

    top = 24 if with_config else 70
    canvas.box(70, top + 28, 280, 4, 1, "#afb8c1")
    if with_config:
        canvas.box(208, top + 30, 4, 100, 1, "#afb8c1")
        stage(162, 116, "#e8912d")
    for left, colour in ((24, "#6e7781"), (162, "#2f7de1"), (300, "#2da44e")):
        stage(left, top, colour)
    return canvas.png()
