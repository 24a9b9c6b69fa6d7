import pytest

from josagye.chat.phrasebook import Phrasebook
from josagye.events import public
from tests.support.shell import write
from tests.support.wording import voice_with


@pytest.fixture
def feature(tmp_path, monkeypatch):
    """Makes a package with one wording file, and gives its name."""
    monkeypatch.syspath_prepend(tmp_path)

    def make(name, file, content):
        package = f"{tmp_path.name}_{name}"
        write(tmp_path / package / "__init__.py", "")
        write(tmp_path / package / "wording" / file, content)
        return package

    return make


@pytest.mark.parametrize(
    ("file", "phrase"), [("own.toml", "bell.rung"), ("reworded.toml", "dice.bad_size")], ids=["own", "core"]
)
def test_two_features_cannot_give_one_phrase(feature, file, phrase):
    one, other = (feature(name, file, f'{phrase} = "땡"') for name in ("one", "other"))
    with pytest.raises(ValueError, match=phrase):
        Phrasebook([one], [other])


def test_only_the_cores_phrases_can_be_reworded(feature):
    with pytest.raises(ValueError, match="bad_sise"):
        Phrasebook([feature("bells", "reworded.toml", 'dice.bad_sise = "땡"')])


def test_a_rewording_holds_only_while_its_feature_is_in_force(feature):
    bells = feature("bells", "reworded.toml", 'dice.bad_size = "땡"')
    assert Phrasebook([bells]).defaults["dice.bad_size"] == ["땡"]
    assert Phrasebook([], [bells]).defaults == Phrasebook().defaults


def test_a_phrase_inside_another_follows_the_features_in_force():
    entry = public("manual.entry", examples=["[D50]"], key="D50")
    assert "전투" in voice_with().say(entry)
    assert voice_with().with_defaults(Phrasebook()).say(entry).startswith("[D50]\n  주사위를 굴립니다. [3D6")
