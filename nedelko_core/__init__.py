"""Linear classifiers on distributions whose truth is known. This package never imports Streamlit.

The public names are listed in __init__.pyi. Each loads on first use, so that the server starts without waiting for
NumPy, and nothing waits for scikit-learn unless it needs it.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
