#include "information_floor.hpp"
using namespace assay;
ASSAY_MODULE("lemma-17", "5.2");

/// # Lemma 17: a channel that is right half the time
///
/// Let $`U`$ be uniform on $`n`$ points, and let $`T`$ be drawn from $`p_U`$, where
/// $`p_i(i) \ge 1/2`$ for every $`i`$. The paper concludes that $`I(U; T) = \Omega(\log n)`$. Its
/// proof gives
///
/// ```math
/// I(U; T) \ge \tfrac12 \log n - \tfrac32,
/// ```
///
/// and that explicit form stands for the lemma here. It is positive from $`n = 9`$ on.
Real printed_floor(int n) { return log2(n) / 2 - 1.5_q; }

/// **How it is checked.** Each $`p_i`$ is half a point mass at $`i`$ and half a freely drawn
/// distribution `rest(i)`. Every channel of the lemma has that form.
static Joint any_channel(Case& c, int least_size = 1) {
    const auto n = c.integer("n", at_least(least_size).searched_to(32));
    const auto rest = c.kernel("rest", n, n);
    const auto row = [&](int i) { return mix(0.5_q, Distribution::point_mass(n, i), rest(i)); };
    return {Distribution::uniform(n), Kernel(n, row)};
}

/// ## The statement
ASSAY_CLAIM("statement", needs("diagonal"), needs("off-diagonal")) {
    const Joint ut = any_channel(c);
    c.show(information(ut) >= printed_floor(ut.sizes()[0]));
}

/// ## The proof
///
/// The information is a sum over the pairs $`(i, t)`$, which the proof splits into those with
/// $`t = i`$ and the rest.
namespace {
struct Sums {
    Real diagonal, off_diagonal;
};
} // namespace

static Sums split_information(const Joint& ut) {
    const Distribution output = ut.marginal({2});
    const int n = output.size();
    Sums sums;
    for (int i = 1; i <= n; ++i) {
        for (const int t : output.support().members()) {
            const Real term = ut({i, t}) * log2(n * ut({i, t}) / output(t));
            (t == i ? sums.diagonal : sums.off_diagonal) += term;
        }
    }
    return sums;
}

/// A term of the diagonal only falls when $`p_i(i)`$ is replaced by $`1/2`$. The log-sum inequality
/// then merges the terms, to $`\frac12 \log(n/2)`$.
ASSAY_CLAIM("diagonal", step()) {
    const Joint ut = any_channel(c);
    const Distribution output = ut.marginal({2});
    const int n = output.size();
    Real halved;
    for (int i = 1; i <= n; ++i) halved += log2(0.5_q / output(i)) / (2 * n);
    c.show(split_information(ut).diagonal >= halved);
    c.show(halved >= log2(Real(n) / 2) / 2);
}

/// The other terms belong to the divergence of the joint law from the product of its marginals. By
/// Lemma 15 even the negative ones alone sum to more than $`-1`$.
ASSAY_CLAIM("off-diagonal", step(), needs("lemma-15/statement")) {
    c.show(split_information(any_channel(c)).off_diagonal >= -1);
}

/// ## The best constant
///
/// The guess $`U = T`$ is wrong at most half the time. So for $`n \ge 2`$ Fano's inequality gives
///
/// ```math
/// I(U; T) \ge \mathrm{Fano}(n) = \log n - 1 - \tfrac12 \log(n - 1),
/// ```
///
/// which is more than half a bit better, and positive from $`n = 3`$ on. This form is not in the
/// paper. It lets Theorem 13 be tested on small domains.
Real fano_floor(int n) { return log2(n) - 1 - log2(n - 1) / 2; }

ASSAY_CLAIM("fano", tightness(0.99_q)) {
    const Joint ut = any_channel(c, 2);
    c.show(information(ut) >= fano_floor(ut.sizes()[0]));
}

/// The channel that spreads its errors evenly attains it.
ASSAY_CLAIM("fano-attained") {
    const auto n = c.integer("n", at_least(2).searched_to(48));
    const auto row = [&](int i) {
        const Subset right(n, {i});
        return mix(0.5_q, Distribution::uniform(right), Distribution::uniform(right.complement()));
    };
    c.show(information(Joint(Distribution::uniform(n), Kernel(n, row))) == fano_floor(n));
    c.show(fano_floor(n) > printed_floor(n) + 0.5_q);
}
