"""Writes the reference: build.py PROGRAM OUTPUT. `./run docs` calls it, with Doxygen on the PATH."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import components
import diagnostics
import page

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
BASIC = "https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json"
EXPRESS = "The examples are in Express, a short notation for A2UI's messages."
CATALOGS = [
    components.Catalog("basic", BASIC, f'A2UI\'s own catalog, as messages with `"version": "v1.0"` have it. {EXPRESS}'),
    components.Catalog(
        "tools",
        "ima2ui:tools",
        f"Components for game tools, and those of Basic that have more properties here. {EXPRESS}",
        extends=BASIC,
    ),
    components.Catalog(
        "openui",
        "openui",
        "The components for OpenUI Lang. A statement gives its arguments in the order of the table.",
        notation="openui-lang",
    ),
]
SUBJECTS = {
    "basic.html": "Text, layout and inputs, which every A2UI renderer draws, and the functions",
    "tools.html": "Tables, trees, plots, property grids, graphs and timelines",
    "openui.html": "The components that OpenUI Lang is written with",
    "diagnostics.html": "Each code of an error or a warning, with its cause and its cure",
    "api/annotated.html": "All that the public C++ headers declare",
    "api/ima2ui_8h.html": "All that ima2ui.h declares",
}


def run_doxygen(output: Path) -> None:
    headers = [path for top in ("protocol", "renderer", "catalog", "src") for path in Path(top).glob("**/include")]
    settings = {"INPUT": " ".join(map(str, headers)), "OUTPUT": str(output)}
    subprocess.run(["doxygen", HERE / "Doxyfile"], env=os.environ | settings, check=True)


def check_links(output: Path) -> None:
    for path in output.glob("*.html"):
        content = path.read_text(encoding="utf-8")
        for file, anchor in re.findall(r'(?:href|src)="([^"#]*)#?([^"]*)"', content):
            if not (output / file).exists() or (anchor and f'id="{anchor}"' not in content):
                raise page.SourceError(f"{path} has a dead link: {file}#{anchor}")


def build(program_path: Path, output: Path) -> None:
    os.chdir(CHECKOUT)
    shutil.rmtree(output, ignore_errors=True)
    (output / "pictures").mkdir(parents=True)
    shutil.copy(HERE / "style.css", output)
    program = components.Program(program_path, CHECKOUT / "samples/streams")
    bodies = {f"{catalog.name}.html": components.body(program, catalog, output) for catalog in CATALOGS}
    bodies["diagnostics.html"] = diagnostics.body(Path("protocol/include/ima2ui/diagnostic.hpp"))
    for name, body in bodies.items():
        page.write(output / name, page.PAGES[name], body)
    rows = [[f'<a href="{address}">{page.text(name)}</a>', SUBJECTS[address]] for address, name in page.PAGES.items()]
    page.write(output / "index.html", "Reference", page.table(["Page", "Has"], rows))
    run_doxygen(output)
    check_links(output)


if __name__ == "__main__":
    try:
        build(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
    except page.SourceError as error:
        sys.exit(str(error))
