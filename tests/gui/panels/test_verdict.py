import pytest

from gui.common.theme import LIGHT


def colours_in(widget):
    image = widget.grab().toImage()
    return {image.pixelColor(x, y).name() for x in range(60) for y in range(image.height())}


@pytest.mark.parametrize(
    ("deal", "word", "colour"), [("(1 2)(3 4)", "Won", LIGHT.good), ("(1 2 3)(4)", "Lost", LIGHT.bad)]
)
def test_the_verdict_is_in_the_colour_of_its_kind(user, deal, word, colour):
    user.paste(deal)
    verdict = user.tab.watch.verdict
    assert verdict.plain_text.startswith(word)
    assert colours_in(verdict) & {LIGHT.good, LIGHT.bad} == {colour}
