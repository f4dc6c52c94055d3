#include "learning_problem.hpp"
using namespace assay;
ASSAY_MODULE("lemma-28", "A.2");

/// # Lemma 28: replacing one example
///
/// Write $`S^{(i,z)}`$ for the sample with its $`i`$-th example replaced by $`z`$. If the output
/// says little about that example, replacing it by a fresh $`z \sim D`$ hardly moves the output:
///
/// ```math
/// \mathbb{E}_z \, \mathrm{TV}\big(A(S^{(i,z)}), A(S)\big) \le \sqrt{I(A(S); S_i)}.
/// ```
///
/// Both laws are averaged over $`S`$ before they are compared.
///
/// **How it is checked.** The class, the distribution and the learner are drawn freely. The
/// replacement is carried out on every sample.
Distribution output_with(const Problem& p, int i, Example z) {
    std::vector<Real> masses(p.A.hypotheses().size());
    for_each_sample(p.D, p.m, Order::matters, [&](Sample S, const Real& probability) {
        S[i - 1] = z;
        const auto law = p.A(S);
        for (int h = 1; h <= law.size(); ++h) masses[h - 1] += probability * law(h);
    });
    return Distribution::from_masses(masses);
}

static Real mean_shift(const Problem& p, int i) {
    const auto output = p.output();
    return p.D.expect(
        [&](int z) { return total_variation(output_with(p, i, Example::at(z)), output); });
}

/// ## The statement
ASSAY_CLAIM("statement", needs("pinsker"), needs("replacement")) {
    const auto p = any_problem(c, 2, 4);
    const auto i = c.pick("i", p.m);
    const Joint joint = sample_and_output(p.A, p.D, p.m);
    c.show(mean_shift(p, i) <= sqrt(information(joint, {i}, {p.m + 1})));
}

/// ## The proof
///
/// The information is the divergence of the joint law of $`(S_i, A(S))`$ from the product of its
/// marginals, and Pinsker's inequality turns that into a distance. The paper uses it in a weak form:
/// with the divergence in bits, the best constant is $`\sqrt{(\ln 2)/2} \approx 0.589`$.
ASSAY_CLAIM("pinsker", step(), tightness(0.58_q)) {
    const auto n = c.set("X");
    const auto p = c.distribution("p", n);
    const auto q = c.distribution("q", n);
    c.show(total_variation(p, q) <= sqrt(kl(p, q)));
}

/// That distance is exactly the mean shift, because $`(z, A(S^{(i,z)}))`$ has the law of
/// $`(S_i, A(S))`$.
ASSAY_CLAIM("replacement", step()) {
    const auto p = any_problem(c, 2, 4);
    const auto i = c.pick("i", p.m);
    const auto pair = sample_and_output(p.A, p.D, p.m).marginal({i, p.m + 1});
    c.show(total_variation(pair, product(p.D, p.output())) == mean_shift(p, i));
}
