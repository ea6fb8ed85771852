"""How each property of a study is decided and told."""
