#include "families.hpp"
using namespace assay;
using namespace assay::families;
ASSAY_MODULE("shannon", "1");

/// # Shannon information
///
/// Mutual information is the mean of the pointwise mutual information,
///
/// ```math
/// I(X;Y) = \mathbb E[\mathrm{PMI}(X, Y)], \qquad \mathrm{PMI}(x, y) = \log \frac{p(x, y)}{p(x)\,p(y)}.
/// ```
///
/// No function of $`X`$ has more of it, and encrypting $`X`$ loses none. Those two facts are what
/// make it a poor measure of how hard a data set is.
///
/// **How it is checked.** The joint law and the function are drawn freely, and every equality is
/// decided exactly.
///
/// ## The mean of PMI
///
/// It equals $`I(X;Y)`$, and also the fall in entropy $`H(Y) - H(Y \mid X)`$ that V-information
/// generalises.
ASSAY_CLAIM("pmi") {
    const auto p = any_pair(c);
    const auto mean = mean_over(p, [&](int x, int y) { return pmi(p, x, y); });
    c.show(mean == information(p));
    c.show(mean == entropy(p, {2}) - entropy(p, {2}, {1}));
}

/// ## Data processing
///
/// For every function $`t`$ from the inputs to themselves, $`I(t(X);Y) \le I(X;Y)`$.
ASSAY_CLAIM("data-processing", tightness(0.99_q)) {
    const auto p = any_pair(c);
    const int n = p.sizes()[0];
    const auto t = c.function("t", n, n);
    c.show(information(with_input_mapped(p, t, n)) <= information(p));
}

/// ## A cipher changes nothing
///
/// A bijection of the inputs leaves $`I(X;Y)`$ as it is. The bijection here sends each input to its
/// rank under a drawn key, with ties in the order of the inputs; every bijection arises so.
ASSAY_CLAIM("cipher", needs("data-processing")) {
    const auto p = any_pair(c);
    const int n = p.sizes()[0];
    const auto key = c.function("key", n, n);
    std::vector<int> rank(n, 1);
    for (int x = 0; x < n; ++x) {
        for (int earlier = 0; earlier < x; ++earlier) ++rank[key[earlier] > key[x] ? earlier : x];
    }
    c.show(information(with_input_mapped(p, rank, n)) == information(p));
}
