"""Disks that are full or read-only, and files that have been damaged."""

import errno
import shutil
import signal
from contextlib import contextmanager
from pathlib import Path

import pytest

from roguelike.cli import main
from roguelike.model.codec import encode
from roguelike.storage.saves import FORMAT


@contextmanager
def full(room_for):
    """The system itself refuses to let any file grow past this size."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room_for, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@contextmanager
def read_only():
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    def reading(path, mode="r", *rest, **named):
        return opened(path, mode, *rest, **named) if "r" in mode else refuse()

    opened = Path.open
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", reading)
        patch.setattr(Path, "mkdir", refuse)
        patch.setattr(Path, "unlink", refuse)
        yield


def play(app, show, keys):
    for key in keys.split():
        show(app, key)
        app.after_frame()
    return show(app)


@pytest.mark.parametrize("trouble", [lambda: full(0), lambda: full(60), read_only])
def test_play_goes_on_with_a_warning_until_the_disk_recovers(
    start_app, room, show, continued, home, trouble
):
    app = start_app(room)
    play(app, show, ".")
    good = home.save_of(app.run.name).read_bytes()
    with trouble():
        screen = play(app, show, "l > . . escape up enter")  # It will not save and leave.
    assert "Cannot save" in screen
    assert app.world.hero.actions == 5
    assert [path.read_bytes() for path in home.saves.iterdir()] == [good]
    app.after_frame()
    assert "Cannot save" not in play(app, show, ".")
    assert encode(continued(app).world) == encode(app.world)
    assert main(["replay", str(*home.recordings.iterdir()), "--verify"]) == 0


def test_a_run_in_a_read_only_folder_can_be_continued(save_run, room, show, continued):
    save_run(room)
    with read_only():
        app = continued()
        assert "Cannot save: Read-only" in play(app, show, ". .")
    app.after_frame()
    assert not continued().current
    assert continued(app).world.hero.actions == 2


def test_a_window_that_could_not_claim_a_run_never_overwrites_another(
    save_run, room, show, continued
):
    save_run(room)
    with read_only():
        late = continued()
    play(other := continued(), show, ". . .")
    other.autosave(closing=True)
    assert "gone on in another window or terminal" in play(late, show, "l")
    assert late.control.save()
    assert encode(continued().world) == encode(other.world)


def test_files_that_are_removed_in_play_come_back(start_app, room, show, continued, home):
    play(app := start_app(room), show, ". .")
    for folder in (home.saves, home.recovery, home.recordings):
        shutil.rmtree(folder)
    assert "Cannot save" not in play(app, show, ". .")
    assert continued(app).world.hero.actions == 4
    assert main(["replay", str(*home.recordings.iterdir()), "--verify"]) == 0


def test_settings_wait_for_the_disk(start_app, show):
    app = start_app()
    app.settings.animation = "slow"
    with read_only():
        app.after_frame()
        assert "Cannot save the settings" in show(app)
    app.after_frame()
    assert (app.warning, start_app().settings.animation) == ("", "slow")


@pytest.mark.parametrize(
    "spoil", [lambda d: b"", lambda d: d[:-9], lambda d: d[:99] + bytes([d[99] ^ 1]) + d[100:]]
)
def test_a_damaged_save_is_set_aside_and_nothing_is_lost(
    start_app, room, show, continued, home, capsys, spoil
):
    show(app := start_app(room), "l > .")
    path = home.save_of(app.run.name)
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    assert main(["saves"]) == 2
    out, error = capsys.readouterr()
    assert ("turn 3" in out, "damaged" in error) == (True, True)
    again = continued(app)
    with full(0):
        screen = show(again)
    assert "save was damaged" in screen
    assert encode(again.world) == encode(app.world)
    again.autosave(closing=True)
    [kept] = (home.data / "damaged").iterdir()
    assert kept.read_bytes() == spoilt
    assert str(kept) in again.stack.states[-1].text
    assert main(["saves"]) == 0


def test_a_newer_save_is_refused_although_there_is_a_spare(save_run, room, continued, home):
    path = save_run(room)
    newer = FORMAT._replace(version=FORMAT.version + 1).first_line + b"anything"
    path.write_bytes(newer)
    (app := continued()).autosave(closing=True)
    assert "newer version" in app.stack.states[-1].text
    assert (app.current, path.read_bytes()) == (None, newer)
