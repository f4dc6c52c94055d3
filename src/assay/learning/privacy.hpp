#pragma once

#include "assay/learning/learner.hpp"
#include "assay/probability/kernel.hpp"

// Pure differential privacy. Two sequences are neighbours if they differ in one position. A ratio
// 0/0 is skipped, and p/0 is infinite.
namespace assay {

/// The largest ratio of the probabilities that neighbours give to one output: e^alpha. The inputs
/// of the kernel are the sequences of length m over 1..letters, in lexicographic order.
Real privacy_ratio(const Kernel& kernel, int letters, int m);
/// The same over all samples of m examples, realizable or not.
Real privacy_ratio(const Learner& learner, int m);

/// The least alpha, in nats, for which it is alpha-differentially private.
Real privacy(const Kernel& kernel, int letters, int m);
Real privacy(const Learner& learner, int m);

} // namespace assay
