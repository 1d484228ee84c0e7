"""The bench with other people's captioners, good and bad."""

import subprocess
import sys

import psutil
import pytest

from capgauge.audio.chunks import silence, to_pcm
from capgauge.audio.decode import load
from capgauge.transcript import Transcript

LINGERING_CHILD = """
    import subprocess
    child = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(300)"])
    open("pid.new", "w").write(f"{os.getpid()} {child.pid}")
    os.rename("pid.new", "pids")
"""


def are_gone(pids):
    def is_gone(pid):
        try:
            return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(is_gone, pids.read_text().split()))


def test_it_hears_the_clip_as_pcm_and_then_silence(rig):
    clip = rig.clip("a")
    rig.bench("r", *rig.command("open('heard', 'wb').write(hear())"))
    assert (rig.root / "heard").read_bytes() == to_pcm(load(clip.audio)) + to_pcm(silence(2))


@pytest.mark.parametrize(
    "output",
    [
        "hello\n\nworld",
        "\ufeffhello\r\nworld\r\n",
        '{"kind": "provisional", "text": "yellow"}\n{"text": "hello"}\n\n{"text": "world"}\n',
        '\ufeff { "text": "hello"}\r\n{"kind": "provisional", "text": "world"}',
    ],
)
def test_it_may_write_plain_lines_or_events(rig, output):
    rig.clip("a")
    rig.bench("r", *rig.command(f"hear(); sys.stdout.buffer.write({output.encode()})"))
    assert [cue.text for cue in rig.set.run("r").transcript("a").cues] == ["hello", "world"]


def test_ids_and_languages_reach_it_only_as_environment_text(rig):
    rig.clip("$(touch owned); `x` '猫'", "猫", language="Japanese")
    rig.bench("r", *rig.command("hear(); print(clip, os.environ['CAPGAUGE_LANGUAGE'])"))
    [[event]] = rig.events("r").values()
    assert event.text == "$(touch owned); `x` '猫' ja"


def test_untimed_lines_are_not_taken_to_fall_outside_the_audible_spans(rig):
    rig.clip("a", seconds=5).update(spans=[(2000, 5000)])
    rig.set.clip("a").set_reference(Transcript("hello world"), "blind", replace=True)
    assert rig.bench("r", *rig.command("hear(); print('hello world')"))["total"]["errors"] == 0


def test_a_slow_last_line_is_waited_for(rig):
    rig.clip("a")
    slow = rig.command("print('hello'); hear(); time.sleep(1.5); print('world')")
    assert rig.bench("r", *slow)["total"]["errors"] == 0


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("print('hello world'); sys.exit(3)", "crashed: the command exited with code 3"),
        ("os.kill(os.getpid(), 9)", "crashed: the command died of signal 9"),
        ("time.sleep(300)", "hung: it neither read nor wrote"),
        ("hear(); os.close(1); time.sleep(300)", "hung: it neither read nor wrote"),
        ("while True: print('log', file=sys.stderr); time.sleep(0.01)", "hung: it neither"),
        ("while True: print('la')", "bad output: far more"),
        ("while True: print('la' * 9999, end='')", "bad output: far more"),
        ("print('Loading'); print('{\"text\": \"hello\"}')", "bad output: line 2 mixes"),
        ("print('{\"text\": 1}')", "bad output: output, line 1"),
        ("print({'text': 'hello'})", "bad output: output, line 1"),
        ("os.write(1, '猫'.encode('cp932'))", "bad output: line 1 is not UTF-8"),
    ],
)
def test_a_fault_leaves_that_clip_unscored_with_its_error_output(rig, fault, reason):
    rig.clip("bad", seconds=5)  # more than a pipe holds
    rig.clip("good")
    source = f"""
        if clip == "bad":
            print("the last words", file=sys.stderr)
            {fault}
        else:
            hear(); print("hello world")
    """
    timeout = "2" if reason.startswith("hung") else "60"
    report = rig.bench("r", *rig.command(source), "--timeout", timeout)
    [unscored] = report["unscored"]
    assert (unscored["id"], unscored["reason"][: len(reason)]) == ("bad", reason)
    assert (report["total"]["n"], report["total"]["errors"]) == (2, 0)
    assert rig.set.run("r").error_output("bad").startswith("the last words")


