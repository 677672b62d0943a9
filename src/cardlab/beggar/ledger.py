"""Show, verify and merge the ledgers of searches and censuses."""

from cardlab.beggar.commands.ledger import Verification, merge, show, verify

__all__ = ["Verification", "merge", "show", "verify"]
