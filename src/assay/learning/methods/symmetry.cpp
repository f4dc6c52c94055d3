// Among single points, an example labelled 1 leaves only the target, and one labelled 0 rules out
// its own point. Points of equal mass are interchangeable, so a state says only how many of each
// mass are ruled out, given that no label 1 was seen.
#include "assay/learning/methods/method.hpp"
#include "assay/number/arithmetic.hpp"
#include "assay/number/work.hpp"

#include <map>

namespace assay::learning {

namespace {

constexpr double most_states = 1 << 21;

/// The hypotheses that an example of one mass rules out each. A state holds how many are gone as a
/// digit, which stops at the sample size.
struct Group {
    Real mass;
    int size = 0;
    int radix = 1;
    int stride = 1;

    int gone(int state) const { return state / stride % radix; }
};

struct Occupancy {
    std::vector<Group> groups;
    int hypotheses = 0;
    int m = 0;
    int states = 1;
    /// The masses of the examples that rule out nothing, and of the one labelled 1.
    Real idle;
    Real positive;
    bool by_differences = false;

    /// The mass of the examples that leave a state as it is.
    Real staying(int state) const {
        Real mass = idle;
        for (const Group& group : groups) mass += group.gone(state) * group.mass;
        return mass;
    }
};

std::vector<Real> masses_by_steps(const Occupancy& problem) {
    std::vector<std::vector<Move>> moves(problem.states);
    for (int state = 0; state < problem.states; ++state) {
        moves[state].push_back({state, problem.staying(state)});
        for (const Group& group : problem.groups) {
            const int gone = group.gone(state);
            if (gone + 1 == group.radix) continue;
            moves[state].push_back({state + group.stride, (group.size - gone) * group.mass});
        }
    }
    return masses_after(moves, problem.m);
}

// Inclusion and exclusion: staying^m is the probability that nothing outside a given set is ruled
// out, and its forward differences that exactly that set is.
std::vector<Real> masses_by_differences(const Occupancy& problem) {
    std::vector<Real> masses(problem.states);
    for (int state = 0; state < problem.states; ++state)
        masses[state] = pow(problem.staying(state), problem.m);
    for (const Group& group : problem.groups) {
        for (int order = 1; order < group.radix; ++order) {
            for (int state = problem.states - 1; state >= 0; --state) {
                if (group.gone(state) >= order) masses[state] -= masses[state - group.stride];
            }
        }
        for (int state = 0; state < problem.states; ++state)
            masses[state] *= binomial_coefficient(group.size, group.gone(state));
    }
    return masses;
}

// Block 0 is the target, block 1 the others that nothing rules out, and the groups follow.
Outputs sum_over_states(const Occupancy& problem) {
    const std::vector<Real> masses =
        problem.by_differences ? masses_by_differences(problem) : masses_by_steps(problem);
    Outputs outputs{std::vector<Real>(2 + problem.groups.size())};
    std::map<int, Real> by_survivors;
    for (int state = 0; state < problem.states; ++state) {
        if (masses[state].is_plain_zero()) continue;
        int survivors = problem.hypotheses;
        for (const Group& group : problem.groups) survivors -= group.gone(state);
        by_survivors[survivors] += masses[state];
        const Real share = masses[state] / survivors;
        outputs.block_masses[1] += share;
        for (std::size_t block = 2; const Group& group : problem.groups) {
            outputs.block_masses[block++] +=
                share * Real::fraction(group.size - group.gone(state), group.size);
        }
    }
    outputs.block_masses[0] = outputs.block_masses[1] + (1 - pow(1 - problem.positive, problem.m));
    for (const auto& [survivors, mass] : by_survivors)
        outputs.conditional_entropy += mass * log2(survivors);
    return outputs;
}

// Lays out the states and chooses how to find their masses. Returns the cost, unless they are too
// many.
std::optional<double> plan(Occupancy& problem) {
    double digits = 0;
    double lost_bits = 0;
    for (Group& group : problem.groups) {
        group.radix = std::min(group.size, problem.m) + 1;
        group.stride = problem.states;
        if (static_cast<double>(problem.states) * group.radix > most_states) return std::nullopt;
        problem.states *= group.radix;
        digits += group.radix;
        lost_bits +=
            group.size * std::log2(1 + 2 * std::pow(1 - group.mass.approximate(), problem.m));
    }
    const double moves = 1 + static_cast<double>(problem.groups.size());
    const double stepping = 2 * moves * problem.m;
    const double differencing = digits + 2 * std::log2(problem.m + 2.0);
    // Differences cancel, and their binomial coefficients must stay within the range of a double.
    const bool stable = filtering() ? lost_bits < 20 && digits < 400 : lost_bits < 80;
    problem.by_differences = stable && differencing < stepping;
    return problem.states * operation_steps() *
           (4 * moves + (problem.by_differences ? differencing : stepping));
}

// For hypothesis h, at index h - 1, its one point.
std::optional<std::vector<int>> single_points(const HypothesisClass& hypotheses) {
    if (hypotheses.size() > hypotheses.points()) return std::nullopt;
    const bool named = hypotheses.form() == HypothesisClass::Form::point_functions;
    std::vector<int> points;
    for (int h = 1; h <= hypotheses.size(); ++h) {
        if (!named && hypotheses[h].size() != 1) return std::nullopt;
        points.push_back(named ? h : hypotheses[h].next_after(0));
    }
    return points;
}

} // namespace

std::optional<Method> by_symmetry(const HypothesisClass& hypotheses, const Distribution& examples,
                                  int m) {
    const auto points = single_points(hypotheses);
    if (!points) return std::nullopt;
    Occupancy problem{.hypotheses = hypotheses.size(), .m = m};
    std::vector<int> block_of(hypotheses.size(), 1);
    Subset unexplained = examples.support();
    std::map<Rational, int> group_of;
    int never_ruled_out = 0;
    for (int h = 1; h <= hypotheses.size(); ++h) {
        spend(6);
        const int zero = Example{(*points)[h - 1], false}.index();
        const int one = Example{(*points)[h - 1], true}.index();
        if (unexplained.contains(zero)) {
            const auto mass = examples(zero).plain_rational();
            if (!mass) return std::nullopt;
            const auto [group, is_new] = group_of.emplace(*mass, problem.groups.size());
            if (is_new) problem.groups.push_back({examples(zero)});
            ++problem.groups[group->second].size;
            block_of[h - 1] = 2 + group->second;
            unexplained.erase(zero);
            continue;
        }
        ++never_ruled_out;
        if (unexplained.contains(one) && problem.positive.is_plain_zero()) {
            problem.positive = examples(one);
            block_of[h - 1] = 0;
            unexplained.erase(one);
        }
    }
    if (never_ruled_out == 0) return std::nullopt;
    for (const int index : unexplained.members()) {
        if (Example::at(index).y) return std::nullopt;
        problem.idle += examples(index);
    }
    const std::optional<double> steps = plan(problem);
    if (!steps) return std::nullopt;
    return Method{"symmetry", *steps, std::move(block_of),
                  [owned = std::move(problem)] { return sum_over_states(owned); }};
}

} // namespace assay::learning
