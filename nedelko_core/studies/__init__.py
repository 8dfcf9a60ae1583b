"""Many samples at once: mean risks, sweeps, the map of winners, and the search for reference models."""

from .data_set import DataSet
from .maps import WinnerMap, winner_map
from .results import Results
from .runner import Study, study
from .winners import Winners
