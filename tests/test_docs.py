"""Each page's examples run, in order, in a folder like a newcomer's checkout. Its links resolve."""

import ast
import inspect
import io
import json
import pkgutil
import re
import runpy
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest
import typer
from fastapi.testclient import TestClient
from markdown_it import MarkdownIt

import decidendi
from decidendi.cli import app
from decidendi.corpora.options import CorpusOptions
from decidendi.training.config import Config
from decidendi.training.encoders import DEFAULT_ENCODER
from decidendi.training.recipe import RECIPES, get_recipe
from decidendi.training.train import check_config
from decidendi.training.variants import expand
from decidendi.web.app import create_app

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), ROOT / "examples/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
COMMAND = typer.main.get_command(app)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))

NOT_RUN = {
    r"^(pip install|make) ": "installs packages",
    r"\b(ECHR|INDIA|DIR|ECHR_Dataset\.zip)\b": "needs the reference data",
    r"corpus (download|hudoc)|--encoder \S+/": "needs the network",
    r"runs/index|build poland": "needs what was downloaded",
    r"^python benchmarks/": "takes minutes",
    r"--engine ray|^accelerate ": "starts a cluster, as tests/engines and tests/training/test_team.py do",
}
"""A shell command that matches is only parsed, against the program that it names."""


def tokens(page):
    for token in MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8")):
        yield from (token, *(token.children or ()))


def spans(page):
    return [token.content for token in tokens(page) if token.type == "code_inline"]


def commands(script):
    lines = (line.strip() for line in script.replace("\\\n", " ").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def parse(line, whole=True):
    """Fails for a command, option, script, extra or target that does not exist."""
    for inner in re.findall(r"\$\((.*?)\)", line):
        parse(inner)
    words = shlex.split(line, comments=True)
    assert [word for word in words if word.startswith("configs/") and not (ROOT / word).exists()] == []
    match words:
        case ["decidendi", *arguments] | ["python", "-m", "decidendi", *arguments]:
            command = COMMAND
            while arguments and hasattr(command, "commands") and not arguments[0].startswith("-"):
                command = command.commands[arguments.pop(0)]
            if whole:
                command.make_context("decidendi", arguments)
            else:
                assert {word for word in arguments if word.startswith("--")} <= {"--help", *options(command)}
        case ["accelerate", "launch", *arguments]:
            from accelerate.commands.launch import launch_command_parser

            launch = launch_command_parser().parse_args(arguments)
            parse(shlex.join([launch.training_script, *launch.training_script_args]))
        case ["time", *rest]:
            parse(shlex.join(rest), whole)
        case ["python", script, *arguments]:
            source = (ROOT / script).read_text(encoding="utf-8")
            assert [word for word in arguments if word.startswith("--") and f'"{word}"' not in source] == []
        case ["make", target, *_]:
            assert f"\n{target}:" in (ROOT / "Makefile").read_text(encoding="utf-8")
        case ["pip", "install", what]:
            project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
            assert what in [".", *(f".[{extra}]" for extra in project["optional-dependencies"])]
        case _:
            pytest.fail(f"no way to check: {line}")


def options(command):
    names = (name for one in command.params for name in (*one.opts, *one.secondary_opts))
    return {name for name in names if name.startswith("--")}


@pytest.fixture
def checkout(tmp_path, monkeypatch, tiny_encoder):
    """The examples and configs, and fictional stand-ins for what a reader brings or downloads."""
    monkeypatch.chdir(tmp_path)
    for name in ("examples", "configs"):
        shutil.copytree(ROOT / name, name)
    # transformers takes a folder of that name before it asks the hub.
    shutil.copytree(tiny_encoder, DEFAULT_ENCODER)
    printed = runpy.run_path(str(ROOT / "tests/documents/conftest.py"))["Write"].printed
    facts, judgment = (decidendi.read(f"examples/{name}.txt").text for name in ("detention", "judgment"))
    Path("application.pdf").write_bytes(printed(facts.splitlines()))
    Path("judgments/2021").mkdir(parents=True)
    Path("judgments/2021/halverin.pdf").write_bytes(printed(judgment.splitlines()))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(facts.encode())))


@pytest.fixture
def shell(run, monkeypatch):
    """Runs a line in this process. `serve` returns once it would listen, and `curl` asks its app."""
    clients = []

    class Server:
        def __init__(self, access, port):
            self.access, self.link = access, f"http://127.0.0.1:{port}/"

        def run(self, desk):
            clients.append(TestClient(create_app(desk, self.access), base_url=self.link))
            assert clients[-1].get("/").status_code == 200

    monkeypatch.setattr("decidendi.web.server.Server", Server)

    def shell(line):
        match shlex.split(re.sub(r" 2> \S+", "", line), comments=True):
            case ["decidendi", *arguments]:
                result = run(*arguments)
                assert result.status == 0, f"{line}\n{result.err}"
            case ["curl", url, "--json" | "--data-binary" as option, data]:
                shell("decidendi serve")
                body = (
                    {"json": json.loads(data)}
                    if option == "--json"
                    else {"content": Path(data[1:]).read_bytes()}
                )
                answer = clients[-1].post(url, **body)
                assert answer.status_code == 200, answer.text
                assert not answer.json().get("errors")
            case _:
                pytest.fail(f"no way to run: {line}")

    return shell


