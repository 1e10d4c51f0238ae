from games.models.preferences import PREFERENCES


def test_a_program_can_set_every_preference_that_the_page_can(api_of, ann):
    api, path = api_of(ann), "accounts/preferences/"
    before = api.get(path)
    assert list(before) == PREFERENCES
    chosen = {"pace": "fast", "plays_forced_cards": True}
    assert api.post(path, chosen) == api.post(path, {}) == api.get(path) == before | chosen
    assert api.post(path, {"pace": "wild", "sound": True}, 400)["code"] == "invalid_choice"
    assert api.get(path)["sound"] is False
