#include "assay/assay.hpp"
using namespace assay;
ASSAY_MODULE("lemma-21", "6.1");

/// # Lemma 21: bounding information by one reference distribution
///
/// Write $`P_S`$ for the law of a learner's output on the sample $`S`$, and $`P_h`$ for its average
/// over samples. For every distribution $`Q`$ on the class,
///
/// ```math
/// I(S; A(S)) \le \max_S \mathrm{KL}(P_S \Vert Q),
/// ```
///
/// where $`S`$ ranges over the samples of positive probability. A good guess at $`P_h`$ is thus
/// enough to bound the information.
///
/// **How it is checked.** The class, the distribution, the learner and $`Q`$ are drawn, and every
/// sample is visited. The identities are decided symbolically.
namespace {
struct Setting {
    Distribution d;
    Integer m;
    Learner a;

    Real bits() const { return information(a, d, m); }
    Real mean_divergence(const Distribution& q) const {
        return mean_over_samples(d, m, a.order(), [&](const Sample& s) { return kl(a(s), q); });
    }
    Real largest_divergence(const Distribution& q) const {
        Real largest;
        for_each_sample(d, m, a.order(),
                        [&](const Sample& s, const Real&) { largest = max(largest, kl(a(s), q)); });
        return largest;
    }
};
} // namespace

static Setting any_setting(Case& c, int largest_m) {
    const auto n = c.set("X", at_least(1).searched_to(4));
    const auto hypotheses = any_class(c, "H", n);
    const auto d = any_examples(c, "D", n);
    const auto m = c.integer("m", at_least(1).searched_to(largest_m));
    return {d, m, any_learner(c, "A", hypotheses, d, m)};
}

/// ## The statement
///
/// It is an equality when all the $`P_S`$ are equally far from $`Q = P_h`$.
ASSAY_CLAIM("statement", tightness(0.99_q), needs("identity")) {
    const auto s = any_setting(c, 16);
    const auto q = any_distribution_on(c, "Q", s.a.hypotheses());
    c.show(s.bits() <= s.largest_divergence(q));
}

/// ## The proof
///
/// The information is the mean divergence from $`P_h`$.
ASSAY_CLAIM("mean-divergence", step()) {
    const auto s = any_setting(c, 4);
    c.show(s.bits() == s.mean_divergence(output_law(s.a, s.d, s.m)));
}

/// Measuring from $`Q`$ instead adds exactly $`\mathrm{KL}(P_h \Vert Q)`$, where that is finite:
/// $`I = \mathbb{E}\,\mathrm{KL}(P_S \Vert Q) - \mathrm{KL}(P_h \Vert Q)`$. The lemma drops the last
/// term, and bounds a mean by a maximum.
ASSAY_CLAIM("identity", step(), needs("mean-divergence")) {
    const auto s = any_setting(c, 4);
    const auto q = any_distribution_on(c, "Q", s.a.hypotheses());
    const auto excess = kl(output_law(s.a, s.d, s.m), q);
    c.assume(excess < Real::infinity());
    c.show(s.bits() == s.mean_divergence(q) - excess);
}
