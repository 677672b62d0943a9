"""Reading deals, lists of deals and the counts claimed for them."""