def test_one_that_talks_for_ever_is_stopped_too(rig, monkeypatch):
    monkeypatch.setattr("capgauge.experiments.command._TIMEOUTS_IN_ALL", 0.03)
    rig.clip("a")
    chatty = rig.command("while True: print('la'); time.sleep(0.05)")
    [unscored] = rig.bench("r", *chatty, "--timeout", "30")["unscored"]
    assert unscored["reason"].startswith("hung: it was still running")


def test_a_flood_of_error_output_stalls_nothing_and_its_end_is_kept(rig):
    rig.clip("a")
    noisy = rig.command("sys.stderr.write('x' * 5_000_000 + 'end'); hear(); print('hello world')")
    assert rig.bench("r", *noisy)["total"]["errors"] == 0
    kept = rig.set.run("r").error_output("a")
    assert (len(kept), kept[-4:]) == (200_000, "xend")


@pytest.mark.parametrize("pace", [(), ("--realtime",)])
def test_one_that_ends_without_listening_is_scored_with_a_warning(rig, pace):
    rig.clip("a", seconds=9)
    result = rig("bench", "--name", "r", *rig.command("print('hello')"), *pace)
    assert "without reading all of the sound" in result.stderr
    assert rig.json("report", "r")["total"]["deletions"] == 1


@pytest.mark.parametrize("ending", ["hear(); print('hello')", "time.sleep(300)"])
def test_its_children_end_with_the_clip(rig, eventually, ending):
    rig.clip("a")
    rig.bench("r", *rig.command(f"{LINGERING_CHILD}    {ending}"), "--timeout", "2")
    eventually(lambda: are_gone(rig.root / "pids"))


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_killed_bench_leaves_no_process_and_resumes(rig, eventually, jobs):
    for id in "ab":
        rig.clip(id)
    source = f"""
    open("calls", "a").write(clip)
    if clip == "a" or os.path.exists("pids"):
        hear(); print("hello world"); sys.exit()
    {LINGERING_CHILD}
    time.sleep(300)
    """
    command = rig.command(source)
    with rig.spawn("--name", "r", *command, "--jobs", jobs) as bench:
        eventually(lambda: (rig.root / "pids").exists() and rig.set.run("r").clip_ids())
        family = psutil.Process(bench.pid).children(recursive=True)
        bench.kill()
    (rig.root / "family").write_text(" ".join(str(process.pid) for process in family))
    eventually(lambda: are_gone(rig.root / "family"))
    assert "another gain" in rig("bench", "--name", "r", *command, "--gain", "2", exit=2).stderr
    assert rig.bench("r", *command)["total"]["n"] == 4
    assert sorted((rig.root / "calls").read_text()) == ["a", "b", "b"]


def test_in_real_time_the_bench_keeps_the_clock(rig):
    rig.clip("a")
    boastful = rig.command("""hear(); print('{"text": "hello world", "time": 0.1}')""")
    latency = rig.bench("r", *boastful, "--realtime", "--warm-up", "0.2")["latency"]
    assert latency["mean_lag"] >= 0.5  # it cannot answer before the sound has ended
    assert latency["dropped_seconds"] == 0


def test_in_real_time_sound_that_finds_the_queue_full_is_dropped_and_reported(rig):
    rig.clip("a", seconds=4)
    late = rig.command("time.sleep(5); print(len(hear()) / 32000 - 2)")
    report = rig.bench("r", *late, "--realtime", "--setting", "max_backlog=0.2")
    dropped = report["latency"]["dropped_seconds"]
    assert dropped > 0
    assert dropped + float(rig.set.run("r").transcript("a").text) == pytest.approx(4)


def test_it_needs_no_speech_runtime_or_qt(rig):
    rig.clip("a")
    absent = "faster_whisper ctranslate2 onnxruntime PySide6 httpx huggingface_hub distributed"
    program = f"""
import sys
sys.modules.update(dict.fromkeys({absent.split()}))
from capgauge.cli import main
main()
"""
    arguments = ["bench", rig.set.path, "--name", "r", *rig.command("hear(); print('hello')")]
    subprocess.run([sys.executable, "-c", program, *arguments], check=True, capture_output=True)
    assert rig.set.run("r").transcript("a").text == "hello"
