#pragma once

#include "assay/probability/distribution.hpp"

// Information is in bits.
namespace assay {

Real entropy(const Distribution& p);
/// Infinite where p has mass off the support of q.
Real kl(const Distribution& p, const Distribution& q);
/// The Rényi divergence of an order in [0, inf]; order 1 is `kl`.
Real renyi(const Real& order, const Distribution& p, const Distribution& q);
/// Half the L1 distance.
Real total_variation(const Distribution& p, const Distribution& q);
Real binary_entropy(const Real& p);
Real binary_kl(const Real& p, const Real& q);

} // namespace assay
