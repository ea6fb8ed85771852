"""How each kind of case is drawn and answered.

For a kind K, `pose_K(request, draws)` gives the input and whatever is already known of it, and
`answer_K(input, known)` gives the expected answer and its certificate.
"""
