"""Our scripts and style sheets are served without comments or layout, and mean what their sources do."""

import json
import re
import subprocess
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.test import override_settings

from tests.programs import need
from tests.servers import ROOT

HASH = re.compile(r"\.[0-9a-f]{12}(?=\.\w+\b)")
# The linters' parsers, which have nothing in common with what makes the copies.
SYNTAX_TREES = """
const acorn = require("acorn"), css = require("css-tree");
const tree = ([name, text]) => name.endsWith(".js")
  ? acorn.parse(text, { ecmaVersion: "latest", sourceType: "module" })
  : css.toPlainObject(css.parse(text, { parseCustomProperty: true }));
const plain = (key, value) => (key === "start" || key === "end" ? undefined : value);
const files = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(files.map((file) => JSON.stringify(tree(file), plain))));
"""


def collect(root, sources=None):
    """The text of each script and style sheet as pages name it, with that name."""
    changes = {"STATIC_ROOT": root / "served"}
    changes["STORAGES"] = {"staticfiles": {"BACKEND": "solitaire_site.ops.storage.StaticStorage"}}
    if sources:
        changes["STATICFILES_DIRS"] = [root / "sources"]
        changes["STATICFILES_FINDERS"] = ["django.contrib.staticfiles.finders.FileSystemFinder"]
        for name, text in sources.items():
            (path := root / "sources" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
    with override_settings(**changes):
        call_command("collectstatic", interactive=False, verbosity=0)
    names = json.loads((root / "served/staticfiles.json").read_text())["paths"]
    return {
        name: (hashed, (root / "served" / hashed).read_text(encoding="utf-8"))
        for name, hashed in names.items()
        if name.endswith((".js", ".css"))
    }


def source_of(name):
    return Path(finders.find(name)).read_text(encoding="utf-8")


def is_ours(name):
    return name.startswith(("js/", "css/", "games/"))


def with_another_meaning(sources, served):
    need("acorn", str(ROOT / "node_modules/.bin/acorn"))

    def trees(files):
        command = [need("Node", "node"), "--eval", SYNTAX_TREES]
        return json.loads(subprocess.check_output(command, cwd=ROOT, input=json.dumps(files).encode()))

    copies = [(name, HASH.sub("", served[name][1])) for name in sources]
    pairs = zip(sources, trees(list(sources.items())), trees(copies), strict=True)
    return [name for name, source, copy in pairs if source != copy]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    return collect(tmp_path_factory.mktemp("static"))


def test_each_of_our_files_is_shorter_and_has_the_syntax_tree_of_its_source(served):
    sources = {name: source_of(name) for name in served if is_ours(name)}
    assert {"js/table/main.js", "css/faces.css", "games/spider/table.js"} < sources.keys()
    assert [name for name in sources if len(HASH.sub("", served[name][1])) >= len(sources[name])] == []
    assert with_another_meaning(sources, served) == []


def test_a_copy_with_another_meaning_would_be_noticed():
    sources = {"js/a.js": "a = `b ${`c  d`}`;", "css/a.css": "a :hover { top: 0 }"}
    spoilt = {"js/a.js": ("", "a=`b ${`c d`}`;"), "css/a.css": ("", "a:hover{top:0}")}
    assert with_another_meaning(sources, spoilt) == list(sources)


def test_comments_and_layout_go(tmp_path):
    sources = {
        "js/a.js": "// Why.\nfunction a(b) {\n  /** How. */\n  return b + 1; // Where.\n}\n",
        "css/a.css": "/* Why. */\na b,\nc {\n  top: 0; /* How. */\n  left: 0;\n}\n",
    }
    assert {name: text for name, (_, text) in collect(tmp_path, sources).items()} == {
        "js/a.js": "function a(b){return b+1;}",
        "css/a.css": "a b,c{top:0;left:0}",
    }


def test_other_peoples_files_are_unchanged_but_for_the_names_in_them(served):
    theirs = [name for name in served if not is_ours(name) and (name.endswith(".js") or "url(" not in source_of(name))]
    assert {"django_htmx/htmx-2.min.js", "admin/js/core.js", "admin/css/login.css"} < set(theirs)
    assert [name for name in theirs if served[name][1] != source_of(name)] == []


def test_every_import_names_the_hashed_file_that_pages_name(served):
    """Or a browser fetches that module twice, and runs two of it."""
    hashed = {Path("/", name) for name, _ in served.values()}
    imported = {
        Path("/", name, "..", url).resolve()
        for name, (_, text) in served.items()
        for url in re.findall(r'\b(?:from|import) ?\(?"(\.[^"]*)"', text)
        if is_ours(name)
    }
    assert served["js/table/piles.js"][0].removeprefix("js/") in served["games/spider/table.js"][1]
    assert imported - hashed == set()


def test_names_change_when_what_is_served_does_and_only_then(tmp_path):
    def names(leaf):
        sources = {"js/a.js": 'import { b } from "./b.js";\n', "js/b.js": leaf}
        return {hashed for hashed, _ in collect(tmp_path, sources).values()}

    first = names("export const b = 1;\n")
    assert names("// One.\nexport const b = 1;\n") == first
    assert names("export const b = 2;\n") & first == set()
