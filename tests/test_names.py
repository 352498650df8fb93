import re
import subprocess
import sys


def test_every_dotted_name_in_the_docs_is_there_after_a_plain_import(repository):
    text = "".join(page.read_text(encoding="utf-8") for page in repository.glob("docs/*.md"))
    names = sorted(set(re.findall(r"(?<!from )\bspacedebris(?:\.\w+)+", text)))
    assert "spacedebris.predict.comparison.compare" in names
    subprocess.run(
        [sys.executable, "-c", f"import spacedebris; {', '.join(names)}"], cwd=repository, check=True
    )
