#pragma once

#include "assay/usable/sampling.hpp"
#include "support/property.hpp"

/// Small weights, so that ties are common.
inline assay::Distribution any_masses(int n, int least_weight) {
    std::vector<std::int64_t> weights(n);
    for (auto& weight : weights) weight = any_int(least_weight, 3);
    ++weights[any_int(0, n - 1)];
    return assay::Distribution::from_integers(weights);
}

inline assay::Joint any_pair_law(int inputs, int labels) {
    return {{inputs, labels}, any_masses(inputs * labels, 0)};
}

/// Every prediction has full support. A third of the families are all tables into a menu.
inline assay::PredictiveFamily any_family(int inputs, int labels) {
    using namespace assay;
    const auto prediction = [&](int) { return any_masses(labels, 1); };
    if (any_int(0, 2) == 0) {
        return PredictiveFamily::tables(inputs, std::vector{prediction(1), prediction(2)});
    }
    std::vector<Predictor> members;
    for (int i = any_int(1, 3); i > 0; --i)
        members.push_back({Kernel(inputs, prediction), prediction(0)});
    return PredictiveFamily(members);
}

inline bool same(const assay::Real& a, const assay::Real& b) { return a == b; }
