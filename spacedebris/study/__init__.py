"""Studies with participants: the protocol, visits, answers and ratings. See docs/study.md."""

from spacedebris.study.folder import Study, find_studies, init_study, is_study
from spacedebris.study.selection import Selection, for_analysis, select

__all__ = ["Selection", "Study", "find_studies", "for_analysis", "init_study", "is_study", "select"]
