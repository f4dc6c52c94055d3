#include "covering_sets.hpp"

#include <bit>
#include <map>
using namespace assay;
ASSAY_MODULE("claim-12", "4.2");

/// # Claim 12: half-sized sets that sometimes cover the sample
///
/// Draw $`m \ge 4`$ points uniformly from a large domain of $`n`$ points. There are
/// $`M = \Theta(2^m / m)`$ sets $`T_1, \dots, T_M`$, none larger than half the domain, such that
///
/// ```math
/// \frac1m \le p \le \frac4m, \qquad p = \Pr[\text{some } T_i \text{ holds the whole sample}].
/// ```
///
/// **How it is checked.** The paper chooses the sets at random. Each step of that argument is
/// computed, with $`n \ge m \, 2^{2m+4}`$ standing for "sufficiently large". Such domains are far
/// too large to list, so the statement itself is checked on explicit sets, the hyperplanes of a
/// vector space, with $`2^m / m \le M \le 4 \cdot 2^m / m`$ standing for the $`\Theta`$.
///
/// Each closed form below is compared with the following computation, which works for any sets. It
/// draws one point at a time, and keeps the law of the family of sets that still hold the sample.
Distribution first_cover(const Sets& sets, const Distribution& d, int m) {
    const int count = static_cast<int>(sets.size());
    std::map<Subset, Real> law{{Subset::range(count, 1, count), 1}};
    for (int drawn = 0; drawn < m; ++drawn) {
        std::map<Subset, Real> next;
        for (const int x : d.support().members()) {
            const Subset hold_x =
                Subset::where(count, [&](int i) { return sets[i - 1].contains(x); });
            spend(count + 10 * std::ssize(law));
            for (const auto& [alive, mass] : law) next[alive & hold_x] += mass * d(x);
        }
        law = std::move(next);
    }
    std::vector<Real> first(count + 1);
    for (const auto& [alive, mass] : law)
        first[alive.empty() ? count : alive.next_after(0) - 1] += mass;
    return Distribution::from_masses(first);
}

static Real covered(const Sets& sets, int n, int m) {
    const Distribution first = first_cover(sets, Distribution::uniform(n), m);
    return 1 - first(first.size());
}

/// ## The statement, for hyperplanes
///
/// Let the domain be $`\mathbb F_2^r`$ with $`r = m + 2 - \lceil \log m \rceil`$, and for each
/// vector $`a \ne 0`$ let $`T_a = \{x : \langle a, x \rangle = 0\}`$. These are $`M = 2^r - 1`$
/// sets of exactly half the points.
int dimension_for(int m) { return m + 2 - static_cast<int>(std::bit_width(m - 1U)); }

Sets hyperplanes(int r) {
    Sets sets;
    for (unsigned a = 1; a < 1U << r; ++a) {
        sets.push_back(
            Subset::where(1 << r, [a](int x) { return std::popcount(a & (x - 1)) % 2 == 0; }));
    }
    return sets;
}

/// Write the sample as the rows of an $`m \times r`$ matrix of bits. It lies in a hyperplane
/// exactly when the columns are dependent. The first $`j`$ columns are independent with probability
///
/// ```math
/// c_j = \prod_{i < j} \left(1 - 2^{i - m}\right), \qquad \text{so} \quad p = 1 - c_r.
/// ```
std::vector<Real> independence_chances(int r, int m) {
    std::vector<Real> chances{1};
    for (int i = 0; i < r; ++i) chances.push_back(chances.back() * (1 - pow(0.5_q, m - i)));
    return chances;
}

ASSAY_CLAIM("statement", needs("hyperplanes")) {
    const auto m = c.integer("m", at_least(4).searched_to(256));
    const int r = dimension_for(m);
    const Real p = 1 - independence_chances(r, m).back();
    c.show(p >= 1 / m);
    c.show(p <= 4 / m);
    const Rational count = Rational(2).pow(r) - 1;
    c.show(Rational(2).pow(m) / m <= count && count <= Rational(2).pow(m + 2) / m);
}

/// The formula for $`p`$ agrees with the sets themselves.
ASSAY_CLAIM("hyperplanes", step(), expect(Expectation::proved)) {
    const auto r = c.integer("r", between(1, 5));
    const auto m = c.integer("m", between(1, 7));
    const Sets sets = hyperplanes(r);
    for (const Subset& set : sets) c.show(Real(2 * set.size()) == exp2(r));
    c.show(covered(sets, 1 << r, m) == 1 - independence_chances(r, m).back());
}

/// ## The paper's proof
///
/// Take $`M`$ independent, uniformly random sets of $`k = \lfloor n/2 \rfloor`$ points. Each holds
/// the sample with probability $`q = (k/n)^m`$.
namespace {
struct RandomSets {
    Rational n;
    int m;

    Rational k() const { return (n / 2).floor(); }
    Rational q() const { return (k() / n).pow(m); }
    Real pair_bound() const { return q() * q() + m * m / n; }
};
} // namespace

