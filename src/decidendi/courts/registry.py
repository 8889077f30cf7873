"""The courts that the library knows, by name."""

from importlib import import_module

from decidendi.courts.court import Court
from decidendi.errors import DecidendiError

# Each module has a `COURT`. They are imported on first use, since compiling a court's patterns takes time.
COURTS = {
    "ecthr": "decidendi.courts.ecthr.court",
    "india": "decidendi.courts.india.court",
}


def get_court(name: str) -> Court:
    module = COURTS.get(name.strip().lower())
    if module is None:
        raise DecidendiError(f"Unknown court {name!r}. The known courts are: {', '.join(COURTS)}.")
    court: Court = import_module(module).COURT
    return court
