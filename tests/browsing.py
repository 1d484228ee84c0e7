"""Using the review page in a browser test."""

import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect
from studies import tone

expect.set_options(timeout=30_000)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).last.click()


def confirm(page):
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Enter")


def text_box(page):
    return page.get_by_label("What you hear")


def wait_until_saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def with_sound(study, id, tmp_path, seconds=3):
    (tmp_path / "sound.wav").write_bytes(tone(seconds))
    study.clip(id).attach_audio(tmp_path / "sound.wav")
    return study


@contextmanager
def killed_afterwards(folder):
    command = [sys.executable, "-m", "capgauge", "review", folder, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()
