"""The address to give to others. A lecturer's own browser says localhost, which is of no use to the room."""

from urllib.parse import urlsplit

import streamlit as st
from streamlit import net_util

from nedelko_core.words import _

OWN_MACHINE = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
CLOUD_FRAME = "/~/+"  # Community Cloud shows the app in a frame under this path
ALONE = _("Only this computer can open this link. For a class, start it as: nedelko --server.address=0.0.0.0")


def shared_root(root: str) -> tuple[str, str]:
    """The app's address as others reach it, ending in a slash, and a remark if they cannot."""
    parts = urlsplit(root.removesuffix(CLOUD_FRAME) + "/")
    if parts.hostname not in OWN_MACHINE:
        return parts.geturl(), ""
    bound = st.get_option("server.address")
    host = net_util.get_internal_ip() if bound in (None, "", "0.0.0.0", "::") else bound
    if not host or host in OWN_MACHINE:
        return parts.geturl(), ALONE
    return parts._replace(netloc=f"{host}:{parts.port}" if parts.port else host).geturl(), ""
