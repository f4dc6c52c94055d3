#include "families.hpp"
using namespace assay;
using namespace assay::families;
ASSAY_MODULE("unrestricted", "2.4");

/// # Without a restriction, it is Shannon's information
///
/// If $`\mathcal V`$ holds the predictor with $`f[x] = p(\cdot \mid x)`$ and
/// $`f[\varnothing] = p(\cdot)`$, as the family of all predictors does, then
///
/// ```math
/// I_{\mathcal V}(X \to Y) = I(X;Y), \qquad \mathrm{PVI}(x \to y) = \mathrm{PMI}(x, y)
/// \quad \text{wherever } p(x, y) > 0.
/// ```
///
/// **How it is checked.** The true predictor is added to freely drawn ones. The best predictions are
/// then found by comparing the losses of all members, and the equalities are decided exactly.
///
/// ## The statement
ASSAY_CLAIM("statement", needs("gibbs")) {
    const auto p = any_pair(c);
    const auto v = (any_predictors(c, "f", p) | PredictiveFamily({true_predictions(p)})).closure();
    c.show(v_information(v, p) == information(p));

    const auto best = best_predictions(v, p);
    for (const int pair : p.law().support().members()) {
        const int x = p.value(1, pair);
        const int y = p.value(2, pair);
        c.show(pvi(best.null, best.given(x), y) == pmi(p, x, y));
    }
}

/// ## The proof
///
/// By Gibbs' inequality no prediction has a smaller loss than the true law, so the V-entropies of
/// any family are at least Shannon's.
ASSAY_CLAIM("gibbs", step(), tightness(0.99_q)) {
    const auto p = any_pair(c);
    const auto v = any_family(c, "f", p);
    c.show(v_entropy(v, p) >= entropy(p, {2}));
    c.show(conditional_v_entropy(v, p) >= entropy(p, {2}, {1}));
}
