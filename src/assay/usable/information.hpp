#pragma once

#include "assay/probability/joint.hpp"
#include "assay/usable/predictive_family.hpp"

// Usable information (Xu et al., 2020; Ethayarajh et al., 2022), in bits. Each joint law here is
// that of an input X and a label Y; one that does not fit the family is `Undefined`.
namespace assay {

/// E[−log q(Y)], which is infinite if q rules out a possible label.
Real log_loss(const Distribution& q, const Distribution& label);
/// E[−log f[X](Y)].
Real log_loss(const Kernel& f, const Joint& p);

/// H_V(Y): the least loss on the null input.
Real v_entropy(const PredictiveFamily& family, const Joint& p);
/// H_V(Y | X): the least loss on the input.
Real conditional_v_entropy(const PredictiveFamily& family, const Joint& p);
/// I_V(X → Y) = H_V(Y) − H_V(Y | X).
Real v_information(const PredictiveFamily& family, const Joint& p);

struct Observation {
    int x;
    int y;
};

/// The V-information of the sample's empirical law.
Real empirical_v_information(const PredictiveFamily& family, std::span<const Observation> sample);

/// The null prediction of the first member that attains H_V(Y), with the other predictions of the
/// first that attains H_V(Y | X). It need not be a member itself.
Predictor best_predictions(const PredictiveFamily& family, const Joint& p);
/// The true conditional and marginal laws of Y; an impossible input gets the marginal.
Predictor true_predictions(const Joint& p);

/// Pointwise V-information: log given(y) − log null(y).
Real pvi(const Distribution& null, const Distribution& given, int y);
/// Pointwise mutual information: log p(x, y) / (p(x) p(y)).
Real pmi(const Joint& p, int x, int y);
/// The mean of f(X, Y). Pairs of mass zero are not evaluated.
Real mean_over(const Joint& p, const std::function<Real(int x, int y)>& f);

/// The law of (t(X), Y), where t sends x to image[x - 1] in 1..inputs.
Joint with_input_mapped(const Joint& p, std::span<const int> image, int inputs);
/// The law of (Y, X).
Joint reversed(const Joint& p);

} // namespace assay
