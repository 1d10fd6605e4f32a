from unittest.mock import Mock

from roguelike.ui.sound.speaker import Speaker


def test_music_plays_only_while_the_window_is_focused(start_app):
    app, mixer = start_app(), Mock()
    app.speaker = Speaker(mixer)
    for focused in (True, False, True):
        app.focused = focused
        app.after_frame()
    assert [call.args[0] for call in mixer.set_music.call_args_list] == ["title", "", "title"]
