#include "assay/assay.hpp"
using namespace assay;
ASSAY_MODULE("theorem-25", "6.4");

/// # Theorem 25: learning with a known marginal
///
/// A learner that knows the law of the points, though not the target, can learn a class of VC
/// dimension $`d`$ properly and deterministically with $`O(d \log(m + 1))`$ bits. The explicit form
/// checked here, for every realizable distribution, is
///
/// ```math
/// I(S; A(S)) \le 2d \log(4e^2 (m + 1)) + 2.
/// ```
///
/// **How it is checked.** The class and the marginal are drawn freely, the VC dimension is
/// computed, and the proof's learner is built from nets of minimum size.
///
/// An $`\varepsilon`$-net is a part of the class that comes within $`\varepsilon`$ of every
/// hypothesis. An exhaustive search tries one size after another, and keeps the first net it finds.
static std::optional<Subset> cover(const std::vector<Subset>& balls, const Subset& left, int size) {
    spend(4);
    if (left.empty()) return Subset(left.universe());
    if (size == 0) return std::nullopt;
    for (const int centre : balls[left.next_after(0) - 1].members()) {
        if (auto net = cover(balls, left - balls[centre - 1], size - 1)) {
            net->insert(centre);
            return net;
        }
    }
    return std::nullopt;
}

static Subset minimum_net(const HypothesisClass& H, const Distribution& P, const Real& eps) {
    spend(4 * Work{H.size()} * H.size());
    std::vector<Subset> balls;
    for (int h = 1; h <= H.size(); ++h) {
        balls.push_back(Subset::where(H.size(), [&](int f) { return P(H[h] ^ H[f]) <= eps; }));
    }
    for (int size = 1;; ++size) {
        if (const auto net = cover(balls, Subset::range(H.size(), 1, H.size()), size)) return *net;
    }
}

/// Round $`k`$ looks for a consistent hypothesis in a net $`N_k`$ of radius
/// $`\varepsilon_k = (m + 1)^{-k}`$, and $`K`$ is the first round that finds one. Once the radius
/// is below every positive mass, all later nets are the same.
namespace {
struct Nets {
    HypothesisClass H;
    Distribution D;
    Integer m;
    std::vector<Subset> nets;

    Real radius(int k) const { return pow(m + 1, -k); }
    int rounds() const { return static_cast<int>(nets.size()); }

    // K, or 0 if no round succeeds.
    int round(const Sample& S) const {
        spend(30 + rounds());
        const Subset consistent = version_space(H, S);
        for (int k = 1; k <= rounds(); ++k) {
            if (!(nets[k - 1] & consistent).empty()) return k;
        }
        return 0;
    }

    Distribution round_law() const {
        std::vector<Real> masses(rounds());
        for_each_sample(D, m, Order::ignored, [&](const Sample& S, const Real& probability) {
            masses.at(round(S) - 1) += probability;
        });
        return Distribution::from_weights(masses);
    }

    // Where no round succeeds it takes any hypothesis of least error: see the last erratum.
    Learner learner() const {
        const auto choice = [this](const Sample& S) {
            const Subset best = empirical_minimisers(H, S);
            return (round(S) == 0 ? best : best & nets[round(S) - 1]).next_after(0);
        };
        return Learner::deterministic(H, choice, Order::ignored);
    }
};
} // namespace

static Nets any_nets(Case& c) {
    const auto H = any_class(c, "H", c.set("X", at_least(1).searched_to(5)));
    Nets s{H, any_realizable(c, H), c.integer("m", at_least(1).searched_to(10))};
    const auto P = unlabelled(s.D);
    Real least_mass = 1;
    for (const int x : P.support().members()) least_mass = min(least_mass, P(x));
    while (s.radius(s.rounds()) >= least_mass) {
        s.nets.push_back(minimum_net(H, P, s.radius(s.rounds() + 1)));
    }
    return s;
}

/// ## The statement
ASSAY_CLAIM("statement", needs("split"), needs("net-size"), needs("radii"), needs("rounds")) {
    const auto s = any_nets(c);
    const Real bound = 2 * vc_dimension(s.H) * log2(4 * exp(2) * (s.m + 1)) + 2;
    c.show(information(s.learner(), s.D, s.m) <= bound);
}

