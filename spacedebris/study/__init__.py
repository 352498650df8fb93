"""Studies with participants: the protocol, visits, answers and ratings. See docs/study.md."""

from spacedebris.study.folder import Study, init_study, is_study
from spacedebris.study.selection import Selection, for_analysis

__all__ = ["Selection", "Study", "for_analysis", "init_study", "is_study"]
