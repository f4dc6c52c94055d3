#pragma once

#include "assay/learning/hypotheses.hpp"
#include "assay/probability/distribution.hpp"

namespace assay {

/// A point with its label. A distribution on the examples over N points is a `Distribution` on
/// 1..2N, in the order (1, 0), (1, 1), (2, 0), ...
struct Example {
    int x = 1;
    bool y = false;

    int index() const { return 2 * x - (y ? 0 : 1); }
    static Example at(int index) { return {(index + 1) / 2, index % 2 == 0}; }
    auto operator<=>(const Example&) const = default;
};

using Sample = std::vector<Example>;

/// The law of (x, target(x)) for x drawn from `marginal`.
Distribution labelled(const Distribution& marginal, const Hypothesis& target);
/// The law of the point of an example.
Distribution unlabelled(const Distribution& examples);

Real true_error(const Hypothesis& hypothesis, const Distribution& examples);
/// Throws `Undefined` for an empty sample.
Real empirical_error(const Hypothesis& hypothesis, const Sample& sample);
bool is_consistent(const Hypothesis& hypothesis, const Sample& sample);

/// For each hypothesis h, at index h - 1: its true error; how many examples it gets wrong.
std::vector<Real> true_errors(const HypothesisClass& hypotheses, const Distribution& examples);
std::vector<int> mistakes(const HypothesisClass& hypotheses, const Sample& sample);

/// The numbers of the hypotheses that make no mistake, of which there may be none.
Subset version_space(const HypothesisClass& hypotheses, const Sample& sample);
/// The numbers of the hypotheses that make the fewest.
Subset empirical_minimisers(const HypothesisClass& hypotheses, const Sample& sample);

} // namespace assay
