#pragma once

#include "assay/learning/learner.hpp"
#include "support/property.hpp"

#include <algorithm>

namespace assay::test {

inline Subset any_subset(int n) {
    return Subset::where(n, [](int) { return any_int(0, 1) == 1; });
}

/// With zeros and ties.
inline Distribution any_distribution(int n, int heaviest = 3) {
    std::vector<std::int64_t> weights(n);
    for (std::int64_t& weight : weights) weight = any_int(0, heaviest);
    ++weights[any_int(1, n) - 1];
    return Distribution::from_integers(weights);
}

inline HypothesisClass any_listed_class(int n) {
    std::vector<Hypothesis> members(any_int(1, 9));
    for (Hypothesis& member : members) member = any_subset(n);
    return HypothesisClass(members);
}

inline HypothesisClass shuffled(std::vector<Hypothesis> members) {
    for (int i = static_cast<int>(members.size()); i > 1; --i)
        std::swap(members[i - 1], members[any_int(0, i - 1)]);
    return HypothesisClass(members);
}

/// Nested sets, in any order.
inline HypothesisClass any_chain(int n) {
    std::vector<Hypothesis> members{any_subset(n)};
    for (int more = any_int(0, n + 1); more > 0; --more) {
        members.push_back(members.back());
        members.back().insert(any_int(1, n));
    }
    return shuffled(members);
}

/// Some of the point functions, in any order.
inline HypothesisClass any_single_points(int n) {
    std::vector<Hypothesis> members(any_int(1, 2 * n));
    for (Hypothesis& member : members) member = Subset(n, {any_int(1, n)});
    return shuffled(members);
}

inline Distribution any_realizable(const HypothesisClass& hypotheses) {
    return labelled(any_distribution(hypotheses.points()),
                    hypotheses[any_int(1, hypotheses.size())]);
}

/// A learner of any kind, one of which heeds order.
inline Learner any_learner(const HypothesisClass& hypotheses) {
    switch (any_int(1, 6)) {
    case 1: return generic_learner(hypotheses);
    case 2: return first_minimiser(hypotheses);
    case 3: return constant_learner(hypotheses, any_distribution(hypotheses.size()));
    case 4: return gibbs_learner(hypotheses, Rational(1, any_int(1, 3)));
    case 5: return mix(1_q / 3, last_minimiser(hypotheses), gibbs_learner(hypotheses, 1_q / 2));
    default: break;
    }
    return {hypotheses, [inner = gibbs_learner(hypotheses, 1_q / 2)](const Sample& sample) {
                return inner({sample.front(), sample.front(), sample.back()});
            }};
}

} // namespace assay::test
