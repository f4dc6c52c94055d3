#pragma once

#include "assay/learning/learner.hpp"
#include "assay/probability/joint.hpp"

// What a learner A reveals about a sample S of m independent examples, in bits. Each function takes
// the cheapest exact method that fits (docs/learning.md), and throws `TooLarge`, with the estimated
// cost, where none does.
namespace assay {

/// I(S; A(S)).
Real information(const Learner& learner, const Distribution& examples, int m);
/// H(A(S)).
Real output_entropy(const Learner& learner, const Distribution& examples, int m);
/// H(A(S) | S).
Real conditional_output_entropy(const Learner& learner, const Distribution& examples, int m);
/// The law of A(S), on the learner's class.
Distribution output_law(const Learner& learner, const Distribution& examples, int m);

/// The law of (S_1, ..., S_m, A(S)): variable i is the index of the i-th example, and variable
/// m + 1 the number of the output. It has (2N)^m entries for each hypothesis.
Joint sample_and_output(const Learner& learner, const Distribution& examples, int m);

} // namespace assay
