#include "families.hpp"
using namespace assay;
using namespace assay::families;
ASSAY_MODULE("independence", "2.3");

/// # Independence
///
/// If $`X`$ and $`Y`$ are independent, no family extracts anything in either direction:
///
/// ```math
/// I_{\mathcal V}(X \to Y) = I_{\mathcal U}(Y \to X) = 0.
/// ```
///
/// **How it is checked.** The two marginal laws are drawn freely, with one family for each
/// direction. Both sides are sums of logarithms of fractions, so equality is decided exactly.
static Joint any_independent_pair(Case& c) {
    const auto inputs = c.set("X", at_least(1).searched_to(5));
    const auto labels = c.set("Y", at_least(1).searched_to(5));
    const auto input = c.distribution("P_X", inputs);
    const auto label = c.distribution("P_Y", labels);
    return {{inputs, labels}, product(input, label)};
}

/// ## The statement
ASSAY_CLAIM("statement", needs("averaging"), needs("non-negativity/statement")) {
    const auto p = any_independent_pair(c);
    const auto forward = any_family(c, "f", p);
    const auto backward = any_family(c, "g", reversed(p));
    c.show(v_information(forward, p) == 0);
    c.show(v_information(backward, reversed(p)) == 0);
}

/// ## The proof
///
/// Under independence, the loss of $`f`$ is an average over $`x`$ of the losses of the fixed
/// predictions $`f[x]`$. Optional ignorance offers each of those on the null input, so none is below
/// $`H_{\mathcal V}(Y)`$. Hence $`I_{\mathcal V} \le 0`$, and non-negativity does the rest.
ASSAY_CLAIM("averaging", step()) {
    const auto p = any_independent_pair(c);
    const auto f = c.kernel("f", p.sizes()[0], p.sizes()[1]);
    const auto label = p.marginal({2});
    c.show(log_loss(f, p) == p.marginal({1}).expect([&](int x) { return log_loss(f(x), label); }));
}

/// ## Optional ignorance is needed
///
/// Without it a family can gain from an input that tells nothing, merely by predicting badly on the
/// null input. For a fair bit, $`1/2`$ on every input and $`1/4`$ on the null input gain
/// $`1 - \tfrac12 \log 3 \approx 0.2075`$ bits.
ASSAY_CLAIM("without-ignorance", control()) {
    const auto p = any_independent_pair(c);
    c.show(v_information(any_predictors(c, "f", p, full_support), p) <= 0);
}