/// A random set holds $`d`$ given points with probability
/// $`\rho_d = k (k-1) \cdots (k-d+1) \,/\, n (n-1) \cdots (n-d+1)`$. The sets are independent, so
/// if the sample has $`d`$ distinct points, two of them both hold it with probability $`\rho_d^2`$,
/// and at least one of $`M`$ does with probability $`1 - (1 - \rho_d)^M`$. Averaging over $`d`$
/// gives the means that the proof estimates.
static Real mean_over_distinct(const RandomSets& s,
                               const std::function<Real(const Real&)>& of_rho) {
    std::vector<Real> distinct(s.m + 1);
    distinct[0] = 1;
    for (int drawn = 1; drawn <= s.m; ++drawn) {
        for (int d = drawn; d >= 1; --d) {
            distinct[d] = (distinct[d] * d + distinct[d - 1] * (s.n - (d - 1))) / s.n;
        }
        distinct[0] = 0;
    }
    Real rho = 1;
    Real mean;
    for (int d = 1; d <= s.m && d <= s.k(); ++d) {
        rho *= (s.k() - (d - 1)) / (s.n - (d - 1));
        mean += distinct[d] * of_rho(rho);
    }
    return mean;
}

static Real mean_overlap(const RandomSets& s) {
    return mean_over_distinct(s, [](const Real& rho) { return rho * rho; });
}

static Real mean_p(const RandomSets& s, const Real& count) {
    return mean_over_distinct(s, [&](const Real& rho) { return 1 - pow(1 - rho, count); });
}

/// On small domains both agree with the average over every choice of the sets.
static Real mean_over_choices(int n, int count, const std::function<Real(const Sets&)>& f,
                              Sets chosen = {}) {
    if (count == 0) return f(chosen);
    Real sum;
    chosen.emplace_back();
    for (unsigned bits = 0; bits < 1U << n; ++bits) {
        chosen.back() = Subset::where(n, [bits](int x) { return (bits >> (x - 1) & 1U) != 0; });
        if (chosen.back().size() == n / 2) sum += mean_over_choices(n, count - 1, f, chosen);
    }
    return sum / binomial_coefficient(n, n / 2);
}

ASSAY_CLAIM("means", step(), expect(Expectation::proved)) {
    const auto n = c.integer("n", between(1, 5));
    const auto m = c.integer("m", between(1, 4));
    const auto overlap = [&](const Sets& t) { return pow((t[0] & t[1]).size() / n, m); };
    c.show(mean_overlap({n, m}) == mean_over_choices(n, 2, overlap));
    for (int count = 1; count <= 3; ++count) {
        const auto p = [&](const Sets& t) { return covered(t, n, m); };
        c.show(mean_p({n, m}, count) == mean_over_choices(n, count, p));
    }
}

/// A sample repeats a point with probability at most $`m^2/n`$, and otherwise $`\rho_m \le q`$. So
/// two sets overlap little: $`\mathbb E \, (\lvert T_i \cap T_j \rvert / n)^m \le q^2 + m^2/n`$.
static RandomSets any_sizes(Case& c) {
    return {c.integer("n", at_least(1).searched_to(1'000'000)),
            c.integer("m", at_least(1).searched_to(12))};
}

ASSAY_CLAIM("pair-overlap", step(), needs("means")) {
    const RandomSets s = any_sizes(c);
    c.show(mean_overlap(s) <= s.pair_bound());
}

/// Inclusion and exclusion, stopped after one term and after two, give
/// $`Mq \ge \mathbb E\,p \ge Mq - M^2 (q^2 + m^2/n) / 2`$.
ASSAY_CLAIM("bonferroni", step(), needs("pair-overlap")) {
    const RandomSets s = any_sizes(c);
    const Real count = c.integer("M", at_least(1).searched_to(256));
    const Real p = mean_p(s, count);
    c.show(p <= count * s.q());
    c.show(p >= count * s.q() - count * count * s.pair_bound() / 2);
}

/// **Where.** The proof of Claim 12 takes $`M = 4 n^m / (m k^m)`$ sets of
/// $`k = \lfloor n/2 \rfloor`$ points. That need not be a whole number, even for even $`n`$.
///
/// **Repair.** Round it down. The mean measure of the union is still at least $`1/m`$, for
/// $`n \ge m \, 2^{2m+4}`$.
///
/// **Headline result.** Claim 12 and Proposition 11 are unaffected.
ASSAY_CLAIM("count-is-integer", erratum(Flaw::slip_in_proof)) {
    const auto m = c.integer("m", at_least(4));
    const auto n = c.integer("n", at_least(m));
    c.assume(n % 2 == 0);
    const Rational count = 4 / (m * RandomSets{n, m}.q());
    c.show(Real(count) == count.floor());
}

/// With $`M`$ rounded down, every choice of the sets has $`p \le Mq \le 4/m`$. The mean of $`p`$ is
/// at least $`1/m`$, so some choice meets both bounds. The domain has $`m \, 2^{2m+4}`$ points and
/// any `excess`.
ASSAY_CLAIM("random-sets", step(), needs("bonferroni")) {
    const auto m = c.integer("m", at_least(4).searched_to(24));
    const auto excess = c.integer("excess", at_least(0).searched_to(1'000'000'000));
    const RandomSets s{m * Rational(2).pow(2 * m + 4) + excess, m};
    const Real count = (4 / (m * s.q())).floor();
    c.show(mean_p(s, count) >= 1 / m);
    c.show(count * s.q() - count * count * s.pair_bound() / 2 >= 1 / m);
}
