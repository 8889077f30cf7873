"""Which cases a model was trained on, kept as hashes that hold none of their text."""

from hashlib import blake2b

from decidendi.courts.preparation import Prepared
from decidendi.courts.registry import get_court

FILE = "trained_on.npy"


def fingerprints(prepared: Prepared, court: str | None) -> list[int]:
    """One for the words that a model reads, and one for the id if it names this case in every collection."""
    keys = ["".join("".join(prepared.sentences).lower().split())]
    case_id = get_court(court).case_id if court else None
    if case_id and (found := case_id.search(prepared.document.id)):
        keys.append(found.group())
    return [int.from_bytes(blake2b(key.encode(errors="replace"), digest_size=7).digest()) for key in keys]
