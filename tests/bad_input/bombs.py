"""Made-up input past each limit. As a script, it reads all under a memory cap and prints the outcomes."""

import io
import json
import resource
import struct
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import psutil
from made_up import bean_files
from paths import TESTS

from grainsage.knowledge.errors import Refusal
from grainsage.knowledge.pack.folders import read_folder
from grainsage.knowledge.pack.loading import load_pack
from grainsage.knowledge.spreadsheets import parse_spreadsheet, read_spreadsheet

MB = 2**20
#: The address space allowed, beyond what Python and the imports have taken.
CAP = 400 * MB
XLS = TESTS / "knowledge/spreadsheets/files/depots.xls"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
HEAD = '<row r="1"><c r="A1" t="str"><v>id</v></c><c r="B1" t="str"><v>tonnes</v></c></row>'


def zipped(parts):
    """A part is text, or several pieces of it."""
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, pieces in parts.items():
            with archive.open(name, "w") as part:
                for piece in [pieces] if isinstance(pieces, str) else pieces:
                    part.write(piece.encode())
    return out.getvalue()


def xlsx(rows, shared="<sst/>", after="", sheets=1):
    def link(kind, target):
        return (
            f'<Relationships><Relationship Id="a" Type="{OFFICE}/{kind}" Target="{target}"/></Relationships>'
        )

    named = "".join(f'<sheet name="s{n}" sheetId="{n}" r:id="a"/>' for n in range(1, sheets + 1))
    return zipped(
        {
            "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{named}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
            "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{HEAD}{rows}</sheetData>{after}</worksheet>",
            "xl/sharedStrings.xml": shared,
        }
    )


def ods(rows, columns):
    value = 'office:value-type="float" office:value="1"'
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" {value}/>'
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
    sheet = f'<table:table table:name="a">{row}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{sheet}</office:spreadsheet>",
        }
    )


def swollen():
    return xlsx("", ["<sst><si><t>", *["a" * MB] * 51, "</t></si></sst>"])


def lying():
    """Its directory gives the last part 100 bytes."""
    content = bytearray(xlsx("", ["<sst><si><t>", "a" * MB, "</t></si></sst>"]))
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 100)
    return bytes(content)


def far_xls():
    """One cell is moved to a column that no xls has, though its record can name it."""
    content = bytearray(XLS.read_bytes())
    struct.pack_into("<HH", content, content.rindex(b"\xfd\x00\x0a\x00") + 4, 65535, 1400)
    return bytes(content)


def one_text_everywhere():
    rows = ("<row>" + '<c t="s"><v>0</v></c>' * 50 + "</row>") * 2000
    return xlsx(rows, f"<sst><si><t>{'a' * 32_000}</t></si></sst>")


def cell_at(place):
    return xlsx(f"<row><c r={place}><v>1</v></c></row>")


def table(make):
    return lambda: parse_spreadsheet(make(), "made-up")


def rules(text):
    return lambda: load_pack(bean_files() | {"added.yaml": text})


def when(expression):
    return rules(f"rules:\n  r:\n    when: {expression}\n    conclude: {{a: yes}}\n{WHY}")


def chained(levels):
    return f"(1 if 0 < {chained(levels - 1)} < 2 else 0)" if levels else "1"


def folder(sizes):
    def read():
        with tempfile.TemporaryDirectory() as place:
            for name, size in sizes.items():
                with Path(place, name).open("wb") as file:
                    file.truncate(size)
            read_folder(Path(place))

    return read


def sparse_file():
    with tempfile.NamedTemporaryFile() as file:
        file.truncate(501 * MB)
        read_spreadsheet(Path(file.name))


