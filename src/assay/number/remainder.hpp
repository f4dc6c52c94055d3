#pragma once

#include "assay/number/arithmetic.hpp"
#include "assay/number/real.hpp"

// A long sum may leave out terms that the current precision cannot see, if it bounds them.
namespace assay {

/// The base-2 logarithm of a size below which a term is not worth adding to a sum of about 1. It is
/// -inf for exact arithmetic, which leaves nothing out.
double negligible_log2(Arithmetic arithmetic = detail::arithmetic);

/// A number known only to lie in [0, bound]. In exact arithmetic the bound must be a plain 0.
Real remainder_up_to(const Real& bound);

} // namespace assay
