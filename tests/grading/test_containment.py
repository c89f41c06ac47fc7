"""Whatever a submission does, there is a complete result and nothing is left behind."""

import os
import signal
import subprocess
import sys
import time
import zipfile

import psutil
import pytest

IS_SOLVED = "is_solved_accepts_goal is_solved_checks_gap is_solved_checks_tiles"
START = "def is_solved(self):\n"

# Each is a line for the start of is_solved, which is line 41, and what the feedback must say.
IN_A_CALL = {
    "loop": ("while True: pass", "did not finish", "line 41:\n    while True: pass"),
    "bare_except": (
        "while True:\n            try: sum(range(999))\n            except: pass",
        "did not finish",
        "line 4",
    ),
    "loop_in_c": ("import itertools; sum(itertools.count())", "did not finish"),
    "sleep": ("import time; time.sleep(999)", "did not finish", "line 41"),
    "exit": ("import sys; sys.exit(0)", "ended the whole program", "line 41"),
    "hard_exit": ("import os; os._exit(0)", "ended the whole program"),
    "interrupt": ("raise KeyboardInterrupt", "raised KeyboardInterrupt", "line 41"),
    "crash": ("import ctypes; ctypes.string_at(0)", "crashed (segmentation fault)"),
    "input": ("input()", "keyboard input", "line 41"),
    "flood": ("while True: print('x' * 999)", "too much output", "line 41"),
    "raw_flood": ("while True: __import__('os').write(1, b'x' * 999)", "too much output"),
    "memory": ("b'x' * 2**33", "too much memory", "line 41"),
    "recursion": ("self.is_solved()", "RecursionError", "line 41"),
}
AT_IMPORT = {
    "input": ("name = input('who? ')", "keyboard input"),
    "stubborn_input": ("while True:\n    try: input()\n    except: pass", "keyboard input"),
    "exit": ("raise SystemExit", "ended the whole program"),
    "hard_exit": ("__import__('os')._exit(3)", "ended the whole program"),
    "loop": ("while True: pass", "did not finish"),
    "flood": ("while True: print('spam' * 99)", "too much output"),
    "missing_module": ("import not_installed", "No module named 'not_installed'"),
}


@pytest.fixture(scope="module")
def marks(kit):
    labs = {
        f"call_{name}.py": kit.sample("lab.py", START, f"{START}        {line}\n")
        for name, (line, *_) in IN_A_CALL.items()
    }
    for name, (line, _) in AT_IMPORT.items():
        labs[f"import_{name}.py"] = f"{line}\n{kit.sample('lab.py')}"
    return kit.grade("lab", labs, "--timeout", "8")


@pytest.mark.parametrize("name", IN_A_CALL)
def test_trouble_in_a_call_costs_the_checks_that_make_it(kit, marks, name):
    kit.expect(marks[f"call_{name}.py"], IS_SOLVED, *IN_A_CALL[name][1:])


@pytest.mark.parametrize("name", AT_IMPORT)
def test_trouble_at_import_costs_one_check(kit, marks, name):
    phrase = AT_IMPORT[name][1]
    kit.expect(marks[f"import_{name}.py"], "loads_cleanly", phrase, f"import_{name}.py, line")


def test_a_syntax_error_costs_the_levels_of_its_file(kit):
    grid, puzzle = kit.sample("lab.py", "return self\n", "return self)\n").split("class Puzzle")
    marks = kit.grade_one("lab", {"grid.py": grid, "puzzle.py": "class Puzzle" + puzzle})
    assert marks.score == 60
    assert "unmatched ')'\nIn puzzle.py, line 11:\n    return self)" in marks.feedback


@pytest.mark.parametrize("hang", ["while True: pass", "__import__('time').sleep(99)"])
def test_a_hang_in_every_call_ends_within_the_timeout(kit, hang):
    lab = "".join(
        f"class {name}:\n    def __init__(self, *a):\n        {hang}\n"
        for name in ("Grid2D", "Puzzle")
    )
    before = os.times()
    marks = kit.grade_one("lab", {"lab.py": lab}, "--timeout", "5")
    assert marks.score == 0
    assert all("did not finish" in test["output"] for test in marks.data["tests"])
    assert os.times().children_user - before.children_user < 5


