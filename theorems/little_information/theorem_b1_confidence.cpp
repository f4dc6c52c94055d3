#include "learning_problem.hpp"

using namespace assay;
ASSAY_MODULE("theorem-b1", "B");

/// # Theorem B.1: amplifying confidence
///
/// Suppose that a learner $`A`$ reveals at most $`d`$ bits, and has error at most $`\varepsilon`$
/// with probability at least $`1/2`$. Run it on $`k`$ separate samples, and keep the output that
/// does best on $`n`$ further examples. With $`L = \log(2/\delta)`$, $`k = \lceil L \rceil`$ and
/// $`n = \lceil 2 \ln(4L/\delta) / \varepsilon^2 \rceil`$, this learner $`B`$ has
///
/// ```math
/// \Pr[\mathrm{err} > 2\varepsilon] \le \delta \qquad \text{and} \qquad I \le dk + \log k.
/// ```
///
/// The paper prints $`\varepsilon`$ for $`2\varepsilon`$, and $`L`$ for $`k`$ in the second bound.
///
/// **How it is checked.** The amplifier is built as the proof describes it, with ties going to the
/// earliest run, and summed over every outcome of the runs.
static Learner amplifier(const Problem& base, int k) {
    const auto rule = [base, k](const Sample& S) {
        const auto& H = base.A.hypotheses();
        const auto part = [&](int run) { return S.begin() + run * base.m; };
        spend(10 * Work{k} * (8 + H.size()));
        const auto wrong = mistakes(H, Sample(part(k), S.end()));
        Distribution best = base.A(Sample(part(0), part(1)));
        std::vector<int> winner;
        for (int kept = 1; kept <= H.size(); ++kept) {
            for (int h = 1; h <= H.size(); ++h) {
                winner.push_back(wrong[h - 1] < wrong[kept - 1] ? h : kept);
            }
        }
        for (int run = 1; run < k; ++run) {
            best = product(best, base.A(Sample(part(run), part(run + 1)))).map(winner, H.size());
        }
        return best;
    };
    return {base.A.hypotheses(), rule};
}

/// That is too slow for the hundreds of examples that the theorem asks for. But averaged over the
/// $`k`$ samples, the runs are independent draws from the output law $`Q`$ of $`A`$. Given the
/// validation sample, the winner makes $`j`$ mistakes with probability
/// $`Q(\text{at least } j)^k - Q(\text{more than } j)^k`$, and among those hypotheses it follows
/// $`Q`$. This is a learner on the validation sample alone, and it ignores order.
static Learner best_of(int k, const Distribution& Q, const HypothesisClass& H) {
    const auto rule = [=](const Sample& validation) {
        const auto wrong = mistakes(H, validation);
        std::vector<Real> masses(H.size());
        for (int h = 0; h < H.size(); ++h) {
            const Real no_better =
                Q(Subset::where(H.size(), [&](int f) { return wrong[f - 1] >= wrong[h]; }));
            const Real worse =
                Q(Subset::where(H.size(), [&](int f) { return wrong[f - 1] > wrong[h]; }));
            // (a^k - b^k) / (a - b), without the subtraction.
            Real share;
            Real power = 1;
            for (int run = 0; run < k; ++run) {
                share = share * no_better + power;
                power *= worse;
            }
            masses[h] = Q(h + 1) * share;
        }
        return Distribution::from_masses(masses);
    };
    return {H, rule, Order::ignored};
}

/// The two have the same output law. When $`A`$ ignores its sample they reveal the same, too.
ASSAY_CLAIM("closed-form", step()) {
    const auto base = any_problem(c, 2, 2);
    const auto k = c.integer("k", at_least(1).searched_to(3));
    const auto n = c.integer("n", at_least(1).searched_to(3));
    const auto& H = base.A.hypotheses();
    const Problem fast{best_of(k, base.output(), H), base.D, n};
    c.show(output_law(amplifier(base, k), base.D, k * base.m + n) == fast.output());
    const Problem blind{constant_learner(H, base.output()), base.D, Integer(1)};
    c.show(information(amplifier(blind, k), base.D, k + n) == fast.information());
}

/// The statement validates on a quarter of the examples that the proof uses. Each erratum below
/// shows the better of the two, so its witness holds under either reading.
namespace {
struct Sizes {
    Real eps, delta;

    Real L() const { return log2(2 / delta); }
    int runs() const { return ceil(L()).to_int(); }
    int in_proof() const { return ceil(validation()).to_int(); }
    int in_statement() const { return ceil(validation() / 4).to_int(); }
    Real validation() const { return 2 * ln(4 * L() / delta) / (eps * eps); }
};
} // namespace

static Sizes any_sizes(Case& c) {
    return {c.real("eps", left_open(0, 1)), c.real("delta", open(0, 1))};
}

/// ## The error
static Problem any_weak_learner(Case& c, const Real& eps) {
    const auto base = any_problem(c, 2, 3);
    c.assume(error_law(base.A, base.D, base.m).above(eps) <= 1_q / 2);
    return base;
}

