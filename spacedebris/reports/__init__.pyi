from . import export as export
from . import predict as predict
from . import styles as styles
