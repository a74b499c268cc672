import pytest

from core.model.errors import Refusal
from core.parsing.loose_toml import parse


@pytest.mark.parametrize("key", ["strategies", "strategy"])
@pytest.mark.parametrize(
    "value", ["“sum”, “pairs”", "\u2018sum\u2019,\u2018pairs\u2019", "„sum“, „pairs“  # the “best” two"]
)
def test_strategies_may_each_have_their_own_curly_quotes(key, value):
    assert parse(f"{key} = {value}") == {key: ["sum", "pairs"]}


def test_other_text_loses_only_its_outer_quotes():
    assert parse("title = “Sum”, “pairs”") == {"title": "Sum”, “pairs"}


@pytest.mark.parametrize(
    ("text", "advice"), [('text = "One.\n\nTwo."', "three marks"), ('answers = ["a" "b"]', "lacks a comma")]
)
def test_a_broken_text_or_list_is_told_what_it_lacks(text, advice):
    with pytest.raises(Refusal, match=advice):
        parse(text)
