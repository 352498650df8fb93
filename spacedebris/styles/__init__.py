"""Playing styles: terms, LSA, clusters, matching, and the statistics that say what to believe."""

from spacedebris.styles.analysis import Analysis, analyze
from spacedebris.styles.clusters import StyleClusters
from spacedebris.styles.corpus import read_games
from spacedebris.styles.games import Corpus
from spacedebris.styles.labels import read_labels
from spacedebris.styles.logs import LoggedSession, read_log
from spacedebris.styles.lsa import LSA
from spacedebris.styles.matcher import Matcher
from spacedebris.styles.matching import Match, match
from spacedebris.styles.terms import Terms
from spacedebris.styles.vectorizer import TermVectorizer

__all__ = [
    "LSA",
    "Analysis",
    "Corpus",
    "LoggedSession",
    "Match",
    "Matcher",
    "StyleClusters",
    "TermVectorizer",
    "Terms",
    "analyze",
    "match",
    "read_games",
    "read_labels",
    "read_log",
]
