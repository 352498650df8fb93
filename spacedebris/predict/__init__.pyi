from . import adaptive as adaptive
from . import comparison as comparison
from .evaluate import Move as Move
from .evaluate import predictions as predictions
from .measure import Measure as Measure
from .model import CLASSIFIERS as CLASSIFIERS
from .model import GoalModel as GoalModel
