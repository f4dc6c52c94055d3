#pragma once

#include "assay/claim/run_case.hpp"

namespace assay::search {

/// A case with the same outcome, violated or undefined, that has as few points and as small
/// denominators as a bounded search can find. It meets the premises, as each step is run.
Trace shrink(const Claim& claim, Trace trace, Outcome outcome, const Instance* fixed = nullptr);

} // namespace assay::search
