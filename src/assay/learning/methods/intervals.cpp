// In a chain of hypotheses, largest first, an example labelled 0 rules out a prefix and one
// labelled 1 a suffix, so a version space is an interval. It reaches from a to b or beyond exactly
// when no example rules out a or b, which has probability (1 - L(a) - R(b))^m. Second differences of
// those powers give the law of the interval.
#include "assay/learning/methods/method.hpp"
#include "assay/number/remainder.hpp"
#include "assay/number/work.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>

namespace assay::learning {

namespace {

struct Chain {
    /// The numbers of the hypotheses, largest first.
    std::vector<int> order;
    /// For the point x, at index x - 1, how many of them hold it.
    std::vector<int> depth;
};

std::optional<Chain> as_chain(const HypothesisClass& hypotheses) {
    if (hypotheses.size() > hypotheses.points() + 1) return std::nullopt;
    Chain chain{std::vector<int>(hypotheses.size()), std::vector<int>(hypotheses.points())};
    std::iota(chain.order.begin(), chain.order.end(), 1);
    spend(hypotheses.points() / 4);
    if (hypotheses.form() == HypothesisClass::Form::thresholds) {
        chain.depth = chain.order;
        return chain;
    }
    if (hypotheses.form() == HypothesisClass::Form::point_functions) return std::nullopt;
    const std::vector<Hypothesis> members = hypotheses.members();
    std::vector<int> sizes(members.size());
    std::ranges::transform(members, sizes.begin(), &Subset::size);
    std::ranges::stable_sort(chain.order, std::greater{}, [&](int h) { return sizes[h - 1]; });
    Subset inner(hypotheses.points());
    for (int position = hypotheses.size(); position >= 1; --position) {
        const Hypothesis& outer = members[chain.order[position - 1] - 1];
        if ((inner & outer) != inner) return std::nullopt;
        for (const int x : (outer ^ inner).members()) chain.depth[x - 1] = position;
        inner = outer;
    }
    return chain;
}

/// A position at which the interval can end, and the mass of the examples that rule it out.
struct End {
    int position;
    Real excluded;
    double rough_excluded;
};

/// The possible ends on each side, from the innermost outwards.
struct Ends {
    std::vector<End> left;
    std::vector<End> right;
    int m;
    /// The denominator of the masses, where they share one.
    std::int64_t total;
};

// `cuts` gives the mass of the examples that cut the chain at each position.
template <typename Cuts> std::vector<End> ends_of(const Cuts& cuts) {
    std::vector<End> ends;
    Real excluded;
    for (const auto& [position, mass] : cuts) {
        spend(10);
        ends.push_back({position, excluded, excluded.approximate()});
        excluded += mass;
    }
    return ends;
}

// For each left end that matters at this precision, how many right ends do. This only chooses what
// to leave out; what is left out is bounded.
std::vector<int> widths_that_matter(const Ends& ends, double least_log2) {
    const double most_excluded = 1 - std::exp2(least_log2 / std::max(ends.m, 1));
    std::vector<int> widths;
    int width = static_cast<int>(ends.right.size());
    for (const End& left : ends.left) {
        while (std::isfinite(least_log2) && width > 0 &&
               left.rough_excluded + ends.right[width - 1].rough_excluded > most_excluded) {
            --width;
        }
        if (width == 0) break;
        widths.push_back(width);
    }
    return widths;
}

class Reach {
public:
    explicit Reach(const Ends& ends) : ends_(ends) {}

    /// The probability that the interval reaches left end i and right end j.
    Real operator()(std::size_t i, std::size_t j) {
        if (i == ends_.left.size() || j == ends_.right.size()) return 0;
        const Real kept = 1 - ends_.left[i].excluded - ends_.right[j].excluded;
        if (!kept.is_small_fraction() || kept.bottom() != ends_.total) return pow(kept, ends_.m);
        if (const auto known = powers_.find(kept.top()); known != powers_.end())
            return known->second;
        Real power = pow(kept, ends_.m);
        if (powers_.size() < most_remembered) powers_.emplace(kept.top(), power);
        return power;
    }

