"""Every history that two learners can produce, under every tie-break, up to a horizon."""
