"""Goal-directed player modelling (Thue and Bulitko, 2006): predict a player's next action, in any game."""

from spacedebris.predict.evaluate import Move, predictions
from spacedebris.predict.measure import Measure
from spacedebris.predict.model import CLASSIFIERS, GoalModel

__all__ = ["CLASSIFIERS", "GoalModel", "Measure", "Move", "predictions"]