static NumberLaw amplified_error(const Problem& base, int k, int n) {
    return error_law(best_of(k, base.output(), base.A.hypotheses()), base.D, n);
}

/// **Where.** Theorem B.1 promises error at most $`\varepsilon`$ with probability $`1 - \delta`$.
/// Validation cannot tell a hypothesis of error $`\varepsilon`$ from one that is slightly worse,
/// so the amplifier of the proof does not keep that promise, and no other can without knowing the
/// distribution.
///
/// **Repair.** Promise $`2\varepsilon`$, and validate on the proof's
/// $`2 \ln(4 \log(2/\delta)/\delta) / \varepsilon^2`$ examples, rounded up.
///
/// **Headline result.** Confidence can still be amplified at a modest cost in information. Only
/// constants change.
ASSAY_CLAIM("error-as-printed", erratum(Flaw::false_statement), needs("closed-form")) {
    const auto s = any_sizes(c);
    const auto base = any_weak_learner(c, s.eps);
    const auto failure = [&](int n) { return amplified_error(base, s.runs(), n).above(s.eps); };
    c.show(min(failure(s.in_statement()), failure(s.in_proof())) <= s.delta);
}

/// To see that no amplifier can, take one point whose label is a nearly fair coin, and
/// $`\varepsilon = 1/2`$. Guessing reveals nothing, and succeeds half the time whichever way the coin
/// leans. But any learner $`B`$, on any number of examples, fails too often on one of the two coins.
ASSAY_CLAIM("no-amplifier", step()) {
    const auto delta = c.real("delta", open(0, 1_q / 2));
    const auto m = c.integer("m", at_least(1).searched_to(8));
    const auto B = any_learner(c, "B", all_functions(1), m);
    const auto failure = [&](const Real& lean) {
        return error_law(B, Distribution::coin(1_q / 2 + lean), m).above(1_q / 2);
    };
    const Real lean = (1 - 2 * delta) / (4 * m);
    c.show(max(failure(lean), failure(-lean)) > delta);
}

/// With $`2\varepsilon`$ the promise is kept.
ASSAY_CLAIM("error", needs("closed-form"), needs("union-bound")) {
    const auto s = any_sizes(c);
    const auto base = any_weak_learner(c, s.eps);
    c.show(amplified_error(base, s.runs(), s.in_proof()).above(2 * s.eps) <= s.delta);
}

/// The paper leaves this part to the standard argument. All runs are bad with probability at most
/// $`2^{-k}`$. Otherwise a failure needs a good run to look worse by $`\varepsilon/2`$, or one of the
/// others to look better by as much, and Hoeffding's inequality bounds each of those $`k`$ events.
ASSAY_CLAIM("union-bound", step()) {
    const auto s = any_sizes(c);
    const Real misleading = exp(-ceil(s.validation()) * s.eps * s.eps / 2);
    c.show(exp2(-s.runs()) + s.runs() * misleading <= s.delta);
}

/// ## The information
///
/// **Where.** Theorem B.1 bounds the information by $`d \log(2/\delta) + \log \log(2/\delta)`$. Its
/// proof gives $`dk + \log k`$ with $`k = \lceil \log(2/\delta) \rceil`$, and the proof's amplifier
/// can exceed the printed bound. The witness amplifies a learner that draws from a fixed law $`Q`$,
/// for which $`d = 0`$.
///
/// **Repair.** Keep the ceiling.
///
/// **Headline result.** The cost is still $`O((d + 1) \log(2/\delta))`$ bits.
ASSAY_CLAIM("information-as-printed", erratum(Flaw::slip_in_proof), needs("closed-form")) {
    const auto s = any_sizes(c);
    const auto points = c.set("X", at_least(1).searched_to(2));
    const auto H = any_class(c, "H", points);
    const auto D = any_examples(c, "D", points);
    const auto Q = any_distribution_on(c, "Q", H);
    c.assume(error_law(constant_learner(H, Q), D, 1).above(s.eps) <= 1_q / 2);
    const auto B = best_of(s.runs(), Q, H);
    c.show(min(information(B, D, s.in_statement()), information(B, D, s.in_proof())) <=
           log2(s.L()));
}

/// The proof's bound holds for any $`k`$ and $`n`$, even with $`d`$ the information on this one
/// distribution. Here the amplifier itself is run.
ASSAY_CLAIM("information", needs("chain")) {
    const auto base = any_problem(c, 2, 2);
    const auto k = c.integer("k", at_least(1).searched_to(3));
    const auto n = c.integer("n", at_least(1).searched_to(3));
    c.show(information(amplifier(base, k), base.D, k * base.m + n) <=
           k * base.information() + log2(k));
}

/// The output $`W`$ reveals no more than all the runs do, together with the choice among them,
/// which takes at most $`\log k`$ bits. For two runs that is proved:
///
/// ```claim chain
/// rv S1, S2, T, W1, W2, W
/// assume independent((S1, W1), (S2, W2), T)
/// show I(W; S1, S2, T) <= I(W1; S1) + I(W2; S2) + H(W | W1, W2)
/// expect proved
/// ```
