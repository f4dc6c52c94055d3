#pragma once

#include "assay/usable/information.hpp"

// Exact quantities of a sample of n independent pairs. They sum over counts, not over sequences,
// so with m possible pairs the work is polynomial in n of degree about m. A family that gives
// probability 0 to a possible pair is `Undefined` here, and a job past the budget is `TooLarge`.
namespace assay {

/// The largest |log f[x](y)| over members, inputs and labels; the null input is not among them.
Real log_bound(const PredictiveFamily& family);

/// E sup_f (1/n) Σ σ_i log f[x_i](y_i), over the sample and independent fair signs σ_i. Where the
/// family predicts for each input independently, m counts the labels alone.
Real rademacher_complexity(const PredictiveFamily& family, const Joint& p, int n);

/// The least t such that |I_V − Î_V| > t has probability at most `tail`, for 0 ≤ tail < 1.
Real estimation_error_quantile(const PredictiveFamily& family, const Joint& p, int n,
                               const Real& tail);

} // namespace assay
