//! The neighbour graph and its persistent homology.
