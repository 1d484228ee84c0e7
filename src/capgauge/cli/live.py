"""capgauge live"""

from dataclasses import asdict, replace
from pathlib import Path

import click

from capgauge.cli.captioner_options import captioner_options, chosen_translation
from capgauge.cli.console import showing_progress, warn
from capgauge.errors import InputError
from capgauge.reports.escape import one_line
from capgauge.reports.json_output import write_json

_FILE = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
_DASH = Path("-")


@click.command("live")
@captioner_options
@click.option("--device", metavar="NAME", help="Listen to this device: its id or part of its name.")
@click.option("--list-devices", is_flag=True, help="Show what can be listened to.")
@click.option(
    "--input", "media", type=_FILE, help="Caption audio or video, or - for 16 kHz mono s16le."
)
@click.option("--realtime", is_flag=True, help="Treat --input as live sound, which does not wait.")
@click.option("--save", type=_FILE, help="Write captions to a new .srt or .vtt file as they come.")
@click.option("--events", type=_FILE, help="Write every event to a new JSON Lines file, or -.")
@click.option("--json", "as_json", is_flag=True, help="Print events as JSON Lines: --events -.")
@click.option("--no-window", is_flag=True, help="Use the terminal even where there is a display.")
@click.option("--arrange", is_flag=True, help="Start with the window ready to be moved.")
def command(
    model: str | None,
    language: str | None,
    overrides: tuple[str, ...],
    settings_file: Path | None,
    translate_to: str | None,
    server: str | None,
    translation_model: str | None,
    device: str | None,
    list_devices: bool,
    media: Path | None,
    realtime: bool,
    save: Path | None,
    events: Path | None,
    as_json: bool,
    no_window: bool,
    arrange: bool,
) -> None:
    """Caption the computer's sound, live, over any window.

    Nothing leaves this machine unless you name a --server. Stop from the tray or with Ctrl-C.

    \b
    Examples:
      capgauge live
      capgauge live --language ja --translate-to en --save talk.srt
      capgauge live --translate-to ja --server http://localhost:8080
      capgauge live --input talk.mp4 --no-window --save talk.vtt
    """
    if list_devices:
        _print_devices(as_json)
        return
    if device is not None and media is not None:
        raise InputError("Give --device or --input, not both.")

    from capgauge.live import DEFAULT_MODEL, Settings, load_recogniser
    from capgauge.overlay.saving import print_event, saving
    from capgauge.overlay.session import caption_live, open_window
    from capgauge.overlay.sound import Sound
    from capgauge.overlay.terminal import TerminalDisplay

    settings = Settings.load(settings_file, overrides)
    translation = chosen_translation(translate_to, server, translation_model)
    prints_events = as_json or events == _DASH
    window = None
    if not (no_window or prints_events):
        window = open_window(translating=bool(translation), arranging=arrange, on_warning=warn)

    if media is None:
        sound = Sound.from_device(device)
    elif media == _DASH:
        sound = Sound.from_stdin(realtime=realtime)
    else:
        sound = Sound.from_file(media, realtime=realtime or window is not None)
        if not (sound.realtime or prints_events or events):
            settings = replace(settings, provisional_interval=0)  # nobody would see them

    log = None if events == _DASH else events
    with saving(save, log, translation.language if translation else None) as listeners:
        with showing_progress() as progress:
            recogniser = load_recogniser(model or DEFAULT_MODEL, settings, progress=progress)
        translator = None
        if translation:
            translator = translation.translator(recogniser, realtime=sound.realtime)
        caption_live(
            sound,
            recogniser,
            window or TerminalDisplay(captions=not prints_events),
            [*listeners, print_event] if prints_events else listeners,
            settings=settings,
            language=language,
            translator=translator,
        )


def _print_devices(as_json: bool) -> None:
    from capgauge.audio.capture import list_devices

    devices = list_devices()
    if as_json:
        write_json([asdict(device) for device in devices])
        return
    if not devices:
        warn("There is no device to listen to.")
    for device in devices:
        kind = "default" if device.is_default else "output" if device.is_loopback else "input"
        click.echo(f"{kind:8} {one_line(device.name)}  ({one_line(device.id)})")