def test_a_hang_in_move_leaves_time_for_the_rest(kit):
    lab = kit.sample("lab.py", "n = self.n\n", "while True: pass\n")
    marks = kit.grade_one("lab", {"lab.py": lab}, "--timeout", "6")
    assert marks.score == 82
    assert "is_solved_accepts_goal" not in marks.failed


def test_the_code_gets_a_scratch_copy_and_a_bare_environment(kit, tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "secret")
    seen = tmp_path / "seen"
    spy = f"import os\nopen({str(seen)!r}, 'w').write(os.getcwd() + ' ' + ' '.join(os.environ))\n"
    folder = kit.write(
        tmp_path / "ann", {"lab.py": spy + "os.remove(__file__)\n" + kit.sample("lab.py")}
    )
    assert "100 / 100" in kit.cli("grade", "lab", folder).stdout
    scratch, *names = seen.read_text().split()
    assert "COURSE_TOKEN" not in names
    assert not os.path.exists(scratch)  # noqa: PTH110
    assert [file.name for file in folder.iterdir()] == ["lab.py"]


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_no_process_is_left_behind(kit, tmp_path):
    pids = tmp_path / "pids"
    spawn = f"""import subprocess
for apart in (False, True):
    child = subprocess.Popen(["sleep", "200"], start_new_session=apart)
    print(child.pid, file=open({str(pids)!r}, "a"))
"""
    assert kit.grade_one("lab", {"lab.py": spawn + kit.sample("lab.py")}).score == 100
    started = [*map(int, pids.read_text().split())]
    assert len(started) == 2
    wait_for(lambda: not any(map(is_alive, started)))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_keeps_the_results_so_far(kit, tmp_path, stop):
    pid_file, out = tmp_path / "pid", tmp_path / "marks"
    hang = f"import os\nopen({str(pid_file)!r}, 'w').write(str(os.getpid()))\nwhile True: pass\n"
    lab = kit.sample("lab.py")
    paths = [kit.write(tmp_path / "ann.py", lab), kit.write(tmp_path / "bob.py", hang + lab)]
    options = ["--out", out, "--jobs", "1", "--timeout", "600"]
    command = [sys.executable, "-m", "slidegrid", "grade", "lab", *paths, *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as grader:
        wait_for(lambda: pid_file.exists() and pid_file.read_text())
        os.killpg(grader.pid, stop)
        assert grader.stderr.read().strip() == b""
    assert grader.returncode == 130
    assert not is_alive(int(pid_file.read_text()))
    assert sorted(path.name for path in out.iterdir()) == ["ann", "index.html", "marks.csv"]


def test_time_without_a_core_is_not_charged(kit, tmp_path):
    # The submission stops itself, as if starved, for longer than its whole timeout.
    pause = """import os, signal, subprocess
subprocess.Popen(["sh", "-c", f"sleep 3; kill -CONT {os.getpid()}"])
os.kill(os.getpid(), signal.SIGSTOP)
"""
    marks = kit.grade_one("lab", {"lab.py": pause + kit.sample("lab.py")}, "--timeout", "3")
    assert marks.score == 100


def test_a_zip_stays_in_its_folder_and_within_the_size_limit(kit, tmp_path):
    outside = tmp_path / "escaped.py"
    files = {
        "../../../../../../" + str(outside): "x",
        str(outside): "x",
        "lab.py": kit.sample("lab.py"),
    }
    path = kit.write(tmp_path / "ann.zip", files)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("huge.bin", bytes(30 << 20))
    printed = kit.cli("grade", "lab", path).stdout
    assert not outside.exists()
    assert "100 / 100" in printed
    assert printed.count("leads outside") == 2
    assert "huge.bin was left out: it is too large" in printed


def test_a_link_to_other_work_is_not_followed(kit, tmp_path):
    theirs = kit.write(tmp_path / "bob.py", kit.sample("lab.py"))
    folder = kit.write(tmp_path / "ann", {})
    (folder / "lab.py").symlink_to(theirs)
    os.mkfifo(folder / "pipe.py")
    printed = kit.cli("grade", "lab", folder).stdout
    assert "Score: 0 / 100" in printed
    assert "link to something outside" in printed
