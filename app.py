"""The dashboard's entry point, for `streamlit run`."""

from pages.host import show

show()
