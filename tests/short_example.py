"""The end of the bundled example, where few players are left and a review is quick."""

from tankfold.study.example import FILES


def short_example(folder, hands=30):
    blocks = FILES[0].read_text("utf-8").split("PokerStars Hand #")[-hands:]
    (path := folder / "hands.txt").write_text("PokerStars Hand #".join(["", *blocks]), "utf-8")
    return path, FILES[1]
