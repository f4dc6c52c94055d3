#pragma once

#include "assay/check/stored_run.hpp"

namespace assay::testing {

struct PropertySettings {
    std::uint64_t seed = 0;
    int cases = 100;
    /// Where the witnesses of claims that are expected to fail are kept. Without it they are
    /// searched for.
    const StoredRun* stored = nullptr;
};

/// Runs a claim under RapidCheck or, if it is expected to have a witness, replays that. So few
/// cases are only part of a search: the result is ok unless a witness is unexpected or missing.
ClaimResult run_property(const Claim& claim, const PropertySettings& settings);

} // namespace assay::testing