    /// For each j below `width`, that it reaches left end i and stops at right end j.
    std::vector<Real> stopping(std::size_t i, int width) {
        std::vector<Real> masses;
        masses.reserve(width);
        Real here = (*this)(i, 0);
        for (int j = 1; j <= width; ++j) {
            Real further = (*this)(i, j);
            masses.push_back(here - further);
            here = std::move(further);
        }
        return masses;
    }

private:
    static constexpr std::size_t most_remembered = 1 << 16;

    const Ends& ends_;
    std::unordered_map<std::int64_t, Real> powers_;
};

// Block 0 is between the innermost ends. Block i lies behind left end i, and those behind the right
// ends follow.
Outputs sum_over_intervals(const Ends& ends) {
    const std::vector<int> widths = widths_that_matter(ends, negligible_log2());
    const int longest = ends.right.back().position;
    Reach reach(ends);
    std::vector<Real> by_left(ends.left.size());
    std::vector<Real> by_right(ends.right.size());
    std::vector<Real> by_length(longest + 1);
    Real left_out = reach(widths.size(), 0);
    std::vector<Real> reaching = reach.stopping(0, widths[0]);
    for (std::size_t i = 0; i < widths.size(); ++i) {
        std::vector<Real> further = reach.stopping(i + 1, widths[i]);
        for (int j = 0; j < widths[i]; ++j) {
            const Real mass = reaching[j] - further[j];
            const int length = ends.right[j].position - ends.left[i].position + 1;
            const Real share = mass * Real::fraction(1, length);
            by_length[length] += mass;
            by_left[i] += share;
            by_right[j] += share;
        }
        left_out += reach(i, widths[i]);
        reaching = std::move(further);
    }
    const Real remainder = remainder_up_to(left_out);
    for (std::vector<Real>* side : {&by_left, &by_right}) {
        side->back() += remainder;
        std::partial_sum(side->rbegin(), side->rend(), side->rbegin());
    }
    Outputs outputs{std::move(by_left), remainder_up_to(left_out * longest)};
    outputs.block_masses.insert(outputs.block_masses.end(), by_right.begin() + 1, by_right.end());
    spend(longest / 4);
    for (int length = 2; length <= longest; ++length) {
        if (by_length[length].is_plain_zero()) continue;
        outputs.conditional_entropy += by_length[length] * log2(length);
    }
    return outputs;
}

std::vector<int> blocks_of(const Chain& chain, const Ends& ends) {
    std::vector<int> block_of(chain.order.size());
    const auto assign = [&](int from, int to, std::size_t block) {
        for (int position = from; position <= to; ++position)
            block_of[chain.order[position - 1] - 1] = static_cast<int>(block);
    };
    for (std::size_t i = 1; i < ends.left.size(); ++i)
        assign(ends.left[i].position, ends.left[i - 1].position - 1, i);
    for (std::size_t j = 1; j < ends.right.size(); ++j)
        assign(ends.right[j - 1].position + 1, ends.right[j].position, ends.left.size() - 1 + j);
    return block_of;
}

} // namespace

std::optional<Method> by_intervals(const HypothesisClass& hypotheses, const Distribution& examples,
                                   int m) {
    const std::optional<Chain> chain = as_chain(hypotheses);
    if (!chain) return std::nullopt;
    std::map<int, Real, std::greater<>> left_cuts{{1, 0}};
    std::map<int, Real> right_cuts{{hypotheses.size(), 0}};
    for (const int index : examples.support().members()) {
        const auto [x, y] = Example::at(index);
        const int depth = x <= hypotheses.points() ? chain->depth[x - 1] : 0;
        (y ? right_cuts[depth] : left_cuts[depth + 1]) += examples(index);
    }
    if (left_cuts.begin()->first > right_cuts.begin()->first) return std::nullopt;

    Ends ends{ends_of(left_cuts), ends_of(right_cuts), m, examples.total()};
    const Arithmetic usual{Arithmetic::Kind::enclosing, 256};
    const auto widths =
        widths_that_matter(ends, negligible_log2(filtering() ? filter_arithmetic : usual));
    const double cells = std::accumulate(widths.begin(), widths.end(), 0.0);
    std::vector<int> block_of = blocks_of(*chain, ends);
    return Method{"intervals", 10 * cells * operation_steps(), std::move(block_of),
                  [owned = std::move(ends)] { return sum_over_intervals(owned); }};
}

} // namespace assay::learning
