"""Practice positions with every move scored beforehand, so that an answer needs no engine."""
