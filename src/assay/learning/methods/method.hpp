#pragma once

#include "assay/learning/learner.hpp"

#include <optional>
#include <string_view>

// The ways of computing what a learner outputs. Each is planned first, which is cheap and gives
// its cost, and the cheapest is run.
namespace assay::learning {

/// The law of A(S), and H(A(S) | S).
struct Outputs {
    /// Hypotheses that are equally likely form a block. This is the mass of one member of each.
    std::vector<Real> block_masses;
    Real conditional_entropy;
};

struct Method {
    std::string_view name;
    /// Estimated, for the thread's arithmetic.
    double steps = 0;
    /// For hypothesis h, at index h - 1, its block, counted from 0.
    std::vector<int> block_of;
    std::function<Outputs()> run;
    /// Whether `run` is a formula for the generic learner on a realizable distribution. It then
    /// owns all that it reads; otherwise it refers to the learner and the distribution.
    bool is_formula = true;

    /// These run it.
    Distribution output_law() const;
    Real output_entropy() const;
    Real conditional_entropy() const;
    Real information() const;
};

Method cheapest_method(const Learner& learner, const Distribution& examples, int m);

/// Any learner: asks it about every sample, or every sample type.
Method by_summation(const Learner& learner, const Distribution& examples, int m, Order order);

// For the generic learner. Each gives nothing unless the class is of its kind and the distribution
// is realizable.

/// A class that is totally ordered by inclusion, such as thresholds.
std::optional<Method> by_intervals(const HypothesisClass& hypotheses, const Distribution& examples,
                                   int m);
/// A class of single points.
std::optional<Method> by_symmetry(const HypothesisClass& hypotheses, const Distribution& examples,
                                  int m);
/// Any class, if the version spaces can be listed, and summed over in fewer than `steps_to_beat`.
std::optional<Method> by_version_spaces(const HypothesisClass& hypotheses,
                                        const Distribution& examples, int m, double steps_to_beat);

/// The steps that one operation on long numbers takes in the thread's arithmetic.
double operation_steps();

/// One example takes a state to another, or to itself, with this probability.
struct Move {
    int to;
    Real probability;
};

/// The masses of the states after m examples, starting from state 0.
std::vector<Real> masses_after(const std::vector<std::vector<Move>>& moves, int m);

} // namespace assay::learning
