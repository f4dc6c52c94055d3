#pragma once

#include "assay/probability/kernel.hpp"

#include <span>
#include <vector>

namespace assay {

/// A prediction of the label for each input, and one for the null input, which tells nothing.
struct Predictor {
    Kernel given;
    Distribution null;

    /// The predictor that ignores its input.
    static Predictor constant(int inputs, const Distribution& prediction);
};

/// A finite, non-empty set of predictors with the same inputs and labels. It need not have
/// optional ignorance, so that what rests on that condition can be seen to fail without it.
class PredictiveFamily {
public:
    /// Throws `Undefined` if there are no members, or they do not fit together.
    explicit PredictiveFamily(std::vector<Predictor> members);
    /// Every map from the inputs and the null input into the menu.
    static PredictiveFamily tables(int inputs, std::span<const Distribution> menu);

    const std::vector<Predictor>& members() const { return members_; }
    int inputs() const { return members_.front().given.inputs(); }
    int labels() const { return members_.front().null.size(); }

    /// Optional ignorance: whatever a member predicts anywhere, some member predicts everywhere.
    bool has_optional_ignorance() const;
    /// The least family with optional ignorance that contains this one.
    PredictiveFamily closure() const;
    /// The same predictors on new inputs, of which they see only view[x - 1].
    PredictiveFamily reading(std::span<const int> view) const;
    /// The union.
    friend PredictiveFamily operator|(PredictiveFamily a, const PredictiveFamily& b);

private:
    std::vector<Distribution> predictions_without_constant() const;

    std::vector<Predictor> members_;
};

} // namespace assay
