"""Report pages: one self-contained HTML file, with its results as JSON beside it."""

import json
import platform
from importlib import metadata
from pathlib import Path
from typing import Any

import jinja2

from spacedebris import __version__
from spacedebris.reports.figures import COLOURS, embedded


def write_page(folder: Path, template: str, **values: Any) -> Path:
    """Fill in a template from `templates/` and save it as `report.html`. Every value is escaped."""
    pages = jinja2.Environment(
        loader=jinja2.PackageLoader("spacedebris.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.globals.update(
        embedded=lambda name: embedded(folder / "figures" / f"{name}.svg"),
        colours=COLOURS,
        versions=versions(),
    )
    pages.filters.update(percent="{:.1%}".format, thousands="{:,}".format)
    page = folder / "report.html"
    # A file name need not be valid Unicode.
    page.write_text(pages.get_template(template).render(values), encoding="utf-8", errors="replace")
    return page


def write_results(folder: Path, results: dict[str, Any]) -> None:
    """Save `results.json`, as strict JSON that any language can read."""
    text = json.dumps(results, indent=2, ensure_ascii=False, allow_nan=False)
    (folder / "results.json").write_text(text + "\n", encoding="utf-8", errors="replace")


def versions() -> dict[str, str]:
    """The software that a result depends on."""
    libraries = {name: metadata.version(name) for name in ("numpy", "scipy", "scikit-learn")}
    return {"spacedebris": __version__, "python": platform.python_version(), **libraries}
