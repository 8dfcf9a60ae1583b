"""Many samples at once: mean risks, sweeps, and the search for reference models."""

from .results import Results
from .runner import Study, study

__all__ = ["Results", "Study", "study"]