WHY = "    because: {en: a, zh: a}\n    basis: made up\n"
LAUGHS = "".join(f"    k{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(9))
MERGES = "<mergeCells>" + '<mergeCell ref="A1:B1048576"/>' * 20_000 + "</mergeCells>"

#: What is read, and words of the refusal.
CASES = {
    "a file of 501 MB": (sparse_file, "larger than 500 MB"),
    "too many rows": (table(lambda: b"a,b\n" * 1_100_001), "1,100,001 rows"),
    "too many columns": (table(lambda: b"a," * 5000 + b"a\n"), "5,001 columns"),
    "too many cells": (table(lambda: (b"," * 999 + b"\n") * 30_001), "30,000,000 cells"),
    "one wide row": (table(lambda: b"a,b\n" * 9000 + b"a," * 4000), "4,001 columns"),
    "a long cell": (table(lambda: b"a,b\n1," + b"x" * 32_768), "row 2: a cell is longer"),
    "an endless cell": (table(lambda: b'a,b\n1,"' + b"x\n" * 500_000), "row 2: a cell is longer"),
    "an endless line": (table(lambda: b"a,b\n" + b"," * 20 * MB), "row 2 is longer"),
    "lists in GeoJSON": (table(lambda: b'{"features":[' + b"[]," * 5_000_000), "limit for GeoJSON"),
    "deep GeoJSON": (table(lambda: b'{"features":' + b"[" * 100_000), "GeoJSON"),
    "a swollen workbook": (table(swollen), "unpacks to more than 50 MB"),
    "a lying directory": (table(lying), "damaged"),
    "a far cell": (table(lambda: cell_at('"XFD1048576"')), "16,384 columns"),
    "a far cell, spelt oddly": (table(lambda: cell_at("'XFD1048576'")), "more memory"),
    "a far cell in an xls": (table(far_xls), "more memory"),
    "repeats in an ods": (table(lambda: ods(1_000_000, 90)), "more memory"),
    "one text everywhere": (table(one_text_everywhere), "more memory"),
    "a long text": (table(lambda: xlsx(f'<row><c t="str"><v>{"a" * MB}</v></c></row>')), "a cell is longer"),
    "too many sheets": (table(lambda: xlsx("", sheets=1001)), "1,000 sheets"),
    "merges on merges": (table(lambda: xlsx("<row><c><v>1</v></c></row>" * 9000, after=MERGES)), "damaged"),
    "a large rule file": (folder({"a.yaml": 3 * MB}), "larger than 2 MB"),
    "a large pack table": (folder({"a.csv": 201 * MB}), "larger than 200 MB"),
    "many rule files": (folder({f"{n}.yaml": 2 * MB for n in range(6)}), "10 MB of rule files"),
    "too full a folder": (folder({f"{n}.txt": 0 for n in range(5001)}), "5,000 files"),
    "a million values": (rules("rules: &a [" + "a," * 10**6 + "]"), "200,000 values"),
    "a long text, aliased": (rules(f"rules:\n  r: [&a {'a' * 10**5}{', *a' * 999}]"), "4,000,000 characters"),
    "aliases of aliases": (rules(f"rules:\n  r:\n    k0: &a0 [a]\n{LAUGHS}"), "200,000 values"),
    "an alias of itself": (rules("rules:\n  r: &a [*a]\n"), "12 deep"),
    "deep YAML": (rules("rules: " + "[" * 100_000), "12 deep"),
    "a long expression": (when("1" + " + 1" * 1000), "4000 characters"),
    "a deep expression": (when("-" * 3000 + "1"), "60 levels"),
    "deep brackets": (when("(" * 1500 + "1" + ")" * 1500), "60 levels"),
    "chains in chains": (when(chained(28) + " > 0"), "nested too often"),
    "a power": (when("9 ** 9 ** 9 ** 9"), "language"),
    "a huge number": (when("9" * 3900), "must lie between"),
}

if __name__ == "__main__":
    cap = psutil.Process().memory_info().vms + CAP
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for name in sys.argv[1:] or CASES:
        began, said = time.process_time(), None
        try:
            CASES[name][0]()
        except Refusal as refusal:
            said = [refusal.text.en, refusal.text.zh]
        print(json.dumps([name, said, round(time.process_time() - began, 2)], ensure_ascii=False), flush=True)
