#include "families.hpp"
using namespace assay;
using namespace assay::families;
ASSAY_MODULE("non-negativity", "2.2");

/// # Non-negativity
///
/// An input never hurts a family that is free to ignore it:
///
/// ```math
/// I_{\mathcal V}(X \to Y) \ge 0.
/// ```
///
/// **How it is checked.** The law and the family are drawn freely. The value is often exactly 0, and
/// each such tie is decided exactly.
///
/// ## The statement
ASSAY_CLAIM("statement", needs("ignoring")) {
    const auto p = any_pair(c);
    c.show(v_information(any_family(c, "f", p), p) >= 0);
}

/// ## The proof
///
/// Take the member that is best on the null input. By optional ignorance some member makes the same
/// prediction $`Q`$ on every input, and its loss with the input is the loss of $`Q`$ without it.
ASSAY_CLAIM("ignoring", step()) {
    const auto p = any_pair(c);
    const auto q = c.distribution("Q", p.sizes()[1]);
    const auto ignorant = Predictor::constant(p.sizes()[0], q);
    c.show(log_loss(ignorant.given, p) == log_loss(q, p.marginal({2})));
}

/// ## Optional ignorance is needed
///
/// A single predictor of a fair bit that says $`1/4`$ on every input and $`1/2`$ on the null input
/// has $`I_{\mathcal V} = \tfrac12 \log 3 - 1 \approx -0.2075`$. The search finds its own example,
/// among predictors whose losses are finite.
ASSAY_CLAIM("without-ignorance", control()) {
    const auto p = any_pair(c);
    c.show(v_information(any_predictors(c, "f", p, full_support), p) >= 0);
}
