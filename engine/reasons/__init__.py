"""Why a move fails or works: material, motifs and positional ideas."""
