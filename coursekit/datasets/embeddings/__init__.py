"""Texts as vectors from a pretrained encoder: `stored` for lesson 11's, `encode` for any."""

from coursekit.datasets.embeddings.encoder import encode
from coursekit.datasets.embeddings.table import stored

__all__ = ["encode", "stored"]
