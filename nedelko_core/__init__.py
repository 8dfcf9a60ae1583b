from .distributions import *
from .methods import *
from .rules import *
from .studies import *
