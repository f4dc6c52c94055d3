#pragma once

#include "assay/check/result.hpp"
#include "assay/search/hunter.hpp"

namespace assay {

/// How a claim's search is cut into units. It depends on neither the threads nor the shards.
class Plan {
public:
    Plan(const Settings& settings, int effort);

    /// Units run from 0 to one less than this. A search by time alone has no last unit.
    Unit units() const { return units_; }
    UnitBudget budget(Unit unit) const;

private:
    Settings settings_;
    int effort_;
    Unit units_ = INT64_MAX;
};

} // namespace assay
