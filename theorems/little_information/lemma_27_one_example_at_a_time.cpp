#include "learning_problem.hpp"
using namespace assay;
ASSAY_MODULE("lemma-27", "A.2");

/// # Lemma 27: information about one example
///
/// A learner that reveals little about its sample reveals far less about a typical example in it:
///
/// ```math
/// \frac{1}{m} \sum_{i=1}^m \sqrt{I(A(S); S_i)} \le \sqrt{\frac{I(A(S); S)}{m}}.
/// ```
///
/// The paper has any $`d \ge I(A(S); S)`$ on the right. This is the strongest case.
///
/// **How it is checked.** The class, the distribution and the learner are drawn freely, and the
/// joint law of the examples and the output is computed in full.
static std::vector<Real> about_each_example(const Problem& p) {
    const Joint joint = sample_and_output(p.A, p.D, p.m);
    std::vector<Real> bits;
    for (int i = 1; i <= p.m; ++i) bits.push_back(information(joint, {i}, {p.m + 1}));
    return bits;
}

/// ## The statement
ASSAY_CLAIM("statement", tightness(0.99_q), needs("sum"), needs("cauchy-schwarz")) {
    const auto p = any_problem(c, 2, 4);
    Real roots;
    for (const Real& bits : about_each_example(p)) roots += sqrt(bits);
    c.show(roots / p.m <= sqrt(p.information() / p.m));
}

/// ## The proof
///
/// What the output tells about independent examples, one at a time, adds up to at most what it
/// tells about all of them. For five examples this is proved, whatever their laws.
///
/// ```claim superadditive
/// rv A, S1, S2, S3, S4, S5
/// assume independent(S1, S2, S3, S4, S5)
/// show I(A; S1) + I(A; S2) + I(A; S3) + I(A; S4) + I(A; S5) <= I(A; S1, S2, S3, S4, S5)
/// expect proved
/// ```
///
/// The same, on learners:
ASSAY_CLAIM("sum", step(), needs("superadditive")) {
    const auto p = any_problem(c, 2, 4);
    Real sum;
    for (const Real& bits : about_each_example(p)) sum += bits;
    c.show(sum <= p.information());
}

/// The Cauchy–Schwarz inequality moves the root outside the sum.
ASSAY_CLAIM("cauchy-schwarz", step()) {
    const auto m = c.integer("m", at_least(1).searched_to(12));
    Real roots;
    Real sum;
    for (const Real& a : c.real_function("a", m, Reals{.low = 0})) {
        roots += sqrt(a);
        sum += a;
    }
    c.show(roots <= sqrt(m * sum));
}
