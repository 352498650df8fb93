from .finding import find_studies as find_studies
from .finding import is_study as is_study
from .folder import Study as Study
from .folder import init_study as init_study
from .selection import Selection as Selection
from .selection import for_analysis as for_analysis
from .selection import select as select
