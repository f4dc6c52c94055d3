#include "learning_problem.hpp"
using namespace assay;
ASSAY_MODULE("theorem-30", "A.3");

/// # Theorem 30: the gap, averaged over the learner's coins
///
/// Write $`g(S)`$ for the true minus the empirical error of $`A(S)`$, averaged over the learner's
/// coins but not over the sample. With $`I = I(S; A(S))`$, the fourth proof of Theorem 8 arrives at
///
/// ```math
/// \Pr_S[g(S) > \varepsilon] < \frac{I + 1}{m \varepsilon^2}.
/// ```
///
/// **How it is checked.** The class, the distribution and the learner are drawn freely, and the sum
/// runs over every sample, or over sample types for a learner that ignores order.
static NumberLaw law_over_samples(const Problem& p, const std::function<Real(const Sample&)>& f) {
    std::vector<NumberLaw::Atom> atoms;
    for_each_sample(p.D, p.m, p.A.order(), [&](const Sample& S, const Real& probability) {
        atoms.push_back({f(S), probability});
    });
    return NumberLaw(std::move(atoms));
}

static NumberLaw averaged_gap(const Problem& p) {
    const auto errors = true_errors(p.A.hypotheses(), p.D);
    return law_over_samples(p, [&](const Sample& S) {
        const auto wrong = mistakes(p.A.hypotheses(), S);
        return p.A(S).expect([&](int h) { return errors[h - 1] - wrong[h - 1] / p.m; });
    });
}

/// ## The statement
///
/// The paper assumes $`m \ge 5 (I + 1) \varepsilon^{-2} \ln((I + 1)/\varepsilon)`$. The claim leaves
/// that out, since the last section shows that it is not needed.
ASSAY_CLAIM("statement", needs("sharp")) {
    const auto p = any_problem(c, 3, 64);
    const auto eps = c.real("eps", left_open(0, 1));
    c.show(averaged_gap(p).above(eps) < (p.information() + 1) / (p.m * eps * eps));
}

/// ## The paper's proof
///
/// The information is the mean divergence of the learner's law $`P_S`$ on a sample from its overall
/// law $`P_h`$. By Markov's inequality that divergence is rarely large.
ASSAY_CLAIM("markov", step()) {
    const auto p = any_problem(c, 3, 16);
    const auto delta = c.real("delta", open(0, 1));
    const auto overall = p.output();
    const auto divergence =
        law_over_samples(p, [&](const Sample& S) { return kl(p.A(S), overall); });
    c.show(divergence.above(p.information() / delta) <= delta);
}

/// Now Theorem 29 applies, with the prior $`P_h`$ and the posterior $`P_S`$. The paper states the
/// outcome as $`O(\sqrt{(I/\delta + \ln(m/\delta))/m})`$. Giving each of the two steps half of
/// $`\delta`$ makes it explicit.
ASSAY_CLAIM("combined", step(), needs("markov"), needs("theorem-29/statement")) {
    const auto p = any_problem(c, 3, 64);
    const auto delta = c.real("delta", open(0, 1));
    const Real bound = sqrt((2 * p.information() / delta + ln(2 * p.m / delta)) / p.m);
    c.show(averaged_gap(p).above(bound) <= delta);
}

/// ## A direct route
///
/// For one hypothesis, Hoeffding's inequality gives $`\mathbb{E} \, e^{m \, \mathrm{gap}_+^2} \le 2`$,
/// where $`x_+ = \max(x, 0)`$. Changing measure from the product law to the joint law of the sample
/// and the output costs $`I \ln 2`$. So $`m \, \mathbb{E}[\mathrm{gap}_+^2] \le (I + 1) \ln 2`$.
ASSAY_CLAIM("second-moment", step()) {
    const auto p = any_problem(c, 3, 64);
    const NumberLaw gaps = gap_law(p.A, p.D, p.m);
    Real moment;
    for (const auto& [gap, mass] : gaps.atoms()) moment += mass * pow(max(gap, 0), 2);
    c.show(p.m * moment <= (p.information() + 1) * ln(2));
}

/// Jensen's and Markov's inequalities turn that into the theorem, for every $`m`$ and with a factor
/// $`\ln 2`$ to spare.
ASSAY_CLAIM("sharp", needs("second-moment")) {
    const auto p = any_problem(c, 3, 64);
    const auto eps = c.real("eps", left_open(0, 1));
    c.show(averaged_gap(p).above(eps) < (p.information() + 1) * ln(2) / (p.m * eps * eps));
}
