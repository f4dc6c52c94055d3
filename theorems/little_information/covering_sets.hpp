#pragma once

// The sets of Claim 12, on which Proposition 11 builds. claim_12_covering_sets.cpp defines these.
#include "assay/assay.hpp"

using Sets = std::vector<assay::Subset>;

/// The law of the first set that holds all of m points drawn from d. One past the last is "none".
assay::Distribution first_cover(const Sets& sets, const assay::Distribution& d, int m);

/// The dimension r that suits samples of m points.
int dimension_for(int m);
Sets hyperplanes(int r);
/// For j = 0..r, the probability that j uniform vectors of m bits are linearly independent.
std::vector<assay::Real> independence_chances(int r, int m);
