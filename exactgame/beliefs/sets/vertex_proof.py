"""The certificate of a credal set's vertices."""

from exactgame.beliefs.sets.kinds import Kind
from exactgame.certificates import Json
from exactgame.numbers import normalised, scaled
from exactgame.polytopes.completeness import (
    hull_proof,
    mixtures_proof,
    points_json,
    vertices_certificate,
)


def complete_certificate(M: Kind) -> Json:
    vertices = M.vertices
    if M.generators is None:
        evidence = mixtures_proof(M.constraints, [scaled(vertex)[0] for vertex in vertices])
    elif not M.constraints:
        evidence = hull_proof(M.points, vertices)
    else:
        corners = list(M.constraints.corners())
        evidence = {
            "corners": points_json(list(map(normalised, corners))),
            "complete": mixtures_proof(M.constraints, corners),
            "hull": hull_proof(list(map(M.mixture, corners)), vertices),
        }
    claim = {"vertices": points_json(vertices)}
    return vertices_certificate("credal_set", {"credal_set": M.to_json()}, claim, evidence)