/// ## The proof
///
/// To name the output, name the round and then a member of its net.
ASSAY_CLAIM("split", step(), needs("section-6-3/chain")) {
    const auto s = any_nets(c);
    const auto K = s.round_law();
    const Real within_net = K.expect([&](int k) { return log2(s.nets[k - 1].size()); });
    c.show(output_entropy(s.learner(), s.D, s.m) <= entropy(K) + within_net);
}

/// The nets are small, by a theorem of Haussler (1995).
ASSAY_CLAIM("net-size", step()) {
    const auto n = c.set("X", at_least(1).searched_to(5));
    const auto H = any_class(c, "H", n);
    const auto P = c.distribution("P", n);
    const auto eps = c.real("eps", left_open(0, 1));
    c.show(minimum_net(H, P, eps).size() <= pow(4 * exp(2) / eps, vc_dimension(H)));
}

/// **Where.** The proof of Theorem 25 bounds $`(4e^2/\varepsilon_k)^d`$ by $`(4e^2 m)^{kd}`$. Since
/// $`1/\varepsilon_1 = m + 1`$, this fails at $`k = 1`$.
///
/// **Repair.** Write $`m + 1`$ for $`m`$, as the proof's next display does.
///
/// **Headline result.** Theorem 25 is unaffected.
ASSAY_CLAIM("net-size-as-printed", erratum(Flaw::slip_in_proof)) {
    const auto d = c.integer("d", at_least(1).searched_to(8));
    const auto m = c.integer("m", at_least(1));
    const auto k = c.integer("k", at_least(1).searched_to(8));
    c.show(pow(4 * exp(2) * pow(m + 1, k), d) <= pow(4 * exp(2) * m, k * d));
}

/// With $`m + 1`$, a member of $`N_k`$ takes at most $`kd \log(4e^2(m + 1))`$ bits.
ASSAY_CLAIM("radii", step()) {
    const auto d = c.integer("d", at_least(0).searched_to(8));
    const auto m = c.integer("m", at_least(1));
    const auto k = c.integer("k", at_least(1).searched_to(8));
    c.show(pow(4 * exp(2) * pow(m + 1, k), d) <= pow(4 * exp(2) * (m + 1), k * d));
}

/// Some member of $`N_k`$ is within $`\varepsilon_k`$ of the target, and it survives the sample
/// with probability at least $`(1 - \varepsilon_k)^m \ge 1 - (m + 1)^{1-k}`$. The claim compares the
/// complements, whose ratios say more.
ASSAY_CLAIM("stopping", step()) {
    const auto s = any_nets(c);
    const auto k = c.integer("k", at_least(1).searched_to(4));
    const Real eliminated = 1 - pow(1 - s.radius(k), s.m);
    c.show(s.round_law()(Subset::range(s.rounds(), k + 1, s.rounds())) <= eliminated);
    c.show(eliminated <= pow(s.m + 1, 1 - k));
}

/// The paper needs only that $`\mathbb{E} K`$ and $`H(K)`$ are bounded. Summing
/// $`\Pr[K > k] \le m \varepsilon_k`$ gives $`\mathbb{E} K \le 2`$, and no law on the positive
/// integers with such a mean has more than 2 bits.
ASSAY_CLAIM("rounds", step(), needs("stopping")) {
    const auto K = any_nets(c).round_law();
    c.show(K.expect([](int k) { return Real(k); }) <= 2);
    c.show(entropy(K) <= 2);
}

/// ## Consistency
///
/// Take any sample that a hypothesis of the class labels, whether or not it has positive
/// probability.
static Sample any_realizable_sample(Case& c, const Nets& s) {
    const auto S = any_sample(c, "S", s.H.points(), s.m);
    c.assume(!version_space(s.H, S).empty());
    return S;
}

/// **Where.** Theorem 25 calls its learner consistent. A net need not tell apart hypotheses that
/// differ only on points of mass 0, so on a sample with such a point no round may succeed.
///
/// **Repair.** Say "consistent with probability 1", or output any consistent hypothesis when no
/// net holds one.
///
/// **Headline result.** The bound on the information stands, since those samples have probability 0.
ASSAY_CLAIM("consistent-as-printed", erratum(Flaw::slip_in_proof)) {
    const auto s = any_nets(c);
    c.show(s.round(any_realizable_sample(c, s)) != 0);
}

/// The learner above has that fallback, and so is consistent on every sample.
ASSAY_CLAIM("consistent") {
    const auto s = any_nets(c);
    const auto S = any_realizable_sample(c, s);
    c.show(is_consistent(s.H[s.learner()(S).support().next_after(0)], S));
}
