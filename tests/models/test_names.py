import pytest
from django.core.exceptions import ValidationError

from games.models.names import validate_name


@pytest.mark.parametrize(
    "name",
    [
        "Ann",
        "Mary Ann",
        "O'Neil-7",
        "j.r_r",
        "Émile",
        "Алиса",
        "Σοφία",
        "山田たろう",
        "प्रिया",
        "مريم",
    ],
)
def test_a_name_in_one_script_is_fine(name):
    assert validate_name(name) is None


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("Al", "length"),
        (" A  ", "length"),
        ("A" * 25, "length"),
        ("\u0430lice", "scripts"),
        ("alic\u03b5", "scripts"),
        ("ali\u200bce", "invisible"),
        ("alice\u3164", "invisible"),
        ("alice\ufe0f", "invisible"),
        ("\u202eecila", "invisible"),
        ("<b>x</b>", "characters"),
        ("=1+1", "characters"),
        ("-1-1", "characters"),
        ("a/b/c", "characters"),
        ("...", "characters"),
        ("an\0n", "characters"),
        ("ann" + "\u0301" * 9, "characters"),
    ],
)
def test_an_invalid_name_is_refused_with_the_code_for_its_fault(name, code):
    with pytest.raises(ValidationError) as refusal:
        validate_name(name)
    assert refusal.value.code == code