def keys(record, prefix=""):
    """The names of its fields at any depth, but for a target's labels."""
    for key, value in record.items():
        yield prefix + key
        inner = value[0] if isinstance(value, list) and value else value
        if isinstance(inner, dict) and key != "probabilities":
            yield from keys(inner, f"{prefix}{key}.")


@every_page
@pytest.mark.usefixtures("checkout")
def test_the_examples_run(page, shell):
    names = {}
    for block in (token for token in tokens(page) if token.type == "fence"):
        code = block.content
        match block.info:
            case "sh":
                for line in commands(code):
                    (parse if any(re.search(pattern, line) for pattern in NOT_RUN) else shell)(line)
            case "python":
                exec(compile(code, str(page), "exec"), names)
            case "toml":
                fields = tomllib.loads(code)
                if page.stem == "transformers":
                    fields.setdefault("recipe", "hierarchical")
                for one in expand(fields, {}).values() if "sweep" in fields else [fields]:
                    check_config(one)
                if named := re.match(r"# (\S+\.toml)\n", code):
                    Path(named[1]).write_text(code, encoding="utf-8")
            case "csv":
                Path("shown.csv").write_text(code, encoding="utf-8")
                assert len(decidendi.load_corpus("shown.csv").cases) == len(code.splitlines()) - 1
            case "json":
                real = decidendi.load("ecthr").explain(decidendi.read("application.pdf")).to_record()
                assert set(keys(json.loads(code))) <= set(keys(real))
            case _:
                assert block.info == "text", "name the block's language, or `text` if it is no example"


@every_page
def test_commands_in_prose_exist(page):
    for span in spans(page):
        if re.match(r"(time )?(decidendi|python|make|pip install) ", span):
            parse(span, whole=False)


def anchors(page):
    found = list(tokens(page))
    headings = (found[place + 1].content for place, one in enumerate(found) if one.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link within the project."""
    for token in tokens(page):
        if (link := token.attrGet("href") or token.attrGet("src")) and "://" not in link:
            name, _, anchor = link.partition("#")
            yield (page.parent / name).resolve() if name else page, anchor


@every_page
def test_links_resolve(page):
    broken = [
        (path, anchor)
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    linked = {path for path, _ in links(ROOT / "README.md")}
    assert [page for page in PAGES if page.parent != ROOT and page not in linked] == []


def options_by_command(command, path=()):
    if not hasattr(command, "commands"):
        return {" ".join(path): options(command)}
    groups = (options_by_command(one, (*path, name)) for name, one in command.commands.items())
    return {name: found for group in groups for name, found in group.items()}


def test_the_reference_has_every_command_with_just_its_options():
    reference = (ROOT / "docs/reference/commands.md").read_text(encoding="utf-8")
    usages = dict(re.findall(r"^decidendi ((?:corpus )?\w+) (.*(?:\n    .*)*)", reference, re.MULTILINE))
    documented = {}
    for name, usage in usages.items():
        usage = usage.replace("predict's options", usages["predict"])
        usage = usage.replace("COLUMNS", "--text-column --id-column")
        documented[name] = set(re.findall(r"--[a-z-]+", usage))
    assert documented == options_by_command(COMMAND)


def test_the_reference_has_every_config_key():
    pages = [page for page in PAGES if page.stem in ("config", "transformers")]
    code = [
        token.content for page in pages for token in tokens(page) if token.type in ("code_inline", "fence")
    ]
    documented = set(re.findall(r"\w+", " ".join(code)))
    tables = [Config, CorpusOptions, *(get_recipe(name).Settings for name in RECIPES)]
    schemas = [table.model_json_schema() for table in tables]
    parts = [part for schema in schemas for part in (schema, *schema.get("$defs", {}).values())]
    # Training fills the digest in.
    assert {key for part in parts for key in part.get("properties", ())} - documented <= {"digest"}


def test_the_reference_has_every_public_name_and_only_real_calls():
    found = spans(ROOT / "docs/reference/api.md")
    assert set(dir(decidendi)) <= {word for span in found for word in re.findall(r"\w+", span)}
    for span in found:
        if re.match(r"(decidendi|model)\.[\w.]+\(", span):
            call = ast.parse(re.sub(r"^model\.(\w+)\(", r"decidendi.Model.\1(model, ", span)).body[0].value
            name = ast.unparse(call.func)
            function = pkgutil.resolve_name(name)
            inspect.signature(function).bind(*call.args, **{one.arg: one for one in call.keywords})
