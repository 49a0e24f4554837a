import pytest

from render.settings import Settings, SettingsFile


def test_a_change_is_there_at_the_next_start(settings):
    SettingsFile().change(shake=0.5, size=(960, 540), keys={"jump": ("k",)})
    file = SettingsFile()
    assert file.settings == Settings(shake=0.5, size=(960, 540), keys={"jump": ("k",)})
    assert (file.problems, file.settings.keymap.keys("jump")) == ([], ("k",))


@pytest.mark.parametrize(
    ("entry", "told"),
    [
        ('"shake": 7', "shake: expected a number from 0 to 1"),
        ('"vsync": "no"', "vsync: expected true or false"),
        ('"musicVolum": 5', 'did you mean "musicVolume"'),
        ('"keys": {"fly": ["k"]}', "keys.fly"),
        ('"quality": low', "line 2"),
    ],
)
def test_a_faulty_file_is_used_as_far_as_it_goes_and_kept(settings, entry, told):
    settings.write_text(text := f'{{\n{entry},\n"language": "ja"\n}}')
    file = SettingsFile()
    assert file.settings == Settings(language="ja")
    assert told in file.problems[0] and settings.read_text() == text
    file.change(ui_scale=120)
    assert file.kept.read_text() == text
    assert SettingsFile().settings == Settings(language="ja", ui_scale=120)


@pytest.mark.parametrize("data", [b"", b"\xff", b"[]", b"7", b"[" * 10**5], ids=len)
def test_a_file_of_no_settings_means_the_usual_ones(settings, data):
    settings.write_bytes(data)
    file = SettingsFile()
    assert file.settings == Settings() and file.problems


def test_a_folder_in_its_place_is_left_and_changes_hold_for_the_run(settings):
    settings.mkdir()
    file = SettingsFile()
    file.change(language="ja")
    assert file.settings.language == "ja" and "folder" in file.failure and settings.is_dir()
