"""deploy/install, with its paths moved under a folder and with stand-ins for the programs that change a machine."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.programs import need
from tests.servers import ROOT

HOST = "solitaire.example"
OTHERS = "{\n\temail me@other.example\n}\n\nimport more.caddy\n\nother.example {\n\trespond hello\n}\n"
STAND_INS = {
    **dict.fromkeys(["apt-get", "useradd", "systemctl"], ""),
    "python3": 'mkdir -p "$3/bin" && printf "#!/bin/sh\\n" >"$3/bin/pip" && chmod +x "$3/bin/pip"',  # -m venv FOLDER
    "runuser": f"exec {sys.executable} -c 'import json, os; print(json.dumps(dict(os.environ)))'",
}


class Machine:
    def __init__(self, root):
        self.root, self.caddyfile = root, root / "etc/caddy/Caddyfile"
        self.settings, self.own_unit = root / "etc/solitaire.env", root / "etc/systemd/system/solitaire.service"
        for folder in ["etc/caddy", "etc/systemd/system", "usr/bin", "usr/local/bin"]:
            (root / folder).mkdir(parents=True)
        for name, code in STAND_INS.items():
            (root / "usr/bin" / name).write_text(f"#!/bin/sh\n{code}\n")
            (root / "usr/bin" / name).chmod(0o755)
        shutil.copytree(ROOT / "deploy", root / "deploy")
        for script in (root / "deploy/install", root / "deploy/solitaire"):
            text = re.sub(r"(?<![\w!])/(etc|var|opt|usr)/", rf"{root}/\1/", script.read_text())
            text = re.sub(r"(--(?:owner|group)[ =])solitaire", rf"\g<1>{os.getuid()}", text)
            script.write_text(text.replace("#!/usr/bin/python3", f"#!{sys.executable}"))

    def run(self, program, *arguments):
        env = {"PATH": f"{self.root}/usr/bin:{os.environ['PATH']}", "HOME": str(self.root)}
        return subprocess.run([self.root / program, *arguments], env=env, capture_output=True, text=True)

    def install(self, domain=HOST):
        done = self.run("deploy/install", domain)
        assert done.returncode == 0, done.stderr
        return self.caddyfile.read_text()


@pytest.fixture
def machine(tmp_path):
    need("Caddy", "caddy")
    return Machine(tmp_path)


def test_other_sites_and_edits_survive_installing_upgrading_and_renaming(machine):
    machine.caddyfile.write_text(OTHERS)
    machine.caddyfile.with_name("more.caddy").write_text(f"www.{HOST} {{\n\trespond www\n}}\n")
    installed = machine.install()
    assert installed.startswith(OTHERS) and f"\nhttps://{HOST} {{\n\treverse_proxy" in installed
    machine.caddyfile.write_text(edited := installed.replace("15s", "40s"))
    assert machine.install() == edited
    assert machine.install("cards.example") == edited.replace(f"https://{HOST}", "https://cards.example")
    assert "SOLITAIRE_URL=https://cards.example\n" in machine.settings.read_text()


@pytest.mark.parametrize("own_line", ["", "MemoryMax=900M\n"])
def test_a_machine_that_the_release_set_up_keeps_its_edits(machine, own_line):
    edited = (ROOT / "tests/releases/4bfdfdf.Caddyfile").read_text() + "\nother.example {\n\trespond hello\n}\n"
    machine.caddyfile.write_text(edited)
    machine.settings.write_text(settings := f"SOLITAIRE_URL=https://{HOST}\nSOLITAIRE_HTTPS=1\nTRUSTED_PROXIES=1\n")
    machine.own_unit.write_text((ROOT / "tests/releases/4bfdfdf.service").read_text() + own_line)
    assert (machine.install(), machine.settings.read_text()) == (edited, settings)
    assert machine.own_unit.exists() == bool(own_line)
    assert "OOMPolicy=continue" in (machine.root / "usr/local/lib/systemd/system/solitaire.service").read_text()


@pytest.mark.parametrize(
    "text",
    [
        "other.example {\n\tno_such_thing\n}\n",
        "other.example\nrespond hello\n",
        f"{HOST} {{\n\tfile_server\n}}\n",
        f"{HOST} {{\n\tfile_server\n}}\nother.example {{\n\treverse_proxy 127.0.0.1:9000\n}}\n",
    ],
)
def test_a_caddyfile_that_cannot_take_the_site_is_left_alone(machine, text):
    machine.caddyfile.write_text(text)
    done = machine.run("deploy/install", HOST)
    assert (done.returncode, "left as it is" in done.stderr) == (1, True)
    assert [path.read_text() for path in machine.caddyfile.parent.iterdir()] == [text]


def test_commands_read_the_settings_as_systemd_does(machine):
    machine.install()
    written = {
        "postgres://me@db/site?sslmode=require&connect_timeout=5": "postgres://me@db/site?sslmode=require&connect_timeout=5",
        "$abc`id`;#": "$abc`id`;#",
        " Sita's  Cards <a@b.example> ": "Sita's  Cards <a@b.example>",
        r'"a \"b\" \$c \d $e"': r'a "b" $c \d $e',
        r"'a\b' ": r"a\b",
        "a\\ b\\\nc": "a bc",
        '"two\nNOT=lines"': "two\nNOT=lines",
        "तास": "तास",
    }
    with machine.settings.open("a") as file:
        file.writelines(f"# V{at}=old\nV{at}={text}\n" for at, text in enumerate(written))
    seen = json.loads(machine.run("usr/local/bin/solitaire", "audit").stdout)
    assert [seen[f"V{at}"] for at in range(len(written))] == list(written.values())
    assert (seen["SOLITAIRE_URL"], seen["EMAIL_URL"], "NOT" in seen) == (f"https://{HOST}", "", False)
