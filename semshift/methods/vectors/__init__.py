"""The published vectors: co-occurrence counts, PPMI, one joint SVD, and their matrices."""
