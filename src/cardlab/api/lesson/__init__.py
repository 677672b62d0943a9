"""A lesson: one link for a class, a result link from each pupil, and the results pooled."""
