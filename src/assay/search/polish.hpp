#pragma once

#include "assay/search/dice.hpp"
#include "assay/search/score.hpp"

namespace assay::search {

/// Runs a case and scores it; nothing once the caller's budget is spent.
using Evaluate = std::function<std::optional<Score>(const Trace&)>;

/// Continuous optimisation of a case's masses and reals, which follows the curved valleys that
/// single moves zigzag along. Zeros, ends of intervals and all else stay as they are. Each point
/// is rounded to fractions and certified like any other case.
void polish(const Trace& start, Dice& random, const Evaluate& evaluate);

} // namespace assay::search
