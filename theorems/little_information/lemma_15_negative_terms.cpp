#include "assay/assay.hpp"
using namespace assay;
ASSAY_MODULE("lemma-15", "5.2");

/// # Lemma 15: the negative terms of a divergence
///
/// Some terms of $`\mathrm{KL}(p \Vert q)`$ are negative, but together they cost less than one bit:
///
/// ```math
/// \sum_{x \,:\, p(x) < q(x)} p(x) \log \frac{p(x)}{q(x)} > -1.
/// ```
///
/// **How it is checked.** Both distributions are drawn freely. Below, $`E`$ is the set of points
/// with $`p(x) < q(x)`$, and a term with $`p(x) = 0`$ is 0.
namespace {
struct Pair {
    Distribution p, q;

    Subset event() const {
        return Subset::where(p.size(), [&](int x) { return p(x) < q(x); });
    }
    Real negative_terms() const {
        Real sum;
        for (const int x : event().members()) sum += p(x) * log2(p(x) / q(x));
        return sum;
    }
};
} // namespace

static Pair any_pair(Case& c) {
    const auto n = c.set("X");
    return {c.distribution("p", n), c.distribution("q", n)};
}

/// ## The statement
ASSAY_CLAIM("statement", needs("sharp")) { c.show(any_pair(c).negative_terms() > -1); }

/// The proof gives $`-(\log e)/e \approx -0.531`$ in place of $`-1`$. That constant is the best
/// possible: take $`p = (1/e, 1 - 1/e)`$ and $`q = (1, 0)`$.
ASSAY_CLAIM("sharp", tightness(0.99_q), needs("jensen"), needs("minimum")) {
    c.show(any_pair(c).negative_terms() >= -log2(exp(1)) / exp(1));
}

/// ## The proof
///
/// By Jensen's inequality, merging the points of $`E`$ can only lower the sum. Then $`q(E) \le 1`$
/// leaves $`p(E) \log p(E)`$.
ASSAY_CLAIM("jensen", step()) {
    const auto pair = any_pair(c);
    const Real p = pair.p(pair.event());
    const Real q = pair.q(pair.event());
    c.assume(q > 0);
    c.show(pair.negative_terms() >= p * log2(p / q));
    c.show(p * log2(p / q) >= p * log2(p));
}

/// **Where.** The last line of the proof of Lemma 15 says that $`z \log z`$ has its maximum on
/// $`[0, 1]`$ at $`z = 1/e`$. That point is its minimum.
///
/// **Repair.** Read "minimum". The inequality that the proof goes on to use is the right one.
///
/// **Headline result.** Lemma 15 and Theorem 13 are unaffected.
ASSAY_CLAIM("maximum-as-printed", erratum(Flaw::slip_in_proof)) {
    const auto z = c.real("z", closed(0, 1));
    c.show(z * log2(z) <= exp(-1) * log2(exp(-1)));
}

/// At its minimum the function is $`-(\log e)/e`$, which is above $`-1`$.
ASSAY_CLAIM("minimum", step(), tightness(0.99_q)) {
    const auto z = c.real("z", closed(0, 1));
    c.show(z * log2(z) >= -log2(exp(1)) / exp(1));
}
