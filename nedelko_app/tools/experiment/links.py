"""The way to the experiment from other pages."""

from collections.abc import Mapping

from nedelko_core.distributions import Distribution
from nedelko_core.formats import links
from nedelko_core.methods import METHODS, Method
from nedelko_core.studies.data_set import Twin
from nedelko_core.words import _

from ...ui import settings
from ...ui.blocks import PageLink
from .axes import kappa_text
from .models import TWIN, own_prefix
from .twin_text import TWIN_TEXT


def in_experiment(model: Distribution, methods: Mapping[str, Method], n: int) -> PageLink:
    """A link to the table of one model."""
    link = {"model": TWIN, TWIN: TWIN_TEXT.write(model)} if isinstance(model, Twin) else settings.model_link(model)
    if link["model"] == settings.OWN:
        prefix = own_prefix(settings.OWN)
        link = {prefix + key if key in settings.NOISE_KEYS else key: text for key, text in link.items()}
    link |= {"models": link["model"], "methods": ",".join(methods), "kappas": "0", "n": str(n)}
    for key, method in methods.items():
        link |= _method_link(key, method)
    return PageLink("experiment", _("Open in the experiment"), link, given=True)


def _method_link(key: str, method: Method) -> dict[str, str]:
    usual = METHODS[key]().parameters()
    changed = {name: declared for name, declared in method.parameters().items() if declared != usual[name]}
    link = {settings.prefix(key) + name: links.write(*declared) for name, declared in changed.items() if name != "cost"}
    if link.pop("kappa", None):
        link["kappas"] = kappa_text(method.penalty)
    return link
