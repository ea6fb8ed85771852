"""Complete lists of vertices. See docs/certificates/vertices.md, and read rays.py first."""
