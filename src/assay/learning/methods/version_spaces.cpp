// The generic learner sees a realizable sample only through its version space, which each example
// intersects with the set of hypotheses that agree with it: a Markov chain, often on few states.
#include "assay/learning/methods/method.hpp"
#include "assay/number/arithmetic.hpp"
#include "assay/number/work.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace assay::learning {

namespace {

// Listing the states may take this long, or a quarter of the work that is left, so that a hopeless
// job is still refused soon.
constexpr double most_listing_steps = 3e7;
// Inversion subtracts, and on more states than this the filter's intervals grow too wide.
constexpr std::size_t most_states_to_invert_in_filter = 128;

struct Lattice {
    /// The version spaces that m examples can reach; the first is the whole class.
    std::vector<Subset> spaces;
    /// Empty for a space that is first reached by the last example.
    std::vector<std::vector<Move>> moves;
    /// The mass of the examples with which just these hypotheses agree.
    std::map<Subset, Real> agreements;
    int m = 0;
    bool by_inversion = false;
};

// The version space includes V exactly when all of V agrees with every example. Taking away the
// larger spaces leaves the probability that it is V.
std::vector<Real> masses_by_inversion(const Lattice& lattice) {
    const std::vector<Subset>& spaces = lattice.spaces;
    std::vector<int> largest_first(spaces.size());
    std::iota(largest_first.begin(), largest_first.end(), 0);
    std::ranges::stable_sort(largest_first, std::greater{},
                             [&](int i) { return spaces[i].size(); });
    std::vector<Real> masses(spaces.size());
    for (std::size_t done = 0; done < spaces.size(); ++done) {
        const Subset& space = spaces[largest_first[done]];
        spend(static_cast<Work>(done + lattice.agreements.size()));
        Real agreeing;
        for (const auto& [agreement, mass] : lattice.agreements) {
            if ((agreement & space) == space) agreeing += mass;
        }
        Real larger;
        for (const int other : std::span(largest_first).first(done)) {
            if ((spaces[other] & space) == space) larger += masses[other];
        }
        masses[largest_first[done]] = pow(agreeing, lattice.m) - larger;
    }
    return masses;
}

Outputs sum_over_spaces(const Lattice& lattice) {
    const std::vector<Real> masses = lattice.by_inversion ? masses_by_inversion(lattice)
                                                          : masses_after(lattice.moves, lattice.m);
    Outputs outputs{std::vector<Real>(lattice.spaces[0].size())};
    std::map<int, Real> by_size;
    for (std::size_t i = 0; i < masses.size(); ++i) {
        const Subset& space = lattice.spaces[i];
        const Real share = masses[i] / space.size();
        for (const int h : space.members()) outputs.block_masses[h - 1] += share;
        by_size[space.size()] += masses[i];
    }
    for (const auto& [size, mass] : by_size) outputs.conditional_entropy += mass * log2(size);
    return outputs;
}

// Lists the spaces and their moves, unless that takes more than `most_steps`.
bool explore(Lattice& lattice, int size, double most_steps) {
    const Work start = work_spent();
    lattice.spaces = {Subset(size).complement()};
    std::map<Subset, int> numbers{{lattice.spaces[0], 0}};
    for (int depth = 0; depth < lattice.m && lattice.moves.size() < numbers.size(); ++depth) {
        for (const std::size_t end = numbers.size(); lattice.moves.size() < end;) {
            const Subset space = lattice.spaces[lattice.moves.size()];
            std::map<int, Real> reached;
            for (const auto& [agreement, mass] : lattice.agreements) {
                spend(size <= 64 ? 20 : 40 + size / 32);
                const auto [next, is_new] = numbers.try_emplace(space & agreement, numbers.size());
                if (is_new) lattice.spaces.push_back(next->first);
                reached[next->second] += mass;
            }
            std::vector<Move>& moves = lattice.moves.emplace_back();
            for (const auto& [to, mass] : reached) moves.push_back({to, mass});
            if (static_cast<double>(work_spent() - start) > most_steps) return false;
        }
    }
    lattice.moves.resize(lattice.spaces.size());
    return true;
}

// Chooses how to find the masses of the spaces, and returns the cost.
double plan(Lattice& lattice) {
    double moves = 0;
    double members = 0;
    for (const auto& own : lattice.moves) moves += static_cast<double>(own.size());
    for (const Subset& space : lattice.spaces) members += space.size();
    const auto states = static_cast<double>(lattice.spaces.size());
    const double stepping = 2 * moves * lattice.m;
    const double inverting = states * (states / 4 + static_cast<double>(lattice.agreements.size()) +
                                       2 * std::log2(lattice.m + 2.0));
    lattice.by_inversion =
        inverting < stepping &&
        (!filtering() || lattice.spaces.size() <= most_states_to_invert_in_filter);
    return operation_steps() * (members + (lattice.by_inversion ? inverting : stepping));
}

} // namespace

std::optional<Method> by_version_spaces(const HypothesisClass& hypotheses,
                                        const Distribution& examples, int m, double steps_to_beat) {
    const int size = hypotheses.size();
    const auto left = static_cast<double>(detail::work_meter.limit - work_spent());
    const double most_steps = std::min({steps_to_beat, most_listing_steps, left / 4});
    const std::vector<int> support = examples.support().members();
    if (static_cast<double>(support.size()) * size / 2 > most_steps) return std::nullopt;
    Lattice lattice{.m = m};
    Subset always_right = Subset(size).complement();
    for (const int index : support) {
        const Subset agreement = version_space(hypotheses, {Example::at(index)});
        always_right = always_right & agreement;
        if (always_right.empty()) return std::nullopt;
        lattice.agreements[agreement] += examples(index);
    }
    if (!explore(lattice, size, most_steps)) return std::nullopt;
    const double steps = plan(lattice);
    Method method{"version spaces", steps, std::vector<int>(size),
                  [owned = std::make_shared<const Lattice>(std::move(lattice))] {
                      return sum_over_spaces(*owned);
                  }};
    std::iota(method.block_of.begin(), method.block_of.end(), 0);
    return method;
}

} // namespace assay::learning
