#include "families.hpp"
using namespace assay;
using namespace assay::families;
ASSAY_MODULE("pvi", "3");

/// # Pointwise V-information
///
/// Let $`g`$ attain $`H_{\mathcal V}(Y)`$ and let $`g'`$ attain $`H_{\mathcal V}(Y \mid X)`$. The
/// pointwise V-information of one example is the number of bits that its input saves,
///
/// ```math
/// \mathrm{PVI}(x \to y) = \log g'[x](y) - \log g[\varnothing](y),
/// ```
///
/// and its mean is the V-information. The article also reports that a model gets an example right
/// when its PVI is above about $`1/2`$.
///
/// **How it is checked.** For the mean, the law and the family are drawn freely. The threshold
/// concerns one example, so there the two predictions and the label are drawn.
///
/// ## The mean
///
/// The article writes $`\log_2`$ in PVI and a plain $`\log`$ in the entropies. The identity needs the
/// same base in both, and here it is 2.
ASSAY_CLAIM("mean") {
    const auto p = any_pair(c);
    const auto v = any_family(c, "f", p);
    const auto best = best_predictions(v, p);
    const auto mean = mean_over(p, [&](int x, int y) { return pvi(best.null, best.given(x), y); });
    c.show(mean == v_information(v, p));
}

/// ## What PVI says about a prediction
///
/// With $`K`$ classes, let $`p_0`$ be the prediction without the input and $`q`$ the one with it. An
/// example is predicted rightly if $`q`$ gives its label more than any rival, and wrongly if it gives
/// some rival more.
namespace {
struct Prediction {
    Distribution null, q;
    int y;

    Real score() const { return pvi(null, q, y); }
    Real best_rival() const {
        Real best;
        for (int other = 1; other <= q.size(); ++other) {
            if (other != y) best = max(best, q(other));
        }
        return best;
    }
};
} // namespace

static Prediction any_example(Case& c) {
    const auto k = c.set("Y", at_least(2).searched_to(12));
    return {c.distribution("p0", k, full_support), c.distribution("q", k), c.pick("y", k)};
}

static Prediction any_balanced_example(Case& c) {
    const auto k = c.set("Y", at_least(2).searched_to(12));
    return {Distribution::uniform(k), c.distribution("q", k), c.pick("y", k)};
}

/// It is right when $`\mathrm{PVI} > -\log(2 p_0(y))`$, which says that $`q(y) > 1/2`$. It is wrong
/// when $`\mathrm{PVI} < -\log(K p_0(y))`$, which says that $`q(y) < 1/K`$. So the cut depends on the
/// number of classes and on how common the label is. With $`K`$ balanced classes it lies between
/// $`0`$ and $`\log(K/2)`$.
ASSAY_CLAIM("threshold", tightness(0.99_q)) {
    const auto e = any_example(c);
    const bool high = e.score() > -log2(2 * e.null(e.y));
    const bool low = e.score() < -log2(e.q.size() * e.null(e.y));
    c.assume(high || low);
    if (high) c.show(e.q(e.y) > e.best_rival());
    if (low) c.show(e.q(e.y) < e.best_rival());
}

/// ## One half is not a law
///
/// The article's figure is an observation on some data sets. For three balanced classes it falls in
/// the range above, $`0`$ to $`0.585`$. As a rule it fails even when classes are balanced and there
/// are no ties.
ASSAY_CLAIM("half", control()) {
    const auto e = any_balanced_example(c);
    c.assume(e.q(e.y) != e.best_rival());
    if (e.q(e.y) > e.best_rival()) {
        c.show(e.score() > 0.5_q);
    } else {
        c.show(e.score() <= 0.5_q);
    }
}

/// Nor is a PVI above $`1/2`$ enough. With three balanced classes, the prediction
/// $`(0.48, 0.52, 0)`$ gives the first label a PVI of $`0.526`$, and is wrong.
ASSAY_CLAIM("half-is-enough", control()) {
    const auto e = any_balanced_example(c);
    c.assume(e.score() > 0.5_q);
    c.show(e.q(e.y) >= e.best_rival());
}
