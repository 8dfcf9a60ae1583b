"""The translations of the messages, as gettext catalogues."""
