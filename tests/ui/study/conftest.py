import shutil

import pytest

from spacedebris.study import Study


@pytest.fixture
def study(tmp_path, repository):
    (tmp_path / "study").mkdir()
    shutil.copy(repository / "tests/study/short.toml", tmp_path / "study/study.toml")
    return Study(tmp_path / "study")


@pytest.fixture
def edit(study):
    def replace(old, new):
        path = study.folder / "study.toml"
        path.write_text(path.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")

    return replace
