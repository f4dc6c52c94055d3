#pragma once

#include "assay/probability/distribution.hpp"

namespace assay {

/// A distribution on 1..outputs for each input in 1..inputs.
class Kernel {
public:
    /// Needs at least one row, and all rows on the same points.
    explicit Kernel(std::vector<Distribution> rows);
    Kernel(int inputs, const std::function<Distribution(int)>& row);

    int inputs() const { return static_cast<int>(rows_.size()); }
    int outputs() const { return rows_.front().size(); }
    const Distribution& operator()(int x) const;

private:
    std::vector<Distribution> rows_;
};

/// The law of the output, for an input with law p.
Distribution push(const Distribution& p, const Kernel& kernel);

} // namespace assay
