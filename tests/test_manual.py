import json
import re
import shlex
from pathlib import Path

import click
from paths import ROOT

from grainsage.ui.cli import grainsage

PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}
NEW_CROP = PAGES[ROOT / "docs/guides/new-crop.md"]
ANOTHER_PROVINCE = PAGES[ROOT / "docs/guides/another-province.md"]
CODE = ("inference", "knowledge", "miner", "ui")


def test_every_command_option_and_question_is_documented(maize):
    def words(command, path):
        yield path if not isinstance(command, click.Group) else "grainsage"
        yield from (p.opts[0] for p in command.params if isinstance(p, click.Option) and p.name != "version")
        for name, inner in getattr(command, "commands", {}).items():
            yield from words(inner, f"{path} {name}")

    wanted = [*words(grainsage, "grainsage"), *(f"`{id_}`" for id_ in maize.pack.questions)]
    assert [word for word in wanted if word not in PAGES[ROOT / "docs/reference/commands.md"]] == []


def test_the_manual_s_commands_run(run, samples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").symlink_to(ROOT / "data")
    pattern = r"^(?:grainsage|\./run) ((?!serve|test)\w+ .*)$"
    pages = [text for text in PAGES.values() if text not in (NEW_CROP, ANOTHER_PROVINCE)]  # tested apart
    lines = [line for text in pages for line in re.findall(pattern, text, re.MULTILINE)]
    assert len(lines) >= 6
    assert [line for line in lines if run(*shlex.split(line)).exit_code] == []


def test_the_rule_language_s_example_passes(run, tmp_path, maize):
    (tmp_path / "rules").mkdir()
    example = re.findall(r"```yaml\n(.*?)```", PAGES[ROOT / "docs/reference/rules.md"], re.DOTALL)[0]
    (tmp_path / "rules/hail.yaml").write_text(example, encoding="utf-8")
    assert (
        run("rules", "test", tmp_path / "rules").stdout == f"{len(maize.pack.cases) + 1} passed, 0 failed\n"
    )


def test_a_new_crop_is_built_from_the_manual_and_consulted(run, tmp_path, monkeypatch):
    def follow(part):
        """Saves the part's files, runs its commands, and gives the last one's answer."""
        for name, text in re.findall(r"^`(soybean/\S+)`\n\n```\w+\n(.*?)```", part, re.DOTALL | re.MULTILINE):
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")
        assert json.loads(run("rules", "check", "soybean", "--json").stdout) == []
        commands = [shlex.split(line) for line in re.findall(r"^grainsage (.*)", part, re.MULTILINE)]
        assert [words for words in commands if run(*words).exit_code] == []
        return json.loads(run(*commands[-1], "--json", "--lang", "en").stdout)

    monkeypatch.chdir(tmp_path)
    plain, with_places = NEW_CROP.split("## 7.")
    answer = follow(plain)
    assert [offer["name"] for offer in answer["shortlist"]] == ["示例豆2号", "示例豆4号", "示例豆3号"]
    assert [bool(offer["cautions"]) for offer in answer["shortlist"]] == [False, True, False]
    assert (answer["pack"], answer["version"], answer["facts"]) == ("soybean", 1, {"nematode_risk": True})

    answer = follow(with_places)
    assert (answer["version"], answer["why_not"]["reasons"][0]["rule"]) == (2, "no-susceptible-beans")
    chat = run("ask", "--pack", "soybean", "--lang", "en", input="Xihe\n95\n\n").stdout
    assert chat.index("Which town") < chat.index("How many frost-free") < chat.index("No safe variety")
    assert not re.search("maize|heat|Jilin|county", chat, re.IGNORECASE)


def anchors(text):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_the_readme_leads_to_every_page():
    links = [
        (path, (path.parent / file).resolve() if file else path, anchor)
        for path, text in PAGES.items()
        for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", text)
    ]
    assert [(path.name, to) for path, to, _ in links if not to.exists()] == []
    assert [(path.name, to.name, at) for path, to, at in links if at and at not in anchors(PAGES[to])] == []
    readme = ROOT / "README.md"
    assert set(PAGES) - {to for path, to, _ in links if path == readme} == {readme}


def test_every_source_path_that_the_manual_names_exists():
    pattern = r"(?<![\w./-])(?:data|docs|inference|knowledge|miner|tests|ui)/[\w./*-]*"
    named = {
        (page.name, path.rstrip(".")) for page, text in PAGES.items() for path in re.findall(pattern, text)
    }
    assert len(named) >= 100
    assert [(page, path) for page, path in sorted(named) if not any(ROOT.glob(path))] == []


def test_the_architecture_page_names_every_folder():
    modules = (path for top in CODE for path in ROOT.glob(f"{top}/*/__init__.py"))
    folders = [f"`{module.parent.relative_to(ROOT).as_posix()}/`" for module in modules]
    assert folders and [name for name in folders if name not in PAGES[ROOT / "docs/architecture.md"]] == []


def test_every_page_that_the_source_names_exists():
    kinds = (".py", ".toml", ".yaml")
    files = (path for top in (*CODE, "data") for path in (ROOT / top).rglob("*") if path.suffix in kinds)
    named = {
        (file.name, page)
        for file in files
        for page in re.findall(r"docs/[\w/.-]+\.md", file.read_text(encoding="utf-8"))
    }
    assert named and [(file, page) for file, page in sorted(named) if ROOT / page not in PAGES] == []
